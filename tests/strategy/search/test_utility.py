import numpy as np
import pytest

from holdem.betting import Betting
from holdem.rules import Rules
from learning.utility import MOMENT, fit_forecast, fit_utility, predicted_chips
from strategy.config import Config
from strategy.opponents.model_file import shipped_model
from strategy.opponents.read import Read
from strategy.search.planner import Planner
from strategy.search.policy import shipped_policy
from strategy.search.schedule import schedule_after
from strategy.search.table_value import TableValue
from strategy.search.utility import Utility, first_weights, utility_at
from tests.spots import play_as_hero, rule_bots, turn_after

STACKS = [1500] * 9


def utility_with(rounds_left, traits=None, config=Config()):  # noqa: B008
    traits = np.tile(Read(shipped_model()).traits, (10, 1)) if traits is None else traits
    schedule = schedule_after(Rules(rounds_left + 1), 1, 30, 9)
    return utility_at(STACKS, 0, traits, schedule, shipped_policy().weights["utility"], config)


def test_chips_are_only_chips_in_the_last_round():
    last, late, early = (utility_with(left).worth(0, STACKS) for left in (0, 1, 20))
    assert 1500 == last < late < early


def test_a_long_game_is_played_as_one_of_fifty_rounds():
    assert utility_with(1000) == utility_with(50)


def test_the_scales_multiply_what_was_fitted():
    usual, scaled = utility_with(20), utility_with(20, config=Config(half_stack_scale=2))
    assert scaled.half_stack == pytest.approx(2 * usual.half_stack)
    assert utility_with(20, config=Config(edge_scale=0)).worth(0, STACKS) == 1500


def test_chips_are_worth_more_to_the_bot_in_a_loose_players_stack_than_in_a_tight_ones():
    planner = Planner(Config(quick_rollouts=0), seed=1)
    for seed in range(2):
        play_as_hero(planner, rule_bots("station", "tight"), seed, Rules(stack=6000))
    traits = np.tile(Read(shipped_model()).traits, (10, 1))
    traits[1:3] = [read.traits for read in planner.rivals.reads.values()]
    worth = utility_with(40, traits).worth
    assert worth(0, [1500, 2900, 100, *STACKS[3:]]) > worth(0, [1500, 100, 2900, *STACKS[3:]]) + 100


def test_the_search_values_stacks_as_the_fit_does():
    utility, stacks = utility_with(30), (900, 2500, 0, 1100, 4000, 2000, 1000, 1500, 500)
    betting = Betting.after(turn_after("", "AhAd", stacks=STACKS).hand)
    assert TableValue(utility).worth(betting, 0, stacks) == pytest.approx(utility.worth(0, stacks))


@pytest.mark.parametrize("stack", [300, 1500, 6000])
def test_no_table_is_soft_enough_to_pass_up_a_good_gamble(stack):
    def needed(utility):
        now, doubled = ([own, 13_500 - own] for own in (stack, 2 * stack))
        return utility.worth(0, now) / utility.worth(0, doubled)

    greedy, stacks = Utility(13_500, 0.9, 300), [stack, 13_500 - stack]
    sober = greedy.within(0, stacks, 0.68)
    assert needed(greedy) > 0.7
    assert needed(sober) == pytest.approx(0.68)
    assert sober.within(0, stacks, 0.9) == sober


def imagined_moments(count, rng):
    moments = np.zeros(count, MOMENT)
    moments["outlooks"] = rng.random(moments["outlooks"].shape) - 0.5
    moments["outlooks"][..., -1] = 1
    moments["stacks"][:, :9] = 13_500 * rng.dirichlet([2] * 9, count) + 100
    moments["rounds_left"], moments["big_blind"] = 25, 30
    return moments


def test_the_fit_finds_the_curve_behind_noisy_games():
    rng, truth = np.random.default_rng(0), first_weights()
    truth[0, 2], truth[-1, 0] = -3, 0.5
    moments = imagined_moments(5000, rng)
    worths = predicted_chips(truth, moments)
    moments["final_stack"] = worths + rng.normal(0, 1500, len(moments))
    fitted, unfitted = (
        np.sqrt(np.mean((predicted_chips(weights, moments) - worths) ** 2))
        for weights in (fit_utility(moments), first_weights())
    )
    assert fitted < 200 < 1000 < unfitted


def test_the_forecast_follows_how_often_the_bot_really_knocks_players_out():
    moments = imagined_moments(150, np.random.default_rng(0))
    hunting = []
    for knockouts in (0.5, 3):
        moments["scores"] = 30, 25, knockouts
        forecast = fit_forecast(first_weights(), moments)
        hunting.append(forecast.hunting)
    assert 2 * hunting[0] < hunting[1]
