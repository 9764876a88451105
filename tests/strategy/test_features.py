from dataclasses import replace

import pytest

from holdem.betting import Betting
from holdem.hand import Kind
from holdem.rules import Move
from strategy.features import describe_decision, feature_names
from strategy.opponents.network import Choice, move_of
from strategy.opponents.watching import Watcher
from tests.spots import turn_after


def columns_of(turn):
    hole = turn.hand.seats[turn.seat].hole
    row = describe_decision(Betting.after(turn.hand), hole, turn.hand.board)
    return dict(zip(feature_names(), row.tolist(), strict=True))


def test_a_covering_shove_is_priced_by_what_can_be_matched():
    seen = columns_of(turn_after("9000 f", "AhKd", stacks=(9000, 1500, 600)))
    assert seen["pot"] == pytest.approx(20 + 0.5 + 1)
    assert seen["price"] == pytest.approx(570 / 1215)
    assert seen["bet_to_pot"] == pytest.approx(570 / 75)
    assert seen["raw_price"] == pytest.approx(570 / 9615)
    assert seen["raw_bet_to_pot"] == pytest.approx(570 / 8475)


def test_the_raw_amounts_are_the_same_where_all_can_be_matched():
    seen = columns_of(turn_after("600 f", "AhKd"))
    assert all(
        seen[name] == seen[f"raw_{name}"] for name in ("pot", "price", "bet_to_pot", "depth")
    )


def test_a_bet_that_covers_every_opponent_is_all_in():
    stacks = (9000, 500, 600)
    betting = Betting.after(turn_after("", "AhKd", stacks=stacks).hand)
    assert move_of(betting, Choice.ALL_IN) == Move(Kind.RAISE, 600)
    hand = turn_after("550 f", "AhKd", stacks=stacks).hand
    shown = replace(hand, seats=(hand.seats[0]._replace(hole=(0, 1)), *hand.seats[1:]))
    assert Watcher().watch([shown])["choice"].tolist() == [Choice.ALL_IN]
