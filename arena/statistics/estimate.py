"""The regression that takes luck out of the results of games."""

import numpy as np
from numpy.typing import ArrayLike

from holdem.system.arrays import Doubles

RIDGE = 0.3
"""How firmly the weights of luck keep their plain values, in games' worth of plain luck."""


def without_luck(chips: Doubles, luck: Doubles, series: ArrayLike) -> Doubles:
    """Each game's chips, less a weighted sum of its row of `luck`."""
    corrected: Doubles = chips - np.sum(luck * luck_weights(chips, luck, series), axis=1)
    return corrected


def luck_weights(chips: Doubles, luck: Doubles, series: ArrayLike) -> Doubles:
    """What each number in `luck` is worth in final chips.

    The weights for a series are fitted by ridge regression on all the other series. They are
    thus independent of the luck that they multiply, and the mean stays exactly unbiased.
    """
    _, groups = np.unique(series, return_inverse=True)
    kinds = luck.shape[1]
    plain = chips - luck[:, 0]
    rows = np.column_stack([luck, np.ones(len(chips)), plain])
    moments = np.zeros((groups.max() + 1, kinds + 2, kinds + 2))
    np.add.at(moments, groups, rows[:, :, None] * rows[:, None, :])
    others = moments.sum(axis=0) - moments
    ridge = 1 + RIDGE * others[:, 0, 0] / np.maximum(len(groups) - np.bincount(groups), 1)
    penalty = np.diag([1.0] * kinds + [0.0]) * ridge[:, None, None] + 1e-9 * np.eye(kinds + 1)
    weights = np.linalg.solve(others[:, :-1, :-1] + penalty, others[:, :-1, -1:])[:, :kinds, 0]
    weights[:, 0] += 1
    by_game: Doubles = weights[groups]
    return by_game
