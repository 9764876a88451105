"""All-in equities of the 169 classes, from the tables of `scripts/make_preflop.py`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_OF_COMBO, COMBOS

CLASS_SIZES = np.bincount(CLASS_OF_COMBO)
HEADS_UP_FILE = Path(__file__).parent.with_name("data") / "heads_up.npz"
THREE_WAY_FILE = HEADS_UP_FILE.with_name("three_way.npz")


class HeadsUp(NamedTuple):
    """Exact figures as `[class, opponent's class]`, in the order of `CLASS_NAMES`."""

    equities: NDArray[np.float64]
    ties: NDArray[np.float64]
    deals: NDArray[np.float64]
    """The ways to deal both hands."""
    order: NDArray[np.intp]
    """The classes, best first, as `top 10%` takes them."""


@cache
def heads_up() -> HeadsUp:
    with np.load(HEADS_UP_FILE) as stored:
        equities, ties, deals = (stored[name].astype(np.float64) for name in HeadsUp._fields[:3])
        return HeadsUp(equities, ties, deals, stored["order"].astype(np.intp))


class ThreeWay(NamedTuple):
    """A close fit to sampled three-way equities, in a form that is quick to average over ranges.

    Class `a` against `b` and `c` has `sum(scales[a] * factors[a, :, b] * factors[a, :, c])`.
    """

    scales: NDArray[np.float32]
    factors: NDArray[np.float32]


@cache
def three_way() -> ThreeWay:
    with np.load(THREE_WAY_FILE) as stored:
        return ThreeWay(stored["scales"], stored["factors"].astype(np.float32))


def top_classes(order: NDArray[np.intp], share: float) -> NDArray[np.intp]:
    """The first classes of `order`, at least one, that come nearest to `share` of all hands."""
    held = np.cumsum(CLASS_SIZES[order])
    return order[: np.abs(held - share * len(COMBOS)).argmin() + 1]
