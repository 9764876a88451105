"""Means with standard errors, and the regression that takes luck out of them.

Games of one series share their opponents, so the series is the unit of every standard error.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from holdem.system.arrays import Doubles
from replays.reports.standard_error import standard_error

RIDGE = 0.3
"""How firmly the weights of luck keep their plain values, in games' worth of plain luck."""
FEW_SERIES = 10
"""Fewer than these can agree closely by chance, so their spread alone is not trusted."""


class Mean(NamedTuple):
    value: float
    stderr: float | None
    """None after a single game."""

    @classmethod
    def of(cls, values: ArrayLike, series: ArrayLike) -> Self:
        """The mean over games. With few series, the error is at least what its games show."""
        sample = np.asarray(values, float)
        _, groups = np.unique(series, return_inverse=True)
        units = [groups] if groups.max() + 1 >= FEW_SERIES else [groups, np.arange(len(sample))]
        errors = (standard_error(sample, each) for each in units)
        return cls(float(sample.mean()), max((e for e in errors if e is not None), default=None))

    def __str__(self) -> str:
        """
        >>> print(Mean(4321.4, 56.7))
        4,321 ± 57
        """
        error = "" if self.stderr is None else f" ± {self.stderr:,.0f}"
        return f"{self.value:z,.0f}{error}"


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
