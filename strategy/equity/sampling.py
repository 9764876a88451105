"""Equity by Monte Carlo.

Deals come in blocks, whose draws are spread evenly over each range. Within a block, a deal whose
hands collide is replaced by a copy of another, and the block's weight is the chance of having had
no collision (sequential Monte Carlo). Blocks are independent, so the standard error is that of a
weighted mean of blocks.
"""

import ctypes
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.errors import UsageError
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.equity.matchup import Equities, Matchup

BLOCK = 256
MAX_TRIALS = 2**31
# The first batch is enough to judge the error by, and the largest lets Ctrl-C through soon.
_FIRST_BATCH, _LARGEST_BATCH = 128, 4096

_sample = Kernel("sample_showdowns", None, POINTER)


class _Sampling(ctypes.Structure):
    _fields_ = (
        *((name, INT) for name in ("players", "blocks", "ranking", "seated")),
        *((name, UINT64) for name in ("board", "taken", "random")),
        *((name, POINTER) for name in ("weights", "block_weights", "shares", "ties")),
        *((name, POINTER) for name in ("combos", "ranks")),
    )


class Showdowns(NamedTuple):
    """Sampled deals, for a caller who wants more than their mean."""

    combos: NDArray[np.int32]
    """`[player, deal]`, as places in `COMBOS`."""
    ranks: NDArray[np.int32]
    """`[player, deal]`, on a full board."""
    weights: NDArray[np.float64]
    """`[deal]`, adding up to 1."""


class Sampler:
    def __init__(self, matchup: Matchup, seed: int) -> None:
        self._matchup = matchup
        self._job = _Sampling(matchup.players, 0, matchup.ranking, 0, matchup.board, matchup.taken)
        self._job.random, self._job.weights = seed % 2**64, matchup.weights.ctypes.data

    def showdowns(self, trials: int) -> Showdowns:
        """At least `trials` deals."""
        if not 1 <= trials <= BLOCK * _LARGEST_BATCH:
            raise UsageError(f"ask for 1 to {BLOCK * _LARGEST_BATCH:,} deals, not {trials}")
        blocks = -(-trials // BLOCK)
        record = np.zeros((2, self._matchup.players, blocks * BLOCK), np.int32)
        weights, _, _ = self._run(blocks, record)
        combos, ranks = record[:, self._matchup.restore]
        return Showdowns(combos, ranks, np.repeat(weights / (weights.sum() * BLOCK), BLOCK))

    def equities(self, stderr: float) -> Equities:
        """Sample until every standard error is at most `stderr`, or for `MAX_TRIALS`."""
        if not stderr > 0:
            raise UsageError(f"the standard error to reach must be above 0, not {stderr}")
        blocks, batch = 0, _FIRST_BATCH
        total = total_squared = 0.0
        won, tied, crossed, won_squared = np.zeros((4, self._matchup.players))
        while True:
            weights, shares, ties = self._run(batch)
            blocks += batch
            squared = weights * weights
            total, total_squared = total + weights.sum(), total_squared + squared.sum()
            won += weights @ shares
            tied += weights @ ties
            crossed += squared @ shares
            won_squared += squared @ (shares * shares)

            mean = won / total
            spread = won_squared - 2 * mean * crossed + mean * mean * total_squared
            errors = np.sqrt(np.maximum(spread, 0)) / total
            # A few heavy blocks would agree with each other by chance.
            shortfall = max(
                (errors.max() / max(stderr, 1e-9)) ** 2,
                _FIRST_BATCH / 2 * total_squared / total**2,
            )
            if shortfall <= 1 or blocks * BLOCK >= MAX_TRIALS:
                return self._matchup.result((mean, tied / total, errors), blocks * BLOCK)
            batch = int(min(blocks * (shortfall - 1) + 32, 3 * blocks, _LARGEST_BATCH))

    def _run(
        self, blocks: int, record: NDArray[np.int32] | None = None
    ) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
        """Each block's weight, and its mean shares and ties as `[block, player]`."""
        job = self._job
        weights, (shares, ties) = np.zeros(blocks), np.zeros((2, blocks, job.players))
        job.blocks, job.block_weights = blocks, weights.ctypes.data
        job.shares, job.ties = shares.ctypes.data, ties.ctypes.data
        job.combos, job.ranks = (0, 0) if record is None else (row.ctypes.data for row in record)
        _sample(ctypes.byref(job))
        if job.seated < job.players:
            raise self._matchup.impossible(job.seated)
        return weights, shares, ties
