"""Spending a budget of rollouts on the moves that might be best."""

import math
import time

import numpy as np

from strategy.config import Config
from strategy.search.candidates import Candidate, candidates
from strategy.search.effort import Effort
from strategy.search.ensemble import Ensemble
from strategy.search.estimates import Estimates, Prior, Valued
from strategy.search.rollouts import Rollouts

BATCHES, FEWEST_DEALS, MOST_ROLLOUTS_A_BATCH = 2, 32, 1500
SLOWEST_PACE = 2000
"""In rollouts a second, as in a crowded pot on a busy core."""
USUAL_LOSS_AVERSION = 2.0
RISK_IN_ERROR = 0.2
"""The prior's error grows with the chips risked, which count for this much beside the pot."""


def weigh_moves(ensemble: Ensemble, effort: Effort, seed: int, config: Config) -> list[Valued]:
    ensemble.limit(effort.rarest_line(len(ensemble)), effort.stops_at_the_flop)
    found = candidates(ensemble, effort)
    if not effort.rollouts:
        return [Valued(each.move, each.value - each.margin) for each in found]

    prior = _prior(found, ensemble.first, effort.doubt * config.prior_error)
    estimates, budget = Estimates([each.move for each in found], prior), effort.rollouts
    pace: float = SLOWEST_PACE
    while len(moves := estimates.contenders) > 1 and budget > 0 and _seconds_left(effort) > 0:
        started, deals = time.monotonic(), _deals_in_a_batch(len(moves), effort, pace)
        gains, wins = ensemble.play(moves, deals, seed + budget)
        estimates.learn(gains, wins)
        budget -= gains.size
        pace = gains.size / max(time.monotonic() - started, 1e-6)
    return estimates.valued()


def _prior(found: list[Candidate], rollouts: Rollouts, error: float) -> Prior:
    """`error` is a share of the pot."""
    betting, aversion = rollouts.betting, rollouts.tree.loss_aversion
    pot, stack = betting.pot + betting.to_call, max(betting.stack[betting.to_act], 1)
    values, risks, margins = np.array([(each.value, each.risk, each.margin) for each in found]).T
    worst_losses = risks * (1 + (aversion - 1) * np.sqrt(risks / stack))
    # The prior is least sure at the rare tables where busting costs the most.
    errors = error * (pot + RISK_IN_ERROR * worst_losses) * max(aversion / USUAL_LOSS_AVERSION, 1)
    return Prior(values, errors, margins, worst_losses)


def _seconds_left(effort: Effort) -> float:
    return effort.deadline - time.monotonic()


def _deals_in_a_batch(moves: int, effort: Effort, pace: float) -> int:
    """A batch cannot stop halfway, so at the `pace` of the last it must fit the time left."""
    rollouts = min(effort.rollouts / BATCHES, MOST_ROLLOUTS_A_BATCH, pace * _seconds_left(effort))
    return max(math.ceil(rollouts / moves), FEWEST_DEALS)
