"""Orderings of the 169 starting hands, for a bot's `chart` column."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO
from strategy.strength.holding import preflop_equities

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


def class_shapes() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """Each class's higher and lower rank (0 to 12), and whether it is suited."""
    row, column = np.divmod(np.arange(len(CLASS_NAMES)), 13)
    return 12 - np.minimum(row, column), 12 - np.maximum(row, column), row < column


def chen_points() -> NDArray[np.float64]:
    """Bill Chen's well-known count, which many bots copy."""
    higher, lower, is_suited = class_shapes()
    points = np.where(higher < 9, (higher + 2) / 2, np.maximum(higher - 3, 10 * (higher == 12)))
    gap = np.minimum(higher - lower, 5)
    unpaired = (
        points + 2 * is_suited - np.array([0, 0, 1, 2, 4, 5])[gap] + ((gap < 3) & (higher < 10))
    )
    return np.asarray(np.ceil(np.where(gap == 0, np.maximum(2 * points, 5), unpaired)))


def linear_chart(*, low: float, pair: float, suited: float, gap: float) -> Chart:
    """Hands in order of a home-made points count, in which a rank of the higher card is 1."""
    higher, lower, is_suited = class_shapes()
    bonuses = pair * (higher == lower) + suited * is_suited + gap * np.minimum(higher - lower, 5)
    return top_shares(higher + low * lower + bonuses)
