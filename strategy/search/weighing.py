"""Spending a budget of rollouts on the moves that might be best.

The rollout policy gives a prior on each move's value and the rollouts a noisy measurement of it.
Their Gaussian posterior follows the policy while the rollouts are few, and a move is dropped once
it is clearly behind.
"""

import math
import time
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from holdem.hand import Kind
from holdem.rules import Move
from strategy.config import Config
from strategy.search.effort import Effort
from strategy.search.margins import margins
from strategy.search.policy import TEMPERATURE
from strategy.search.rollouts import Rollouts

BATCHES, FEWEST_DEALS, MOST_ROLLOUTS_A_BATCH = 3, 32, 3000
SECONDS_FOR_A_BATCH = 0.015
USUAL_LOSS_AVERSION = 2.0
CLEARLY_BEHIND = 2.0
"""In standard errors."""
SIZE_GAP = 1.4
RISK_IN_ERROR = 0.2
"""The policy's error grows with the chips risked, which count for this much beside the pot."""


class Valued(NamedTuple):
    move: Move
    value: float
    """Chips gained over folding, less the margin. With no deals, only the differences count."""
    deals: int = 0
    fold_rate: float = 0.0
    """How often everybody else folded to it."""
    contender: bool = True


def more_sizes(priors: dict[Move, float], rollouts: Rollouts) -> dict[Move, float]:
    """Raises between and beyond the policy's, since a bot's cliff may lie anywhere."""
    offer = rollouts.offer
    raises = sorted(move for move in priors if move.kind is Kind.RAISE)
    if not raises:
        return {}
    more = {
        Move(Kind.RAISE, offer.min_raise): priors[raises[0]],
        Move(Kind.RAISE, offer.max_raise): priors[raises[-1]],
    }
    for smaller, larger in pairwise(raises):
        low, high = smaller.amount - offer.call, larger.amount - offer.call
        if high > SIZE_GAP * low:
            between = Move(Kind.RAISE, offer.call + math.isqrt(low * high))
            more[between] = math.sqrt(priors[smaller] * priors[larger])
    return more


def weigh_moves(rollouts: Rollouts, effort: Effort, seed: int, config: Config) -> list[Valued]:
    priors, betting = rollouts.priors(), rollouts.betting
    budget, deadline = effort.rollouts, effort.deadline
    if effort.more_sizes:
        priors = more_sizes(priors, rollouts) | priors
    moves, hero = sorted(priors), betting.to_act
    pot, stack = betting.pot + betting.to_call, max(betting.stack[hero], 1)
    cover = max(betting.stack[at] + betting.bet[at] for at in betting.live_seats if at != hero)
    risk = (np.array([move.amount for move in moves]).clip(max=cover) - betting.bet[hero]).clip(0)
    expected = TEMPERATURE * pot * np.log([priors[move] for move in moves])
    margin = margins(rollouts, risk, config)
    aversion = rollouts.tree.loss_aversion
    risk = risk * (1 + (aversion - 1) * np.sqrt(risk / stack))
    # The policy has had least practice at the rare tables where busting costs the most.
    error = effort.doubt * config.instinct_error * (pot + RISK_IN_ERROR * risk)
    error *= max(aversion / USUAL_LOSS_AVERSION, 1)
    # The large constant leaves the level common to all moves to the rollouts alone.
    prior = np.diag(error**2) + (100 * pot) ** 2

    values, played, wins = expected - margin, np.zeros(len(moves), int), np.zeros(len(moves))
    # These and `prior`, `expected`, `margin` and `risk` shrink as moves drop out.
    alive, sums, products = np.arange(len(moves)), np.zeros(len(moves)), np.zeros_like(prior)
    deals, batch_size = 0, min(budget // BATCHES, MOST_ROLLOUTS_A_BATCH)
    while len(alive) > 1 and budget > 0 and time.monotonic() < deadline:
        # With little time left, a whole batch would overrun the clock.
        rushed = deadline - time.monotonic() < SECONDS_FOR_A_BATCH
        batch = FEWEST_DEALS if rushed else max(batch_size // len(alive), FEWEST_DEALS)
        gains, won = rollouts.play([moves[index] for index in alive.tolist()], batch, seed + budget)
        budget -= gains.size
        played[alive] = deals = deals + batch
        wins[alive] += won
        sums += gains.sum(axis=0)
        products += gains.T @ gains

        means = sums / deals
        # One imagined disaster keeps a move that has not yet been called from looking certain.
        noise = products / deals - means[:, None] * means + np.diag(risk**2 / deals)
        gain = np.linalg.solve(prior + noise / deals, prior).T
        values[alive] = found = expected + gain @ (means - expected) - margin
        unsure, best = gain @ noise / deals, found.argmax()
        variances = unsure.diagonal() + unsure[best, best] - 2 * unsure[best]
        close = (found[best] - found) ** 2 <= CLEARLY_BEHIND**2 * np.maximum(variances, 0)
        if not close.all():
            alive, sums, expected, margin, risk = (
                each[close] for each in (alive, sums, expected, margin, risk)
            )
            products, prior = products[close][:, close], prior[close][:, close]

    rates, left = wins / np.maximum(played, 1), alive.tolist()
    contenders = [index in left for index in range(len(moves))]
    return list(map(Valued, moves, values.tolist(), played.tolist(), rates.tolist(), contenders))
