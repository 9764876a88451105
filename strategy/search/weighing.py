"""Spending a budget of rollouts on the moves that might be best.

The instinct gives a prior on each move's value and the rollouts a noisy measurement of it. Their
Gaussian posterior leans on the instinct while the rollouts are few, and a move is dropped once
it is clearly behind.
"""

import math
import time
from typing import NamedTuple

import numpy as np

from holdem.hand import Kind
from holdem.rules import Move
from strategy.config import Config
from strategy.search.rollouts import Rollouts
from strategy.search.tree import INSTINCT_TEMPERATURE

BATCHES, FEWEST_DEALS, MOST_ROLLOUTS_A_BATCH = 4, 40, 2000
SECONDS_FOR_A_BATCH = 0.01
USUAL_LOSS_AVERSION = 2.0
CLEARLY_BEHIND = 2.0
"""In standard errors."""


class Valued(NamedTuple):
    move: Move
    value: float
    """Chips gained over folding, less the margin. With no deals, only the differences count."""
    deals: int = 0
    fold_rate: float = 0.0
    """How often everybody else folded to it."""
    contender: bool = True


def weigh_moves(
    rollouts: Rollouts, budget: int, seed: int, config: Config, deadline: float = math.inf
) -> list[Valued]:
    """Value the moves with up to `budget` rollouts, stopping at a `time.monotonic` deadline."""
    liked, betting = rollouts.instinct(), rollouts.betting
    moves, hero = list(liked), betting.to_act
    pot, stack = betting.pot + betting.to_call, max(betting.stack[hero], 1)
    risk = np.array(
        [(move.amount - betting.bet[hero]) * (move.kind != Kind.FOLD) for move in moves]
    )
    hunch = INSTINCT_TEMPERATURE * pot * np.log(list(liked.values()))
    margin = config.margin * risk * risk / stack
    aversion = rollouts.tree.loss_aversion
    risk = risk * (1 + (aversion - 1) * np.sqrt(risk / stack))
    # The instinct has had least practice at the rare tables where busting costs the most.
    error = config.instinct_error * (pot + 0.2 * risk) * max(aversion / USUAL_LOSS_AVERSION, 1)
    # The large constant leaves the level common to all moves to the rollouts alone.
    prior = np.diag(error**2) + (100 * pot) ** 2

    values, played, wins = hunch - margin, np.zeros(len(moves), int), np.zeros(len(moves))
    # These and `prior`, `hunch`, `margin` and `risk` shrink as moves drop out.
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
        values[alive] = found = hunch + gain @ (means - hunch) - margin
        unsure, best = gain @ noise / deals, found.argmax()
        variances = unsure.diagonal() + unsure[best, best] - 2 * unsure[best]
        close = (found[best] - found) ** 2 <= CLEARLY_BEHIND**2 * np.maximum(variances, 0)
        if not close.all():
            alive, sums, hunch, margin, risk = (
                each[close] for each in (alive, sums, hunch, margin, risk)
            )
            products, prior = products[close][:, close], prior[close][:, close]

    rates, left = wins / np.maximum(played, 1), alive.tolist()
    contenders = [index in left for index in range(len(moves))]
    return list(map(Valued, moves, values.tolist(), played.tolist(), rates.tolist(), contenders))
