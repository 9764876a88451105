"""Playing moves out to the end of the hand, on cards dealt from the opponents' ranges."""

import ctypes
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.betting import MAX_SEATS, Betting
from holdem.cards import COMBOS, Cards
from holdem.errors import UsageError
from holdem.hand import Kind, Street
from holdem.ranking import rank, rank_combos
from holdem.rules import Move, Offer
from holdem.system.arrays import Doubles
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.opponents.network import CHOICES
from strategy.opponents.ranges import RangeReader
from strategy.ranges import COMBO_CLASSES
from strategy.search.tree import Tree
from strategy.strength.holding import hole_set, preflop_equities

MOST_MOVES = 32
MOST_DEALS = 10**6

_RANGES = np.dtype([("order", "i4", len(COMBOS)), ("totals", "f4", (MAX_SEATS, len(COMBOS)))])
_KINDS = tuple(Kind)

_moves = Kernel("search_moves", INT, POINTER, POINTER, POINTER)
_chances = Kernel("search_chances", None, POINTER, POINTER, UINT64, POINTER)
_ahead = Kernel("search_ahead", None, POINTER, POINTER, UINT64, UINT64, POINTER, INT, POINTER)
_risks = Kernel("search_risks", None, POINTER, POINTER, UINT64, UINT64, POINTER, INT, POINTER)
_plant = Kernel("search_plant", None, POINTER, POINTER, POINTER, INT, POINTER)
_rollouts = Kernel("search_rollouts", None, POINTER, POINTER, INT, INT, UINT64, POINTER, POINTER)


class _Search(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("tree", "now", "ranges")),
        ("hole", UINT64),
        ("boards", UINT64 * 4),
    )


@lru_cache(maxsize=4)
def _weakest_first(board: Cards) -> NDArray[np.intp]:
    """Dealing evenly along this order takes out much of the luck of the opponents' cards."""
    strengths = rank_combos(board) if board else preflop_equities()[COMBO_CLASSES, 0]
    return np.argsort(strengths, kind="stable")


