import random
from itertools import combinations

import pytest

from holdem.cards import format_cards, parse_cards
from holdem.errors import UsageError
from holdem.ranking import rank
from strategy.equity.calculator import Method, equity
from strategy.equity.runouts import pot_equities
from strategy.ranges import Range


def deal(rng, players, board):
    """From few ranks and suits at times, so that pairs, straights and flushes meet."""
    deck = rng.choice([range(52), range(24), [card for card in range(52) if card % 4 < 2]])
    cards = rng.sample(deck, 2 * players + board)
    holes = [tuple(cards[2 * each : 2 * each + 2]) for each in range(players)]
    return holes, tuple(cards[2 * players :])


@pytest.mark.parametrize("seed", range(30))
def test_side_pots_after_the_flop_agree_with_dealing_every_board(seed):
    rng = random.Random(seed)
    pots = [(0, 1, 2), (0, 2), (2,)] if seed % 3 else [(0, 1)]
    holes, board = deal(rng, len(pots[0]), rng.choice([3, 4, 4, 5]))
    won = [[0.0] * len(holes) for _ in pots]
    boards = list(combinations(set(range(52)).difference(board, *holes), 5 - len(board)))
    for rest in boards:
        ranks = [rank(hole + board + rest) for hole in holes]
        for pot, shares in zip(pots, won, strict=True):
            winners = [each for each in pot if ranks[each] == max(ranks[rival] for rival in pot)]
            for each in winners:
                shares[each] += 1 / len(winners) / len(boards)
    assert pot_equities(holes, board, pots) == [pytest.approx(shares) for shares in won]


@pytest.mark.parametrize("seed", range(6))
def test_before_the_flop_it_agrees_with_the_equity_calculator(seed):
    holes, _ = deal(random.Random(seed), 2 + seed % 2, 0)
    exact = equity([Range.parse(format_cards(hole)) for hole in holes], method=Method.EXACT)
    assert pot_equities(holes, (), [range(len(holes))]) == [pytest.approx(exact.equities, abs=1e-6)]


@pytest.mark.parametrize(("holes", "pot"), [("AhKh AhQd", [0]), ("AhKh Qd", [0]), ("AhKh", [1])])
def test_impossible_deals_are_refused(holes, pot):
    with pytest.raises(UsageError):
        pot_equities([parse_cards(hole) for hole in holes.split()], (), [pot])
