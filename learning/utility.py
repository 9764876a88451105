"""Fitting the value of the table to how the bot's games ended."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from holdem.betting import MAX_SEATS, Betting
from holdem.rules import Rules
from holdem.scoring import Scoring
from holdem.system.arrays import Doubles, Floats
from strategy.search.schedule import schedule_after
from strategy.search.table_value import Forecast, TableValue, rewards_of
from strategy.search.utility import UTILITY_SHAPE, Utility, curve, first_weights, worth

RIDGE = 0.6
"""How firmly the weights stay where they start, in games' worth of error."""
SCORINGS = (Scoring((100,)), Scoring((50, 30, 20)), Scoring((0,), bounty=1))
"""The forecast is fitted to the scores by all of these."""
SCALES = (1, 2, 1 / 4)
"""These make the three kinds of error about equally large."""
MOST_FOR_THE_FORECAST = 12_000

MOMENT = np.dtype(
    [
        ("outlooks", np.float32, (MAX_SEATS, UTILITY_SHAPE[0])),
        ("stacks", np.int32, MAX_SEATS),
        *((name, np.int32) for name in ("hero", "rounds_left", "big_blind", "final_stack")),
        ("scores", np.float32, len(SCORINGS)),
    ]
)
Moments = NDArray[Any]
"""An array of `MOMENT`: the table between two hands, and what the hero went on to win."""


def _curves(weights: Floats, moments: Moments) -> tuple[Doubles, Doubles, Doubles, Doubles]:
    """The rivals' stacks, and the utility's edge, half stack and reaches, all in chips."""
    theirs = moments["stacks"] * (np.arange(MAX_SEATS) != moments["hero"][:, None])
    edges, half_stacks, reaches = curve(weights, moments["outlooks"], theirs)
    big_blinds = moments["big_blind"]
    return theirs, edges, half_stacks * big_blinds, reaches * big_blinds[:, None]


def predicted_chips(weights: Floats, moments: Moments) -> Doubles:
    theirs, edges, half_stacks, reaches = _curves(weights, moments)
    own = moments["stacks"].sum(axis=1) - theirs.sum(axis=1)
    within_reach = (theirs / (1 + theirs / reaches)).sum(axis=1)
    return np.asarray(worth(own, within_reach, edges, half_stacks))


def fit_utility(moments: Moments) -> Floats:
    """Least squares. An error counts for less where more chips and rounds leave more to luck."""
    start = first_weights()
    luck = moments["stacks"].sum(axis=1) * np.sqrt(moments["rounds_left"] / 50 + 0.1)

    def errors(flat: Doubles) -> Doubles:
        weights: Any = flat.reshape(start.shape)
        misses = (predicted_chips(weights, moments) - moments["final_stack"]) / luck
        return np.concatenate([misses, RIDGE * (weights - start).ravel()])

    fitted = least_squares(errors, start.astype(float).ravel(), ftol=1e-5).x
    return fitted.reshape(start.shape).astype(np.float32)


def fit_forecast(utility: Floats, moments: Moments) -> Forecast:
    """The forecast of places and knockouts, given the utility of these weights."""
    moments = moments[:: len(moments) // MOST_FOR_THE_FORECAST + 1]
    _, edges, half_stacks, reaches = _curves(utility, moments)
    chips = moments["stacks"].sum(axis=1)
    utilities = list(map(Utility, chips.tolist(), edges, half_stacks, reaches.tolist()))
    start = np.log(Forecast())

    def errors(logs: Doubles) -> Doubles:
        forecast = Forecast(*np.exp(logs))
        found = [_shares(forecast, *each) for each in zip(utilities, moments, strict=True)]
        paid = [max(sum(scoring.payouts), scoring.bounty) for scoring in SCORINGS]
        misses = (np.array(found) - moments["scores"] / paid) * SCALES
        return np.concatenate([misses.ravel(), RIDGE * (logs - start)])

    return Forecast(*np.exp(least_squares(errors, start, ftol=1e-3).x).tolist())


def _shares(forecast: Forecast, utility: Utility, moment: Any) -> list[float]:
    """By each of `SCORINGS`: the hero's expected share of the payouts, or its knockouts."""
    stacks, betting = moment["stacks"].tolist(), Betting()
    betting.seats = MAX_SEATS
    rules, players = Rules(int(moment["rounds_left"]) + 1), int(np.count_nonzero(stacks))
    schedule = schedule_after(rules, 1, int(moment["big_blind"]), players)
    shares = []
    for scoring in SCORINGS:
        rewards = rewards_of(scoring, utility.chips)
        rewards.chip = 0
        value = TableValue(utility, schedule, rewards, forecast)
        shares.append(value.worth(betting, int(moment["hero"]), stacks) / utility.chips)
    return shares
