"""The 169 classes of hands, as the solver needs to know them."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from holdem.system.arrays import Doubles, Floats
from strategy.preflop import realisation
from strategy.strength.all_in import CLASS_SIZES, heads_up, three_way, top_classes

CLASSES, WIDTH = 169, 176
TYPICAL_RANGES = (0.05, 0.1, 0.2, 0.4, 0.7)
"""The shares of the best hands against which the classes' correlations are fitted."""


class Classes:
    """Any grouping of hands into 169 classes. Matrices are `[class, opponent's class]`."""

    def __init__(
        self,
        sizes: Doubles,
        compatible: Doubles,
        equities: Doubles,
        correlations: Doubles,
        surpluses: Doubles,
    ) -> None:
        """`compatible` is the share of pairs with no card in common. `correlations` are between
        beating one opponent and beating another. `surpluses` is `realisation.tabulated`'s."""
        self.sizes = sizes
        order = np.argsort(-(equities @ sizes))
        self.percentiles = (np.cumsum(sizes[order]) / sizes.sum())[np.argsort(order)]
        """The share of hands that are at least as strong as each class."""
        meets = compatible / (compatible @ sizes)[:, None] * sizes.sum()
        self.arrays = tuple(map(rows, (meets.T, (meets * equities).T, correlations, surpluses)))
        """sweep.c's `meets`, `wins`, `correlation` and `realisation`."""


@cache
def preflop_classes() -> Classes:
    table, sizes = heads_up(), CLASS_SIZES.astype(float)
    compatible = table.deals / np.outer(sizes, sizes)
    return Classes(sizes, compatible, table.equities, _correlations(), realisation.tabulated())


def _correlations() -> Doubles:
    table, fit = heads_up(), three_way()
    ranges = np.zeros((len(TYPICAL_RANGES), 1, CLASSES))
    for hands, share in zip(ranges, TYPICAL_RANGES, strict=True):
        hands[0, top_classes(table.order, share)] = 1
    met = ranges * table.deals
    met /= met.sum(axis=2, keepdims=True)
    one = (met * table.equities).sum(axis=2)
    terms = np.einsum("rab,atb->rat", met, fit.factors)
    both = np.einsum("rat,sat,at->rsa", terms, terms, fit.scales)
    spread = np.sqrt(one * (1 - one))
    correlations = (both - one * one[:, None]) / (spread * spread[:, None])
    return np.asarray(correlations.mean(axis=(0, 1)))


def zeros(*shape: int) -> Floats:
    """Rows of `WIDTH` floats, aligned as sweep.c expects."""
    size = int(np.prod(shape)) * WIDTH
    spare = np.zeros(size + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][:size].reshape(*shape, WIDTH)


def rows(by_class: ArrayLike, padding: float | None = None) -> Floats:
    """Aligned rows. The spare columns copy the first class unless they are given a value."""
    values = np.asarray(by_class)
    aligned = zeros(*values.shape[:-1])
    aligned[..., :CLASSES] = values
    aligned[..., CLASSES:] = values[..., :1] if padding is None else padding
    return aligned
