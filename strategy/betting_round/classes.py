"""The 169 classes of hands, as the solver needs to know them."""

import ctypes
import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.cards import COMBOS, Cards, card_set
from holdem.ranking import Ranking
from holdem.system.arrays import Doubles, Floats
from holdem.system.native import INT, POINTER, UINT64
from strategy.betting_round import realisation
from strategy.betting_round.table import MOST_SEATS
from strategy.ranges import COMBO_CLASSES, COMBO_SETS
from strategy.strength.all_in import CLASS_SIZES, ThreeWay, heads_up, three_way, top_classes

CLASSES, WIDTH = 169, 176
TYPICAL_RANGES = (0.05, 0.1, 0.2, 0.4, 0.7)
"""The shares of the best hands against which the classes' correlations are fitted."""


class Deck(ctypes.Structure):
    """The `Deck` of dealing.h: the real cards behind the classes."""

    _fields_ = (
        *((name, POINTER) for name in ("hands", "weights", "firsts")),
        *(("board", UINT64), ("cards_to_come", INT), ("ranking", INT)),
    )

    def __init__(
        self,
        classes: NDArray[np.intp],
        weights: Doubles,
        board: Cards = (),
        ranking: Ranking = Ranking.STANDARD,
    ) -> None:
        """The class of each of `COMBOS`, and each seat's weight for it. A combo that has none for
        anybody is never dealt."""
        held = np.flatnonzero(weights.any(axis=0))
        held = held[np.argsort(classes[held], kind="stable")]
        shares = np.zeros(weights.shape, np.float32)
        for own, given in zip(shares, weights, strict=True):
            own[: len(held)] = given[held] / np.bincount(classes, given)[classes[held]]
        firsts = np.searchsorted(classes[held], np.arange(CLASSES + 1))
        self._arrays = COMBO_SETS[held], shares, firsts.astype(np.int32)
        addresses = (array.ctypes.data for array in self._arrays)
        super().__init__(*addresses, card_set(board), 5 - len(board), ranking)


class Exact(NamedTuple):
    """`[seat, class]`: how the one hand of the last class fares against a class. After the flop,
    two players' ranges can hold quite different hands of the same class."""

    compatible: Doubles
    equities: Doubles


class Classes:
    """Any grouping of hands into 169 classes. Matrices are `[class, opponent's class]`."""

    def __init__(
        self,
        sizes: Doubles,
        compatible: Doubles,
        equities: Doubles,
        correlations: Doubles,
        surpluses: Doubles,
        deck: Deck,
        three_way: ThreeWay | None = None,
        exact: Exact | None = None,
    ) -> None:
        """`compatible` is the share of pairs with no card in common. `correlations` are between
        beating one opponent and beating another. `surpluses` is `realisation.tabulated`'s."""
        self.sizes, self.deck, self.has_three_way_table = sizes, deck, three_way is not None
        order = np.argsort(-(equities @ sizes))
        percentiles = (np.cumsum(sizes[order]) / sizes.sum())[np.argsort(order)]
        meets = compatible / (compatible @ sizes)[:, None] * sizes.sum()
        tables = meets.T, (meets * equities).T, correlations, percentiles, surpluses
        optional = three_way and _three_way_rows(three_way, meets), exact and _exact_rows(exact)
        self.arrays = (*map(rows, tables), *optional)
        """The `Classes` of holdings.h."""
        self._meets, self._exact = meets, exact

    def left_by(self, own_class: int) -> Doubles:
        """How much likelier each of an opponent's classes is, given the player's cards. It may have
        a row for each seat."""
        if self._exact and own_class == CLASSES - 1:
            return self._exact.compatible
        return np.asarray(self._meets[own_class])

    def blocking(self, ranges: Doubles, hero: int) -> Doubles:
        """`[seat, class]`: how much likelier each class is for the cards that the others hold.

        A range full of aces leaves fewer to the next one. The hero's own cards are left out, here
        and among the others, since each of the hero's classes is valued for itself.
        """
        dealt = ranges * self.sizes
        each = (dealt / dealt.sum(axis=1, keepdims=True)) @ self._meets.T
        is_opponent = np.arange(len(ranges))[:, None] != hero
        each = np.where(is_opponent, each, 1)
        return np.where(is_opponent, each.prod(axis=0) / each, 1)


@cache
def preflop_classes() -> Classes:
    table, sizes = heads_up(), CLASS_SIZES.astype(float)
    compatible = table.deals / np.outer(sizes, sizes)
    deck, surpluses = (
        Deck(COMBO_CLASSES, np.ones((MOST_SEATS, len(COMBOS)))),
        realisation.tabulated(),
    )
    return Classes(sizes, compatible, table.equities, _correlations(), surpluses, deck, three_way())


def _three_way_rows(fit: ThreeWay, meets: Doubles) -> Floats:
    factors = (fit.factors * meets[:, None]).transpose(1, 2, 0)
    return rows(np.concatenate([fit.scales.T, *factors]))


def _exact_rows(exact: Exact) -> Floats:
    return rows(np.stack([exact.compatible, exact.compatible * exact.equities], axis=1), 0)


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


def zeros(*shape: int, width: int = WIDTH) -> Floats:
    """Rows of floats, aligned as sweep.c expects."""
    size = math.prod(shape) * width
    spare = np.zeros(size + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][:size].reshape(*shape, width)


def rows(by_class: ArrayLike, padding: float | None = None) -> Floats:
    """Aligned rows. The spare columns copy the first class unless they are given a value."""
    values = np.asarray(by_class)
    aligned = zeros(*values.shape[:-1])
    aligned[..., :CLASSES] = values
    aligned[..., CLASSES:] = values[..., :1] if padding is None else padding
    return aligned
