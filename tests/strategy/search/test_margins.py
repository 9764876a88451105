import pytest

from holdem.hand import Kind
from holdem.rules import Move
from strategy.config import Config
from strategy.search.planner import Planner
from tests.spots import turn_after

ON_THE_RIVER = "c f c c c c c c"


def margins_of(turn, bets, **settings):
    rollouts = Planner(Config(**settings), seed=1).think(turn).ensemble.first
    return rollouts.risks([Move(Kind.RAISE if bet else Kind.CALL, bet) for bet in bets])[1]


def test_a_margin_grows_with_the_square_of_the_risk():
    turn = turn_after(ON_THE_RIVER, "7h2d", "KdJh5c4s9s")
    assert margins_of(turn, [0, 735, 1470], margin=0.1, weak_margin=0) == pytest.approx(
        [0, 147 / 4, 147]
    )


def test_a_weaker_hand_pays_more_and_the_nuts_pay_nothing():
    air, top_pair, nuts = (
        margins_of(turn_after(ON_THE_RIVER, hole, "KdJh5c4s9s"), [1470])[0]
        for hole in ("7h2d", "Kh8d", "QhTd")
    )
    assert air > 3 * top_pair > nuts == 0


def test_chips_that_nobody_can_match_are_not_at_risk():
    turn = turn_after(ON_THE_RIVER, "7h2d", "KdJh5c4s9s", stacks=(1500, 1500, 330))
    matched, more = margins_of(turn, [300, 1470])
    assert matched == more > 0
