"""CFR over the 169 classes, for any number of players. The passes over the tree are in sweep.c.

All players update at once, by predictive regret matching (Farina, Kroer and Sandholm, arXiv
2007.14358), and iteration t has the weight t^3 in the average. A regret is weighted by the square
root of the opponents' reach, not the reach itself: otherwise the first iterations, in which
re-raised pots are common, would outweigh hundreds of later ones there. Rare decisions are visited
less often. A player's own cards change what each opponent may hold, but the opponents' cards are
taken not to block each other.

Two hands that are all-in have their exact equity. The chance of beating several is built from
the chances of beating each, and from how much those go together for the class. A hand that sees
a flop has its equity moved as realisation.py says. Estimated shares are scaled to make one pot.
"""

import ctypes
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Doubles, Floats
from holdem.system.native import INT, POINTER, Kernel
from strategy.preflop import realisation
from strategy.preflop.classes import CLASSES, Classes, rows, zeros
from strategy.preflop.payoffs import contenders, payoffs
from strategy.preflop.table import FOLD, MOST_SEATS, NOBODY, Betting
from strategy.preflop.tree import Node

MOST_ACTIONS = 6
DEEP = 100
FIRST_SHARE, FIRST_TIGHTENING = 0.2, 0.45
"""At first this share of hands would pay a pot to play on, times the second for each raise."""
FIRST_REGRET = 0.28
"""Times the geometric mean of the pot and the stack. It makes the first steps small."""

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
        *((name, POINTER) for name in ("strategy", "regrets", "average", "evs", "memories")),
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

    def __init__(self, nodes: Sequence[Node], ranges: Doubles, classes: Classes) -> None:
        """`ranges` is `[seat, class]`: how often each class has come this far."""
        table = nodes[0].betting.table
        dealt = ranges * classes.sizes
        if dealt.shape != (len(table.stacks), CLASSES) or not (dealt.sum(axis=1) > 0).all():
            raise ValueError("each seat needs a range")
        if max(len(node.actions) for node in nodes) > MOST_ACTIONS:
            raise ValueError(f"a node has at most {MOST_ACTIONS} actions")
        self._dealt = dealt / dealt.sum(axis=1, keepdims=True)
        self._live = nodes[0].betting.live
        decisions = sorted((node for node in nodes if node.actions), key=attrgetter("first_child"))
        sizes = [len(node.actions) for node in decisions]
        self._sizes = np.array([1, *sizes])
        self._strategy, self._regrets, self._average, self._evs = zeros(4, len(nodes))
        weights, regrets = _first_strategy(decisions, classes)
        self._strategy[:] = self._normalised(weights)
        self._regrets[:] = self._strategy * regrets
        self._memories = zeros(len(sizes), MOST_SEATS + 2)
        records, endings, height = _flattened(nodes)
        ending_records, pays = _endings(endings)
        self._arrays = (records, ending_records, pays, *classes.arrays, rows(self._dealt, 0))
        self._arrays += (self._strategy, self._regrets, self._average, self._evs, self._memories)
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
        profile = rows(frequencies)
        self._record.strategy = profile.ctypes.data
        try:
            values, best = (self._run(mode, 1) for mode in (Mode.FOLLOW, Mode.EXPLOIT))
        finally:
            self._record.strategy = self._strategy.ctypes.data
        return Assessment(frequencies, self._evs[:, :CLASSES].copy(), values, best - values)

    def _normalised(self, weights: Floats) -> Floats:
        firsts = self._sizes.cumsum() - self._sizes
        totals = weights[firsts]
        for place in range(1, self._sizes.max()):
            has_it = np.flatnonzero(self._sizes > place)
            totals[has_it] += weights[firsts[has_it] + place]
        return np.asarray(weights / totals.repeat(self._sizes, axis=0), np.float32)

    def _run(self, mode: Mode, passes: int) -> Doubles:
        if not _sweep(ctypes.byref(self._record), mode, passes):
            raise MemoryError
        root, seats = self._memories[0], len(self._dealt)
        values = (root[:seats, :CLASSES] * self._dealt).sum(axis=1)
        is_live = [seat in self._live for seat in range(seats)]
        return np.asarray(np.where(is_live, values, root[MOST_SEATS, :seats]), np.float64)


def _flattened(nodes: Sequence[Node]) -> tuple[NDArray[np.int32], list[Betting], int]:
    """The nodes as sweep.c's records, the endings, and the height of the tree."""
    records, endings, depths = [], list[Betting](), [1] * len(nodes)
    for number, (betting, actions, first) in enumerate(nodes):
        live = sum(1 << seat for seat in betting.live)
        place = number - len(endings) if actions else len(endings)
        records.append((betting.seat if actions else NOBODY, live, first, len(actions), place))
        depths[first : first + len(actions)] = [depths[number] + 1] * len(actions)
        if not actions:
            endings.append(betting)
    return np.array(records, np.int32), endings, max(depths)


def _endings(endings: Sequence[Betting]) -> tuple[NDArray[np.int32], Floats]:
    """sweep.c's records of the endings, and their payoffs."""
    table, by_count = endings[0].table, defaultdict(list)
    for number, betting in enumerate(endings):
        by_count[len(betting.live)].append(number)
    records = np.zeros((len(endings), MOST_SEATS + 3), np.int32)
    records[:, -2] = [betting.aggressor for betting in endings]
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


def _first_strategy(decisions: Sequence[Node], classes: Classes) -> tuple[Floats, Floats]:
    """Weights for a rough strategy to start from, and the regrets that are to back each row."""
    shares, regrets, root = [1.0], [0.0], decisions[0].betting
    stack = min(root.effective_stack - root.bets[root.seat], DEEP)
    for betting, actions, _ in decisions:
        pot, bet = betting.pot, betting.bets[betting.seat]
        offered = FIRST_SHARE * pot * FIRST_TIGHTENING**betting.raises
        paid = ((action.amount or betting.top) - bet for action in actions if action != FOLD)
        shares += [0.0] * (FOLD in actions) + [offered / max(each, offered) for each in paid]
        regrets += [FIRST_REGRET * (pot * stack) ** 0.5] * len(actions)
    distinct, which = np.unique(shares, return_inverse=True)
    playing = distinct[:, None] ** 4
    weights = 3 * playing / (playing + classes.percentiles**4) + (playing == 0)
    return rows(weights)[which], np.array(regrets, np.float32)[:, None]
