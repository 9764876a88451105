"""Small games with known answers, through the production code."""

import numpy as np
import pytest

from strategy.solver import Sizing
from strategy.solver.hands import Hands, NextCard
from strategy.solver.subgame import Subgame
from strategy.solver.tree import IP, OOP, TreeRules

ONE_CHIP = TreeRules(pot=2, stack=1, sizings=(Sizing.parse("1c"),))
JACK, QUEEN, KING = range(3)


def one_card_hands(ranks):
    """Each hand is a card of the deck beside a spare one, which only that player has."""
    ranks = np.array(ranks, np.uint32)
    return tuple(
        Hands(np.array([(card, spare) for card in range(ranks.shape[1])]), ranks)
        for spare in (50, 51)
    )


def solved(root, deals, hands, iterations, weights=None):
    game = Subgame(root, deals, hands, weights or tuple(np.ones(len(own.cards)) for own in hands))
    game.iterate(iterations)
    return game


@pytest.mark.parametrize(("ranks", "value"), [([2, 1], 1), ([1, 1], 0), ([1, 2], -1)])
def test_a_hand_that_always_wins_takes_the_ante(ranks, value):
    weights = (np.array([1.0, 0]), np.array([0, 1.0]))
    game = solved(ONE_CHIP.tree(), [], one_card_hands([ranks]), 100, weights)
    assert game.value(OOP) == pytest.approx(value, abs=1e-4)


def test_kuhn_poker():
    game = solved(ONE_CHIP.tree(), [], one_card_hands([[JACK, QUEEN, KING]]), 0)
    assert game.exploitability() == pytest.approx(11 / 24)
    game.iterate(3000)
    assert game.value(OOP) == pytest.approx(-1 / 18, abs=1e-5)
    assert game.value(IP) == pytest.approx(1 / 18, abs=1e-5)
    assert game.exploitability() < 1e-4
    bets = game.strategy(game.root)[1]
    assert bets[KING] == pytest.approx(3 * bets[JACK], abs=0.01)
    calls = game.strategy(game.after_action(game.root, 1))[1]
    assert calls == pytest.approx([0, 1 / 3, 1], abs=0.01)


def test_leduc_poker():
    sizings = (Sizing.parse("2c", "2c", 1), Sizing.parse("4c", "4c", 1))
    ranks = [
        [9 if card // 2 == board // 2 else card // 2 for card in range(6)] for board in range(6)
    ]
    deal = NextCard(np.arange(6)[None], chance=1 / 4)
    game = solved(TreeRules(2, 100, sizings).tree(), [deal], one_card_hands(ranks), 1500)
    assert game.value(OOP) == pytest.approx(-0.0856, abs=1e-4)
    assert game.exploitability() < 5e-4


def test_what_the_sweeps_could_not_hold_is_refused():
    hands = one_card_hands([[1, 2]])
    with pytest.raises(ValueError, match="one deal between"):
        solved(TreeRules(2, 9, ONE_CHIP.sizings * 2).tree(), [], hands, 1)
    with pytest.raises(ValueError, match="cards below"):
        solved(ONE_CHIP.tree(), [], (Hands(-hands[0].cards, hands[0].ranks), hands[1]), 1)
