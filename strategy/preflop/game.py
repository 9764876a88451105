"""CFR over the 169 classes, for any number of players. The passes over the tree are in sweep.c.

All players update at once, by predictive regret matching (Farina, Kroer and Sandholm, arXiv
2007.14358), and iteration t has the weight t^3 in the average. A regret is weighted by the square
root of the opponents' reach, not the reach itself: otherwise the wild first iterations, in which
re-raised pots are common, would outweigh hundreds of later ones there. A player's own cards change
what each opponent may hold, but the opponents' cards are taken not to block each other.

Two hands that are all-in have their exact equity. The chance of beating several is built from
the chances of beating each, and from how much those go together for the class. A hand that sees
a flop has its equity moved as realisation.py says. Estimated shares are scaled to make one pot.
"""

import ctypes
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from holdem.system.arrays import Doubles, Floats
from holdem.system.native import INT, POINTER, Kernel
from strategy.preflop import realisation
from strategy.preflop.payoffs import contenders, payoffs
from strategy.preflop.table import MOST_SEATS, Betting
from strategy.preflop.tree import Node
from strategy.strength.all_in import CLASS_SIZES, heads_up, three_way, top_classes

CLASSES, WIDTH = 169, 176
MOST_ACTIONS = 5
NOBODY = -1
TYPICAL_RANGES = (0.05, 0.1, 0.2, 0.4, 0.7)
"""The shares of the best hands against which the classes' correlations are fitted."""

_sweep = Kernel("preflop_sweep", INT, POINTER, INT, INT)


class Mode(IntEnum):
    LEARN = 0
    FOLLOW = 1
    EXPLOIT = 2
    """Each player's values are those of a best response to the others."""


class _Record(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("nodes", "endings", "payoffs")),
        *((name, POINTER) for name in ("meets", "wins", "correlation", "realisation", "ranges")),
        *((name, POINTER) for name in ("strategy", "regrets", "average", "evs", "values")),
        *((name, INT) for name in ("seats", "outcomes", "height")),
        ("turn_after_flop", INT * MOST_SEATS),
        ("iterations", INT),
    )


class Assessment(NamedTuple):
    """A strategy profile's worth. The grids have a row for each node: the action leading to it."""

    frequencies: Floats
    evs: Floats
    """With the best play afterwards."""
    values: Doubles
    """What each seat makes from the root."""
    gains: Doubles
    """What a best response would add to that."""


class Game:
    """A tree, the ranges at its root, and the state of its solution. One thread at a time."""

    def __init__(self, nodes: Sequence[Node], ranges: Doubles) -> None:
        """`ranges` is `[seat, class]`: how often each class has come this far."""
        table = nodes[0].betting.table
        dealt = ranges * CLASS_SIZES
        if dealt.shape != (len(table.stacks), CLASSES) or not (dealt.sum(axis=1) > 0).all():
            raise ValueError("each seat needs a range")
        if max(len(node.actions) for node in nodes) > MOST_ACTIONS:
            raise ValueError(f"a node has at most {MOST_ACTIONS} actions")
        self._dealt = dealt / dealt.sum(axis=1, keepdims=True)
        self._live = nodes[0].betting.live
        sizes = [len(node.actions) for node in nodes if node.actions]
        self._sizes = np.array([1, *sizes])
        self._strategy = _rows(1 / self._sizes.repeat(self._sizes)[:, None])
        self._regrets, self._average, self._evs = _zeros(3, len(nodes))
        self._values = _zeros(len(table.stacks))
        records, endings, height = _flattened(nodes)
        ending_records, pays = _endings(endings)
        self._arrays = (records, ending_records, pays, *_cards(), _rows(self._dealt, 0))
        self._arrays += (self._strategy, self._regrets, self._average, self._evs, self._values)
        turns = tuple(map(table.turn_after_flop, range(len(table.stacks))))
        addresses = (array.ctypes.data for array in self._arrays)
        self._record = _Record(*addresses, len(table.stacks), pays.shape[2], height, turns)

    @property
    def iterations(self) -> int:
        return int(self._record.iterations)

    def iterate(self, count: int) -> None:
        self._run(Mode.LEARN, count)

    def average(self, trace: float) -> Floats:
        """The average strategy, without the frequencies below `trace`."""
        shares = self._normalised(self._average + np.float32(1e-30))
        return self._normalised(shares * (shares >= trace))[:, :CLASSES]

    def assess(self, frequencies: Floats) -> Assessment:
        profile = _rows(frequencies)
        self._record.strategy = profile.ctypes.data
        try:
            values, best = (self._run(mode, 1) for mode in (Mode.FOLLOW, Mode.EXPLOIT))
        finally:
            self._record.strategy = self._strategy.ctypes.data
        return Assessment(frequencies, self._evs[:, :CLASSES].copy(), values, best - values)

    def _normalised(self, weights: Floats) -> Floats:
        totals = np.add.reduceat(weights, self._sizes.cumsum() - self._sizes)
        return np.asarray(weights / totals.repeat(self._sizes, axis=0), np.float32)

    def _run(self, mode: Mode, passes: int) -> Doubles:
        if not _sweep(ctypes.byref(self._record), mode, passes):
            raise MemoryError
        values: Doubles = (self._values[:, :CLASSES] * self._dealt).sum(axis=1)
        return values


