"""Orderings of the 169 starting hands, for a bot's `chart` column."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.cards import CLASS_OF_COMBO
from strategy.holding import preflop_equities

Chart = NDArray[np.float32]


def top_shares(scores: ArrayLike) -> Chart:
    """For each class, the share of all hands that score at least as much."""
    by_class = np.asarray(scores)
    by_combo = by_class[list(CLASS_OF_COMBO)]
    return np.asarray(np.mean(by_combo >= by_class[:, None], axis=1), np.float32)


@cache
def equity_chart(opponents: int = 3) -> Chart:
    """Hands in order of their equity against some random hands."""
    return top_shares(preflop_equities()[:, opponents - 1])
