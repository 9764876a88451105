"""The standard error of a mean over games that come in series."""

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.96
"""Standard errors to each side of a 95% interval, in a large sample."""
FEWEST_FOR_MARGIN = 30
"""Pots and payouts are too skewed for an interval on fewer hands or tournaments."""


def standard_error(values: ArrayLike, units: ArrayLike) -> float | None:
    """`units` numbers each game's independent unit, from 0 with no gaps. One unit gives None.

    >>> standard_error([1000, 1000, 2000, 2000], units=[0, 0, 1, 1])
    500.0
    """
    sample = np.asarray(values, float)
    totals = np.bincount(np.asarray(units), sample - sample.mean())
    if len(totals) < 2:
        return None
    return float(np.sqrt(totals @ totals * len(totals) / (len(totals) - 1)) / len(sample))
