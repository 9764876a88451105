"""CFR over the 169 classes, for any number of players. The passes over the tree are in sweep.c.

All players update at once, by predictive regret matching (Farina, Kroer and Sandholm, arXiv
2007.14358), and iteration t has the weight t^3 in the average. A regret is weighted by the square
root of the opponents' reach, not the reach itself: otherwise the first iterations, in which
re-raised pots are common, would outweigh hundreds of later ones there. Rare decisions are visited
less often.

A player's own cards change what each opponent may hold. The opponents block each other on average,
by their ranges at the root, and exactly in the showdowns that are corrected by real deals.
"""

import ctypes
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Doubles, Floats
from holdem.system.native import INT, POINTER, Kernel
from strategy.betting_round.classes import CLASSES, WIDTH, Classes, rows, zeros
from strategy.betting_round.layout import Layout
from strategy.betting_round.payoffs import PayTable
from strategy.betting_round.table import MOST_SEATS, NOBODY
from strategy.betting_round.tree import GrowingTree

LARGE_POT = 100
"""In big blinds. While the solver learns, showdowns whose chances times their pots come to more
get no more deals."""
MOST_LARGE_POTS = 5
"""A verdict turns on the same few big blinds however large the pot. So past a large pot the final
deals grow with the square of what is at stake, up to this many times those of a large pot."""
FOR_TIES = 0.1
"""Two hands are dealt only to count their ties, which takes this share of the deals."""
LEAST_DEALS, LEAST_FINAL_DEALS = 100, 10
"""For one showdown. Few would mislead the solver, but in a final value their luck evens out."""

_sweep = Kernel("round_sweep", INT, POINTER, INT, INT)
_VALUES = (MOST_SEATS + 1) * WIDTH
_MEMORY = _VALUES + 16
"""The floats in sweep.c's `Values` and `Memory`."""


class Sweep(IntEnum):
    LEARN = 0
    FOLLOW = 1
    EXPLOIT = 2
    """Each player's values are those of a best response to the others."""


class _Record(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("nodes", "endings", "payoffs", "meets", "wins")),
        *((name, POINTER) for name in ("correlation", "percentiles", "realisation", "three_way")),
        ("exact", POINTER),
        *((name, POINTER) for name in ("ranges", "blocking")),
        *((name, POINTER) for name in ("strategy", "regrets", "average", "frequencies", "evs")),
        *((name, POINTER) for name in ("chances", "memories", "root", "corrections")),
        *((name, POINTER) for name in ("deck", "pay_table")),
        *((name, INT) for name in ("corrected", "height")),
        ("turn_after_flop", INT * MOST_SEATS),
        ("iterations", INT),
        ("rare", ctypes.c_float),
    )


class Evaluation(NamedTuple):
    """A strategy profile's worth. The grids have a row for each node: the action leading to it."""

    frequencies: Floats
    evs: Floats
    """With the best play afterwards."""
    chances: Floats
    """As in `GrowingTree`."""
    values: Doubles
    """What each seat makes from the root."""
    gains: Doubles
    """What a best response would add to that."""