def _flattened(nodes: Sequence[Node]) -> tuple[np.ndarray, list[Betting], int]:
    """The nodes as sweep.c's records, the endings, and the height of the tree."""
    records, endings, depths = [], list[Betting](), [1] * len(nodes)
    for number, (betting, actions, first) in enumerate(nodes):
        live = sum(1 << seat for seat in betting.live)
        records.append(
            (betting.seat if actions else NOBODY, live, first, len(actions), len(endings))
        )
        depths[first : first + len(actions)] = [depths[number] + 1] * len(actions)
        if not actions:
            endings.append(betting)
    return np.array(records, np.int32), endings, max(depths)


def _endings(endings: Sequence[Betting]) -> tuple[np.ndarray, Floats]:
    """sweep.c's records of the endings, and their payoffs."""
    table, by_count = endings[0].table, defaultdict(list)
    for number, betting in enumerate(endings):
        by_count[len(betting.live)].append(number)
    records = np.zeros((len(endings), MOST_SEATS + 2), np.int32)
    pays = np.zeros((len(endings), len(table.stacks), max(by_count)), np.float32)
    for count, numbers in by_count.items():
        bets = np.array([endings[number].bets for number in numbers])
        seats = np.array([contenders(endings[number]) for number in numbers])
        pays[numbers, :, :count] = payoffs(table, bets, seats)
        behind = np.take_along_axis(table.limits - bets, seats, axis=1)
        shows_down = (behind.min(axis=1) <= 0) | (count == 1)
        effective = np.sort(behind, axis=1)[:, -min(count, 2)]
        depths = realisation.depth_of(effective / (bets.sum(axis=1) + sum(table.antes)))
        records[numbers, 0], records[numbers, 1 : count + 1] = count, seats
        records[numbers, -1] = np.where(shows_down, NOBODY, depths)
    return records, pays


@cache
def _cards() -> tuple[Floats, ...]:
    """sweep.c's `meets`, `wins`, `correlation` and `realisation`."""
    table = heads_up()
    meets = table.deals / table.deals.sum(axis=1, keepdims=True) * CLASS_SIZES.sum() / CLASS_SIZES
    matrices = meets.T, (meets * table.equities).T, _correlations(), realisation.tabulated()
    return tuple(map(_rows, matrices))


def _correlations() -> Doubles:
    """For each class, between beating one opponent and beating another on the same board."""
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
    correlations: Doubles = (both - one * one[:, None]) / (spread * spread[:, None])
    return np.asarray(correlations.mean(axis=(0, 1)))


def _zeros(*shape: int) -> Floats:
    """Rows of `WIDTH` floats, aligned as sweep.c expects."""
    size = int(np.prod(shape)) * WIDTH
    spare = np.zeros(size + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][:size].reshape(*shape, WIDTH)


def _rows(by_class: ArrayLike, padding: float | None = None) -> Floats:
    """Aligned rows. The spare columns copy the first class unless they are given a value."""
    values = np.asarray(by_class)
    rows = _zeros(*values.shape[:-1])
    rows[..., :CLASSES] = values
    rows[..., CLASSES:] = values[..., :1] if padding is None else padding
    return rows
