"""What every ± in felted means: half the width of a 95% interval, by Student's t.

The games of a series share their players, and a failure or a lesson lasts to its end. So the
series is the unit of error.
"""

from math import sqrt
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE = 0.95
MEANING = "± is a 95% interval."
"""For any output that shows a ± with no heading to say so."""
FEW_SERIES = 10
"""Fewer than these can agree closely by chance, so their spread alone is not trusted."""
FEWEST_FOR_MARGIN = 30
"""Pots and payouts are too skewed for an interval on fewer hands or tournaments."""


def margin_of(stderr: float, units: int) -> float:
    """The ± of a figure whose standard error comes from two or more independent units.

    >>> round(margin_of(100, units=3)), round(margin_of(100, units=1000))
    (430, 196)
    """
    from scipy.special import stdtrit  # It takes long to import, and few commands need it.

    return stderr * float(stdtrit(units - 1, (1 + CONFIDENCE) / 2))


class Spread(NamedTuple):
    """How the independent parts of a sum differ."""

    squares: float = 0
    """The sum of their squared deviations."""
    units: int = 0

    @property
    def stderr(self) -> float:
        """Of the sum."""
        return sqrt(max(self.squares, 0) * self.units / (self.units - 1))


def error_of_sum(by_series: Spread, within: Spread) -> tuple[float, float] | None:
    """The standard error and the ±. With few series, they are at least what `within` gives.

    `within` takes each game, or each hand, as a unit. None where there is only one of those.
    """
    trusted = [by_series] if by_series.units >= FEW_SERIES else [by_series, within]
    spreads = [each for each in trusted if each.units > 1]
    if not spreads:
        return None
    stderr = max(each.stderr for each in spreads)
    return stderr, max(margin_of(each.stderr, each.units) for each in spreads)


class Mean(NamedTuple):
    value: float
    stderr: float | None = None
    """One standard error. A single game gives none."""
    margin: float | None = None
    """The ±."""

    @classmethod
    def of(cls, values: ArrayLike, series: ArrayLike) -> Self:
        """The mean of some games, given any label for each one's series.

        >>> print(Mean.of([1000, 1000, 2000, 2000], series=["a", "a", "b", "b"]))
        1,500 ± 6,353
        """
        sample = np.asarray(values, float)
        deviations = sample - sample.mean()
        by_series = np.bincount(np.unique(series, return_inverse=True)[1], deviations)
        spreads = (Spread(float(each @ each), len(each)) for each in (by_series, deviations))
        errors = error_of_sum(*spreads) or ()
        return cls(float(sample.mean()), *(each / len(sample) for each in errors))

    def __str__(self) -> str:
        margin = "" if self.margin is None else f" ± {self.margin:,.0f}"
        return f"{self.value:z,.0f}{margin}"
