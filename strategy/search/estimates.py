"""What the search believes each move is worth, as the rollouts come in.

There is a prior on each move's value, and the rollouts give a noisy measurement of it. Their
Gaussian posterior follows the prior while the rollouts are few.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.rules import Move
from holdem.system.arrays import Doubles

CLEARLY_BEHIND = 2.0
"""In standard errors."""
UNKNOWN_LEVEL = 500
"""The prior is trusted only for how the moves differ. Its error in their level is so much more."""


class Valued(NamedTuple):
    move: Move
    value: float
    """Chips gained over folding, less the margin. With no deals, only the differences count."""
    deals: int = 0
    fold_rate: float = 0.0
    """How often everybody else folded to it."""
    contender: bool = True


class Prior(NamedTuple):
    """For each move, in chips."""

    values: Doubles
    errors: Doubles
    """How far off those values may be."""
    margins: Doubles
    worst_losses: Doubles


class Estimates:
    def __init__(self, moves: Sequence[Move], prior: Prior) -> None:
        self._moves, self._prior = moves, prior
        self._values = prior.values - prior.margins
        self._deals, self._wins = np.zeros(len(moves), int), np.zeros(len(moves))
        # From here on, everything is of the contenders alone.
        self._contenders = np.arange(len(moves))
        self._doubt = np.diag(prior.errors**2) + (UNKNOWN_LEVEL * prior.errors.min()) ** 2
        self._sums, self._products = np.zeros(len(moves)), np.zeros_like(self._doubt)

    @property
    def contenders(self) -> list[Move]:
        """The moves that may yet be best."""
        return [self._moves[index] for index in self._contenders.tolist()]

    def learn(self, gains: Doubles, wins: NDArray[np.int32]) -> None:
        """Take in the contenders' rollouts, and drop those that are now clearly behind."""
        self._deals[self._contenders] += len(gains)
        self._wins[self._contenders] += wins
        self._sums += gains.sum(axis=0)
        self._products += gains.T @ gains

        values, covariance = self._posterior()
        self._values[self._contenders] = values
        best = values.argmax()
        variances = covariance.diagonal() + covariance[best, best] - 2 * covariance[best]
        is_close = (values[best] - values) ** 2 <= CLEARLY_BEHIND**2 * np.maximum(variances, 0)
        if not is_close.all():
            self._keep(is_close)

    def valued(self) -> list[Valued]:
        fold_rates, contenders = self._wins / np.maximum(self._deals, 1), self.contenders
        columns = (each.tolist() for each in (self._values, self._deals, fold_rates))
        return list(map(Valued, self._moves, *columns, map(contenders.__contains__, self._moves)))

    def _posterior(self) -> tuple[Doubles, Doubles]:
        """The contenders' values, less their margins, and the covariance of those."""
        prior, deals = self._prior, self._deals[self._contenders[0]]
        means = self._sums / deals
        spread = self._products / deals - means[:, None] * means
        # One imagined disaster keeps a move that has not yet been called from looking certain.
        noise = (spread + np.diag(prior.worst_losses**2 / deals)) / deals
        trust = np.linalg.solve(self._doubt + noise, self._doubt).T
        return prior.values + trust @ (means - prior.values) - prior.margins, trust @ noise

    def _keep(self, kept: NDArray[np.bool_]) -> None:
        self._prior = Prior(*(each[kept] for each in self._prior))
        self._contenders, self._sums = self._contenders[kept], self._sums[kept]
        self._doubt, self._products = self._doubt[kept][:, kept], self._products[kept][:, kept]
