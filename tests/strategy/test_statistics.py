import numpy as np
import pytest

from holdem.hand import Action, Hand, Kind, Seat, Street
from strategy.statistics import POPULATION, Facing, Statistics, reactions

PREFLOP, FLOP = Street.PREFLOP, Street.FLOP
ACTIONS = (
    *(Action(seat, PREFLOP, Kind.ANTE, 5, 5) for seat in range(4)),
    Action(1, PREFLOP, Kind.SMALL_BLIND, 15, 15),
    Action(2, PREFLOP, Kind.BIG_BLIND, 30, 30),
    Action(3, PREFLOP, Kind.FOLD),
    Action(0, PREFLOP, Kind.RAISE, 60, 60),
    Action(1, PREFLOP, Kind.RAISE, 150, 135),
    Action(2, PREFLOP, Kind.FOLD),
    Action(0, PREFLOP, Kind.CALL, 150, 90),
    Action(1, FLOP, Kind.RAISE, 900, 900),
    Action(0, FLOP, Kind.CALL, 845, 845),
)


def hand(failed=""):
    stacks = {"opener": 1000, "raiser": 2000, "short": 300, "folder": 1000}
    seats = tuple(Seat(name, stack, failed=name == failed) for name, stack in stacks.items())
    return Hand("game", "1", seats, 0, 30, ACTIONS)


def seen(times, **options):
    statistics = Statistics()
    for _ in range(times):
        statistics.observe(hand(**options))
    return statistics


def test_each_choice_knows_what_it_faced():
    faced = "BLIND BLIND BET LARGE_BET RERAISE NOTHING ALL_IN"
    assert [each.facing.name for each in reactions(hand())] == faced.split()


def test_a_hand_counts_once_however_often_a_player_acts():
    counted = {
        name: (each.hands, each.entered, each.raised, each.showdowns)
        for name, each in seen(1).items()
    }
    assert counted == {
        "opener": (1, 1, 1, 1),
        "raiser": (1, 1, 1, 1),
        "short": (1, 0, 0, 0),
        "folder": (1, 0, 0, 0),
    }


def test_rates_start_from_the_population_and_follow_the_player():
    assert Statistics()["stranger"].rates() == pytest.approx(POPULATION)
    assert seen(1)["folder"].vpip > 0.2 > 0.02 > seen(200)["folder"].vpip
    assert seen(200)["raiser"].reraise > 0.95 < seen(200)["raiser"].pfr


def test_a_habit_carries_to_spots_not_yet_seen():
    river_bet = (Street.RIVER, Facing.NOTHING, Kind.RAISE)
    assert seen(20)["raiser"].rates()[river_bet] > 1.5 * POPULATION[river_bet]


def test_a_failed_bot_always_folds_and_its_folds_are_not_counted():
    folder = seen(3, failed="folder")["folder"]
    assert np.all(folder.rates()[..., Kind.FOLD] == 1)
    assert (folder.hands, folder.counts.sum()) == (0, 0)
