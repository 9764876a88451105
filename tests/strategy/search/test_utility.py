import numpy as np
import pytest

from holdem.rules import Rules
from learning.utility import Moment, fit_utility, predicted
from strategy.config import Config
from strategy.opponents.traits import TRAITS
from strategy.search.policy import shipped_policy
from strategy.search.schedule import schedule_after
from strategy.search.utility import OUTLOOK_INPUTS, Utility, first_weights, utility_in
from tests.spots import turn_after

HAND = turn_after("", "AhAd", stacks=(1500,) * 9).hand
TRAITS_BY_SEAT = np.full((9, len(TRAITS)), 0.5, np.float32)


def schedule_of(rounds_left):
    return schedule_after(Rules(rounds_left + 1), 1, 30, 9)


def utility_with(rounds_left):
    weights = shipped_policy().weights["utility"]
    return utility_in(HAND, 0, TRAITS_BY_SEAT, schedule_of(rounds_left), weights, Config())


def test_chips_are_only_chips_in_the_last_round():
    assert utility_with(0).worth(700) == 700
    assert utility_with(1).worth(700) < utility_with(20).worth(700)


def test_a_long_game_is_played_as_one_of_fifty_rounds():
    assert utility_with(1000) == utility_with(50)


@pytest.mark.parametrize("stack", [300, 1500, 6000])
def test_no_table_is_soft_enough_to_pass_up_a_good_gamble(stack):
    greedy = Utility(13_500, 0.9, 300)
    sober = greedy.within(stack, 0.68)
    assert greedy.worth(stack) / greedy.worth(2 * stack) > 0.7
    assert sober.worth(stack) / sober.worth(2 * stack) == pytest.approx(0.68)
    assert sober.within(stack, 0.9) == sober


def test_the_fit_finds_the_curve_behind_noisy_games():
    rng, truth = np.random.default_rng(0), first_weights()
    truth[0, 0], truth[-1] = 1, (-1.5, 3.5)
    outlooks = rng.random((20_000, OUTLOOK_INPUTS))
    outlooks[:, -1] = 1
    moments = [Moment(view, int(rng.integers(9000)), 13_500, 30, 0) for view in outlooks]
    worths = predicted(truth, moments)
    for moment, worth in zip(moments, worths, strict=True):
        moment.final_stack = worth + rng.normal(0, 2000)
    errors = [
        np.std(predicted(w, moments) - worths) for w in (fit_utility(moments), first_weights())
    ]
    assert errors[0] < 100 < 300 < errors[1]


def test_it_is_more_patient_where_nobody_has_bet():
    callers = np.array([["folds" not in name and "strength" in name for name in TRAITS]] * 9) / 2
    weights, needed = shipped_policy().weights["utility"], []
    for line in ("", "90"):
        turn = turn_after(line, "AhAd", stacks=(1500,) * 9)
        utility = utility_in(turn.hand, turn.seat, callers, schedule_of(50), weights, Config())
        needed.append(utility.worth(1500) / utility.worth(3000))
    assert needed[0] > 0.72
    assert needed[1] == pytest.approx(Config().most_equity_needed)
