"""Playing moves out to the end of the hand, on cards dealt from the opponents' ranges."""

import ctypes
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.cards import COMBOS, Cards
from holdem.errors import UsageError
from holdem.hand import Kind
from holdem.rules import Move
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.features import street_boards
from strategy.opponents.network import CHOICES, LANES, Floats
from strategy.opponents.reading import Story
from strategy.search.tree import Tree
from strategy.strength.holding import board_set, hole_set

MOST_MOVES = 32
MOST_DEALS = 10**6

_read_ranges = Kernel("search_read_ranges", None, POINTER, POINTER, POINTER, UINT64, POINTER)
_instinct = Kernel("search_instinct", None, POINTER, POINTER, UINT64, UINT64, POINTER, POINTER)
_plant = Kernel("search_plant", None, POINTER, POINTER, POINTER, INT, POINTER)
_rollouts = Kernel(
    "search_rollouts",
    None,
    *(POINTER, POINTER, POINTER, UINT64, POINTER, POINTER, INT, INT, UINT64, POINTER, POINTER),
)


class Rollouts:
    """One decision, for the hero that `tree` has seated. It has the tree until the next one."""

    def __init__(self, tree: Tree, story: Story, betting: Betting, hole: Cards) -> None:
        if betting.to_act != tree.hero or len(betting.live_seats) < 2:
            raise UsageError(f"hand {story.hand.id}: seat {tree.hero} has no decision to make")
        self.betting = betting.copy()
        self.tree, self._story = tree, story
        self._board, self._boards = board_set(story.hand.board), street_boards(story.hand)
        self._hole = hole_set(hole, story.hand.board)
        self._now = ctypes.addressof(self.betting)
        self._totals: Floats | None = None
        self._roots: dict[Move, int] = {}
        self._ticket = tree.lend()

    def instinct(self) -> dict[Move, float]:
        """The moves worth thinking about, each with the instinct's odds beside its favourite's."""
        self.tree.check(self._ticket)
        moves, odds = np.empty((CHOICES, 2), np.int32), np.empty(CHOICES, np.float32)
        out = moves.ctypes.data, odds.ctypes.data
        _instinct(self.tree.address, self._now, self._hole, self._board, *out)
        self._roots = {}
        liked: dict[Move, float] = {}
        for (kind, amount), each in zip(moves.tolist(), odds.tolist(), strict=True):
            move = Move(Kind(kind), amount)
            if each > liked.get(move, 0):
                liked[move] = each
        return liked

    def range_of(self, seat: int) -> Floats:
        """A live opponent's weight on each of `COMBOS`, summing to 1."""
        totals = self._ranges()[seat].sum(axis=1)
        weights: Floats = np.diff(totals, prepend=np.float32(0)).clip(0) / totals[-1]
        return weights

    def _ranges(self) -> Floats:
        if self._totals is None:
            self.tree.check(self._ticket)
            self._totals = np.empty((self.betting.seats, len(COMBOS), LANES), np.float32)
            seen, totals = self._hole | self._board, self._totals.ctypes.data
            _read_ranges(self.tree.address, self._story.address, self._now, seen, totals)
        return self._totals

    def play(
        self, moves: Sequence[Move], deals: int, seed: int
    ) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
        """The gain over folding, in chips, as `[deal, move]`, and how often each move won at once.

        Every move meets the same deals, so the differences are far surer than the values.
        """
        if not (0 < len(moves) <= MOST_MOVES and 0 < deals <= MOST_DEALS):
            raise UsageError(f"a search takes 1 to {MOST_MOVES} moves and {MOST_DEALS:,} deals")
        self.tree.check(self._ticket)
        if any(move not in self._roots for move in moves):
            self._plant(moves)
        roots = (POINTER * len(moves))(*(self._roots[move] for move in moves))
        gains, wins = np.empty((deals, len(moves))), np.zeros(len(moves), np.int32)
        _rollouts(
            *(self.tree.address, self._now, self._ranges().ctypes.data, self._hole, self._boards),
            *(roots, len(moves), deals, seed, gains.ctypes.data, wins.ctypes.data),
        )
        return gains, wins

    def _plant(self, moves: Sequence[Move]) -> None:
        offer = self.betting.offer
        for move in moves:
            if not offer.allows(move):
                raise UsageError(f"{move.kind.name.lower()} {move.amount} is not in {offer}")
        packed, roots = np.array(moves, np.int32), (POINTER * len(moves))()
        _plant(self.tree.address, self._now, packed.ctypes.data, len(moves), roots)
        self._roots = dict(zip(moves, roots, strict=True))