class Cfr:
    """The state of one tree's solution. One thread at a time."""

    def __init__(self, tree: GrowingTree, ranges: Doubles, classes: Classes) -> None:
        """`ranges` is `[seat, class]`: how often each class has come this far."""
        self._tree, self._classes, self._start = tree, classes, tree.nodes[0].betting
        if ranges.shape != (len(self._start.bets), CLASSES) or not (ranges.sum(axis=1) > 0).all():
            raise ValueError("each seat needs a range")
        blocking = classes.blocking(ranges, tree.hero)
        dealt = ranges * classes.sizes * blocking
        self._dealt = rows(dealt / dealt.sum(axis=1, keepdims=True), 0)
        self._blocking, self._layout = rows(blocking), Layout(tree)
        self._root, self._chances = zeros(MOST_SEATS + 1), np.zeros(0, np.float32)
        self._strategy, self._regrets, self._average = zeros(3, 0)
        self._memories, self._corrections = zeros(0, width=_MEMORY), zeros(0, width=_VALUES)
        self.iterations = 0

    def iterate(self, count: int, rare: float) -> None:
        """Learn on the tree as it now is, and tell it each node's chance.

        A decision whose chance is under `rare` is left out of some iterations.
        """
        self._catch_up()
        self._run(Sweep.LEARN, count, rare=rare)
        self.iterations += count
        self._tree.chances = self._chances.tolist()

    def adopt(self, frequencies: Floats) -> None:
        """Take an earlier evaluation's `frequencies` for the average strategy."""
        self._catch_up()
        self._average[: len(frequencies)] = rows(frequencies)
        self._run(Sweep.FOLLOW, 1)
        self._tree.chances = self._chances.tolist()

    def correct(self, deals: int) -> None:
        """Hold the estimates of the showdowns to real deals, for everybody to learn from.

        A showdown gets `deals` for each big blind of its pot times its chance.
        """
        self._catch_up()
        self._layout.endings["is_shrunk"] = True
        self._deal(range(len(self._dealt)), deals, LEAST_DEALS, most_pots=1)

    def correct_finally(self, deals: int) -> None:
        """The same for the hero's values alone. Only a close estimate is shrunk towards."""
        endings = self._layout.endings
        endings["is_shrunk"] = (endings["count"] == 3) & self._classes.has_three_way_table
        self._deal([self._tree.hero], deals, LEAST_FINAL_DEALS, MOST_LARGE_POTS)

    def evaluate(self) -> Evaluation:
        """Of the average strategy."""
        frequencies, evs = zeros(2, len(self._chances))
        values = self._run(Sweep.FOLLOW, 1, frequencies)
        best = self._run(Sweep.EXPLOIT, 1, frequencies, evs)
        grids = frequencies[:, :CLASSES], evs[:, :CLASSES], self._chances.copy()
        return Evaluation(*grids, values, best - values)

    def _deal(self, seats: Iterable[int], deals: int, least_deals: int, most_pots: int) -> None:
        """A showdown that would get fewer than `least_deals` keeps the correction that it has."""
        nodes, endings = self._layout.nodes, self._layout.endings
        corrected, numbers = (
            sum(1 << seat for seat in seats),
            np.flatnonzero(nodes["seat"] == NOBODY),
        )
        places = nodes["number"][numbers]
        counts, depths, bets = (endings[name][places] for name in ("count", "depth", "bets"))
        for_two = FOR_TIES if self._start.table.prizes.counts_money else 0
        weights = np.select([depths != NOBODY, counts > 2, counts == 2], [0, 1, for_two])
        stakes = weights * self._chances[numbers] * bets.sum(axis=1)
        dealt_to = np.bitwise_count(nodes["live"][numbers] & corrected).clip(min=1)
        pots = max(stakes @ dealt_to / LARGE_POT, 1)
        shares = deals * stakes * min(pots, most_pots / pots)
        endings["deals"] = 0
        endings["deals"][places] = np.where(shares >= least_deals, shares, 0)
        is_new = (endings["deals"] > 0) & (endings["correction"] == NOBODY)
        known = endings["correction"].max() + 1
        endings["correction"][is_new] = known + np.arange(is_new.sum())
        self._corrections = _with_room(self._corrections, known + is_new.sum())
        if endings["deals"].any():
            self._run(Sweep.FOLLOW, 1, corrected=corrected)

    def _run(
        self,
        mode: Sweep,
        passes: int,
        frequencies: Floats | None = None,
        evs: Floats | None = None,
        corrected: int = 0,
        rare: float = 0,
    ) -> Doubles:
        """Each seat's value. `FOLLOW` writes the `frequencies`, and `EXPLOIT` the `evs`."""
        layout, table, seats = self._layout, self._start.table, len(self._dealt)
        if frequencies is None and mode is Sweep.FOLLOW:
            frequencies = zeros(len(self._chances))
        arrays: tuple[NDArray[Any] | None, ...] = (
            *(layout.nodes, layout.endings, layout.payoffs, *self._classes.arrays),
            *(self._dealt, self._blocking),
            *(self._strategy, self._regrets, self._average, frequencies, evs),
            *(self._chances, self._memories, self._root, self._corrections),
        )
        pay_table = PayTable.at(table)
        record = _Record(
            *(None if array is None else array.ctypes.data for array in arrays),
            *map(ctypes.addressof, (self._classes.deck, pay_table)),
            *(corrected, layout.height, (*map(table.turn_after_flop, range(seats)),)),
            *(self.iterations, rare),
        )
        if not _sweep(ctypes.byref(record), mode, passes):
            raise MemoryError
        values = (self._root[:seats] * self._dealt).sum(axis=1)
        is_live = [seat in self._start.live for seat in range(seats)]
        return np.asarray(np.where(is_live, values, self._root[MOST_SEATS, :seats]), np.float64)

    def _catch_up(self) -> None:
        """Make room for what the tree has grown."""
        self._layout.catch_up()
        self._chances = np.array(self._tree.chances, np.float32)
        self._memories = _with_room(self._memories, self._layout.decisions)
        self._strategy, self._regrets, self._average = (
            _with_room(grid, len(self._chances))
            for grid in (self._strategy, self._regrets, self._average)
        )


def _with_room(grid: Floats, count: int) -> Floats:
    """A grid with at least `count` rows, of which the new ones are zero."""
    if count <= len(grid):
        return grid
    larger = zeros(3 * count, width=grid.shape[1])
    larger[: len(grid)] = grid
    return larger
