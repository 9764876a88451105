import hashlib
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np
import pytest
import treys
from pypokerengine.engine.card import Card
from pypokerengine.engine.hand_evaluator import HandEvaluator

from holdem.cards import CARD_NAMES, COMBOS, ENGINE_NAMES, parse_cards
from holdem.errors import UsageError
from holdem.ranking import Category, Ranking, category, rank, rank_combos

TREYS_CARDS = [treys.Card.new(name) for name in CARD_NAMES]


@pytest.fixture(scope="module")
def treys_rank():
    evaluator = treys.Evaluator()
    return lambda cards: evaluator.evaluate([TREYS_CARDS[card] for card in cards], [])


@pytest.fixture(scope="module")
def classes(treys_rank):
    """One five-card hand of each class, from the worst to the best by treys."""
    flushes = [[4 * each for each in ranks] for ranks in combinations(range(13), 5)]
    others = [
        [4 * each + place % 4 for place, each in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 5)
        if len(set(ranks)) > 1
    ]
    return sorted(flushes + others, key=treys_rank, reverse=True)


def test_all_classes_are_ordered_as_treys_orders_them(classes, treys_rank):
    assert [treys_rank(hand) for hand in classes] == list(range(7462, 0, -1))
    assert all(rank(worse) < rank(better) for worse, better in pairwise(classes))


def test_categories_have_their_sizes(classes):
    sizes = Counter(category(rank(hand)) for hand in classes)
    assert [sizes[each] for each in Category] == [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]


def test_the_testers_ranking_merges_some_classes_and_reverses_none(classes):
    ranks = [rank(hand, Ranking.TESTER) for hand in classes]
    assert ranks == sorted(ranks)
    assert len(set(ranks)) == 7242


@pytest.mark.parametrize(
    ("ranking", "checksum"),
    [(Ranking.STANDARD, "e1c4350e69996355"), (Ranking.TESTER, "96678e606170b1b1")],
)
def test_one_checksum_pins_each_ranking(classes, ranking, checksum):
    ranks = np.array([rank(hand, ranking) for hand in classes], "<u4")
    assert hashlib.sha256(ranks.tobytes()).hexdigest()[:16] == checksum


def test_the_tester_ties_only_kickers_below_the_lower_pair():
    hands = [parse_cards(f"KsKhQsQh2d{hole}") for hole in ("4c3c", "Jc9c", "Ac4d")]
    low, middle, high = (rank(hand, Ranking.TESTER) for hand in hands)
    assert low == middle < high
    assert rank(hands[0]) < rank(hands[1])


@pytest.mark.parametrize("size", [6, 7])
@pytest.mark.parametrize("deck", [range(52), range(32, 52), [*range(0, 52, 4), *range(1, 52, 8)]])
def test_larger_hands_take_their_best_five(classes, treys_rank, deck, size):
    """The short decks make full houses, quads and long flushes common."""
    rng = np.random.default_rng(size)
    for _ in range(1500):
        cards = rng.choice(deck, size, replace=False).tolist()
        best_five = classes[7462 - treys_rank(cards)]
        for ranking in (Ranking.STANDARD, Ranking.TESTER):
            assert rank(cards, ranking) == rank(best_five, ranking)


def test_pypis_ranking_orders_hands_as_its_own_evaluator_does():
    low_cards = [*range(16), *range(48, 52)]
    decks = [range(52), range(32, 52), low_cards, low_cards[::2], [*range(0, 52, 4), 1, 9, 49]]
    rng, pairs = np.random.default_rng(0), set()
    for deck in decks * 600:
        cards = rng.choice(deck, 7, replace=False).tolist()
        theirs = [Card.from_str(ENGINE_NAMES[card]) for card in cards]
        pairs.add((HandEvaluator.eval_hand(theirs[:2], theirs[2:]), rank(cards, Ranking.PYPI)))
    assert {category(ours) for _, ours in pairs} == set(Category)
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(sorted(pairs)))


def test_a_board_ranks_every_combination_that_it_leaves():
    board = parse_cards("Qs9s4h4cTs")
    expected = [0 if {*hole} & {*board} else rank(hole + board) for hole in COMBOS]
    assert rank_combos(board).tolist() == expected


def test_too_many_cards_are_refused():
    with pytest.raises(UsageError, match="at most 7"):
        rank(range(8))
    with pytest.raises(UsageError, match="at most 5"):
        rank_combos(range(6))
