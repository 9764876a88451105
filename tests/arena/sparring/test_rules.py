import pickle
from collections import Counter
from math import inf, nan

import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import ALL_IN, MIN_RAISE, Play, RaiseSize, Rule, bet, call, fold, pots
from holdem.cards import parse_cards
from holdem.errors import UsageError
from holdem.hand import Kind
from holdem.rules import Move
from learning.clones.units import Unit
from learning.forest import NODE, constant_tree
from strategy.features import feature_names

ACES, RAGS, FLOP = parse_cards("AsAh"), parse_cards("7c2d"), parse_cards("Kd9h4s")


def move(rules, betting, hole=ACES, board=(), seed=0):
    return SparringBot("test", rules).move(betting, hole, board, seed)


def test_the_first_rule_that_applies_is_played(spot):
    rules = [bet(ALL_IN, c.POSTFLOP), call(c.strength >= 0.8), bet(MIN_RAISE)]
    assert move(rules, spot(), ACES) == Move(Kind.CALL, 30)
    assert move(rules, spot(), RAGS) == Move(Kind.RAISE, 60)
    assert move(rules, spot(0, 0), RAGS, FLOP) == Move(Kind.RAISE, 1470)


def test_with_no_rule_a_bot_checks_or_folds(spot):
    assert move([], spot()).kind is Kind.FOLD
    assert move([], spot(0)) == Move(Kind.CALL, 30)


def test_a_raise_that_is_closed_becomes_a_call(spot):
    assert move([bet(MIN_RAISE)], spot(1500)) == Move(Kind.CALL, 1500)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (c.to_call >= 2, True),
        (c.to_call > 2, False),
        (c.to_call <= 2, True),
        (c.to_call < 2, False),
    ],
)
def test_bounds_are_exact(spot, condition, holds):
    assert (move([call(condition)], spot(90)).kind is Kind.CALL) == holds


@pytest.mark.parametrize(
    ("size", "amount"),
    [
        (pots(0.5), 180),
        (RaiseSize.exactly(Unit.BARE_POTS, 2), 240),
        (RaiseSize.exactly(Unit.BLINDS, 4), 210),
        (RaiseSize.exactly(Unit.BETS, 3), 270),
        (RaiseSize.exactly(Unit.MIN_RAISES, 2), 300),
        (RaiseSize.exactly(Unit.STACKS, 0.5), 750),
        (RaiseSize.exactly(Unit.LEGAL_RANGE, 0.5), 825),
        (RaiseSize(Unit.BLINDS, 1, 1, 2 * c.to_call), 240),
        *(
            (pots(-3), 150),
            (pots(1e30), 1500),
            (pots(nan), 150),
            (RaiseSize(Unit.POTS, 0, inf), 1500),
        ),
    ],
)
def test_sizes_facing_a_raise_to_90(spot, size, amount):
    assert move([bet(size)], spot(90)) == Move(Kind.RAISE, amount)


def test_moves_come_as_often_as_their_chances(spot):
    even_odds = Rule(Play.CALL, forest=constant_tree(0))
    bot = SparringBot("test", [fold(chance=0.2), even_odds, bet(MIN_RAISE)])
    facing_bet = np.ones((1, len(feature_names())))
    assert bot.chances(facing_bet)[0] == pytest.approx([0.2, 0.4, 0.4])
    kinds = Counter(bot.move(spot(), ACES, (), seed).kind for seed in range(2000))
    assert [kinds[kind] / 2000 for kind in range(3)] == pytest.approx([0.2, 0.4, 0.4], abs=0.04)


def test_mood_lasts_the_hand_and_noise_does_not(spot):
    def kinds(condition):
        return {move([call(condition)], spot(), seed=seed).kind for seed in range(30)}

    assert len(kinds(c.mood <= 0.5)) == 1
    assert len(kinds(c.noise <= 0)) == 2


def test_a_pickled_bot_has_its_own_memory(spot):
    bot = SparringBot("test", [bet(pots(1, 0.5))])
    expected, copy = bot.move(spot(), ACES, (), 7), pickle.loads(pickle.dumps(bot))
    assert copy.address != bot.address
    del bot
    assert copy.move(spot(), ACES, (), 7) == expected


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (SparringBot("b", [call(c.column("luck") >= 1)]), "not a column"),
        (SparringBot("b", [call(*[c.PREFLOP] * 9)]), "conditions"),
        (SparringBot("b", [call(sum([c.pot] * 6, c.pot) >= 1)]), "at most 6"),
        (SparringBot("b", [call(chance=2)]), "chance"),
        (SparringBot("b", [], trials=-1), "trials"),
        (SparringBot("b", [], chart=np.zeros(5)), "chart"),
        (
            SparringBot("b", [Rule(Play.CALL, forest=np.array([(0, 0, 0)], NODE))]),
            "backward",
        ),
        (SparringBot("b", [Rule(Play.CALL, forest=np.array([(99, 1, 0)], NODE))]), "column"),
    ],
)
def test_a_bad_bot_never_reaches_c(bot, cause, spot):
    with pytest.raises(UsageError, match=cause):
        bot.move(spot(), ACES, (), 0)


def test_a_bad_question_never_reaches_c(spot):
    bot = SparringBot("test", [])
    with pytest.raises(UsageError, match="over"):
        bot.move(spot(1500, 0), ACES, (), 0)
    with pytest.raises(UsageError, match="twice"):
        bot.move(spot(0, 0), ACES, parse_cards("As2c3c"), 0)
    with pytest.raises(UsageError, match="columns"):
        bot.chances(np.zeros((4, 3)))
