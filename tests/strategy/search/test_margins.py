import numpy as np
import pytest

from strategy.config import Config
from strategy.search.margins import margins
from strategy.search.planner import Planner
from tests.spots import turn_after

ON_THE_RIVER = "c f c c c c c c"


def margins_of(turn, risks, **settings):
    rollouts = Planner(seed=1).think(turn).rollouts
    return margins(rollouts, np.array(risks, float), Config(**settings)).tolist()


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


def test_seeing_a_flop_is_credited_only_with_chips_behind():
    unafraid = {"margin": 0, "weak_margin": 0}
    assert margins_of(turn_after("", "9h8h"), [0, 30, 90, 1500], **unafraid) == [0, -6, -6, 0]
    on_the_flop = turn_after("c f c 60", "9h8h", "KdJh5c")
    assert margins_of(on_the_flop, [0, 60], **unafraid) == [0, 0]