class Rollouts:
    """One decision, for the hero that `tree` has seated. It has the tree until the next one.

    `offer` is the engine's own, where that is not the contest's.
    """

    def __init__(
        self,
        tree: Tree,
        reader: RangeReader,
        betting: Betting,
        hole: Cards,
        offer: Offer | None = None,
    ) -> None:
        hand = reader.history.hand
        if (
            betting.to_act != tree.hero
            or betting.live.bit_count() < 2
            or betting.live & ~tree.seated
        ):
            raise UsageError(f"hand {hand.id}: seat {tree.hero} has no decision to make")
        self.tree, self.reader, self.betting = tree, reader, betting.copy()
        self.offer = offer or betting.offer
        cards = hole_set(hole, hand.board), reader.history.boards
        self._search = _Search(tree.address, ctypes.addressof(self.betting), None, *cards)
        self._roots: dict[Move, int] = {}
        self._ticket = tree.lend()
        tree.read(reader.history, betting)

    @cached_property
    def usual_moves(self) -> dict[int, Move]:
        """The move that stands for each open choice."""
        self.tree.check(self._ticket)
        moves = np.empty((CHOICES, 2), np.int32)
        is_open = _moves(self._search.tree, self._search.now, moves.ctypes.data)
        return {
            choice: self.offer.nearest(Move(_KINDS[kind], amount))
            for choice, (kind, amount) in enumerate(moves.tolist())
            if is_open >> choice & 1
        }

    def chances(self) -> dict[Move, float]:
        """The policy's probability of each usual move, before the flop."""
        if self.betting.street:
            raise UsageError("the rollout policy plays only before the flop")
        self._start_afresh()
        search, by_choice = self._search, np.empty(CHOICES, np.float32)
        _chances(search.tree, search.now, search.hole, by_choice.ctypes.data)
        chances: dict[Move, float] = {}
        for choice, move in self.usual_moves.items():
            chances[move] = max(chances.get(move, 0), float(by_choice[choice]))
        return chances

    def look_ahead(self, moves: Sequence[Move]) -> dict[Move, float]:
        """Each move's gain over folding, as the lookahead has it for the hero's tier."""
        gains = self._for_each(moves, _ahead, np.empty(len(moves)))
        return dict(zip(moves, gains.tolist(), strict=True))

    def risks(self, moves: Sequence[Move]) -> tuple[list[float], list[float]]:
        """The chips that each move risks, and its margin, which margin.h explains."""
        risks, margins = self._for_each(moves, _risks, np.empty((len(moves), 2))).T
        return risks.tolist(), (margins * self.can_lose).tolist()

    def _for_each(self, moves: Sequence[Move], kernel: Kernel, found: Doubles) -> Doubles:
        self._start_afresh()
        search, packed = self._search, self._packed(moves)
        cards = search.hole, search.boards[-1]
        kernel(search.tree, search.now, *cards, packed.ctypes.data, len(moves), found.ctypes.data)
        return found

    def _start_afresh(self) -> None:
        self.tree.check(self._ticket)
        self._roots = {}

    @cached_property
    def can_lose(self) -> bool:
        """Only the nuts on the river cannot."""
        hand, ranking = self.reader.history.hand, self.tree.ranking
        if len(hand.board) < Street.RIVER.board_size:
            return True
        ours = rank(hand.seats[self.tree.hero].hole + hand.board, ranking)
        return bool(rank_combos(hand.board, ranking).max() > ours)

    def hold(self, hole: Cards) -> None:
        """Play on with other cards. The tree knows none of them, so its plans are kept."""
        self._search.hole = hole_set(hole, self.reader.history.hand.board)

    def range_of(self, seat: int) -> Doubles:
        """A live opponent's weight on each of `COMBOS`, summing to 1."""
        return self.reader.range_of(seat, self.tree.reads[seat])

    @cached_property
    def _ranges(self) -> NDArray[Any]:
        ranges = np.empty((), _RANGES)
        ranges["order"] = order = _weakest_first(self.reader.history.hand.board)
        for seat in self.betting.live_seats:
            if seat != self.tree.hero:
                ranges["totals"][seat] = self.range_of(seat)[order].cumsum()
        return ranges

    def play(
        self, moves: Sequence[Move], deals: int, seed: int
    ) -> tuple[Doubles, NDArray[np.int32]]:
        """The gain over folding, in chips, as `[deal, move]`, and how often each move won at once.

        Every move meets the same deals, so the differences are far surer than the values.
        """
        roots = self._prepare(moves, deals)
        gains, wins = np.empty((deals, len(moves))), np.zeros(len(moves), np.int32)
        out = gains.ctypes.data, wins.ctypes.data
        _rollouts(ctypes.byref(self._search), roots, len(moves), deals, seed, *out)
        return gains, wins

    def _prepare(self, moves: Sequence[Move], deals: int) -> "ctypes.Array[ctypes.c_void_p]":
        """Make the ranges ready, and give the root of each move's tree."""
        if not (0 < len(moves) <= MOST_MOVES and 0 < deals <= MOST_DEALS):
            raise UsageError(f"a search takes 1 to {MOST_MOVES} moves and {MOST_DEALS:,} deals")
        self.tree.check(self._ticket)
        if any(move not in self._roots for move in moves):
            self._plant(moves)
        self._search.ranges = self._ranges.ctypes.data
        return (POINTER * len(moves))(*(self._roots[move] for move in moves))

    def _plant(self, moves: Sequence[Move]) -> None:
        packed, roots = self._packed(moves), (POINTER * len(moves))()
        _plant(self._search.tree, self._search.now, packed.ctypes.data, len(moves), roots)
        self._roots = dict(zip(moves, roots, strict=True))

    def _packed(self, moves: Sequence[Move]) -> NDArray[np.int32]:
        for move in moves:
            if not self.offer.allows(move):
                raise UsageError(f"{move.kind.name.lower()} {move.amount} is not in {self.offer}")
        return np.array(moves, np.int32)
