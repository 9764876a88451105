"""Hold'em's cards for the abstract game: the turns and rivers to come, and the hands' ranks.

A sample of run-outs would misjudge draws. So the first deal also pays, hand against hand, the
exact equity less the sample's: only the later betting is estimated. With no run-outs at all, that
payment is the whole value.
"""

import ctypes
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from holdem.cards import COMBOS, Card, Cards
from holdem.ranking import Ranking, rank_combos
from holdem.system.arrays import Floats
from holdem.system.native import INT, POINTER, Kernel
from strategy.ranges import COMBO_CARDS, COMBO_SETS
from strategy.solver.hands import Hands, NextCard
from strategy.solver.layout import Indices

HOLE_CARDS = 4

_solver_margins = Kernel("solver_margins", None, POINTER)


class _Matchups(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("hero_ranks", "villain_ranks", "margins")),
        *((name, INT) for name in ("heroes", "villains", "boards")),
    )


class Runouts:
    """The boards that follow `board`. `counts` has, for each street dealt, its cards or None."""

    def __init__(self, board: Cards, counts: Sequence[int | None], ranking: Ranking) -> None:
        self.board, self._ranking = board, ranking
        self.deals: list[NextCard] = []
        self._boards = [board]
        self._exact = len(board) + len(counts) == 5
        for count in counts:
            unseen = 52 - len(self._boards[0])
            count = min(count or unseen, unseen)
            cards = [
                _spread(_deck(before), count, turn, len(self._boards))
                for turn, before in enumerate(self._boards)
            ]
            self.deals.append(NextCard(np.array(cards), unseen / count / (unseen - HOLE_CARDS)))
            self._boards = [
                (*before, card)
                for before, branches in zip(self._boards, cards, strict=True)
                for card in branches
            ]
            self._exact &= count == unseen

    def bytes_needed(self, oop_hands: int, ip_hands: int) -> int:
        """The memory of the ranks and the equities."""
        boards = len(self._boards)
        if not self._exact:
            boards += math.comb(52 - len(self.board), 5 - len(self.board))
        equities = 0 if self._exact else 4 * oop_hands * ip_hands
        return 4 * (boards * len(COMBOS) + equities)

    def hands(self, own: Indices, other: Indices) -> Hands:
        """A player's hands, given both players' as places in `COMBOS`."""
        equity = None if self._exact else self._equity(own, other)
        return Hands(COMBO_CARDS[own], self._ranks[:, own], equity)

    def both_hands(self, oop: Indices, ip: Indices) -> tuple[Hands, Hands]:
        first = self.hands(oop, ip)
        equity = None if first.equity is None else -first.equity.T
        return first, Hands(COMBO_CARDS[ip], self._ranks[:, ip], equity)

    @cached_property
    def _ranks(self) -> NDArray[np.uint32]:
        return _ranks_on(self._boards, self._ranking)

    @property
    def all_ranks(self) -> NDArray[np.uint32]:
        """[board][combo], for every way in which the board can be completed."""
        return _all_ranks((*self.board,), self._ranking)

    def _equity(self, own: Indices, other: Indices) -> Floats:
        equity = _margins(self.all_ranks, own, other)
        equity /= math.comb(52 - len(self.board) - HOLE_CARDS, 5 - len(self.board))
        if self.deals:
            chance = math.prod(deal.chance for deal in self.deals)
            equity -= chance * _margins(self._ranks, own, other)
        equity *= COMBO_SETS[own, None] & COMBO_SETS[other] == 0
        return equity


@lru_cache(maxsize=4)
def _all_ranks(board: Cards, ranking: Ranking) -> NDArray[np.uint32]:
    """Grading solves one board several times."""
    rests = combinations(_deck(board), 5 - len(board))
    return _ranks_on([board + rest for rest in rests], ranking)


def _ranks_on(boards: Sequence[Cards], ranking: Ranking) -> NDArray[np.uint32]:
    return np.array([rank_combos(board, ranking) for board in boards])


def _margins(ranks: NDArray[np.uint32], own: Indices, other: Indices) -> Floats:
    ours, theirs = (np.ascontiguousarray(ranks.T[hands]) for hands in (own, other))
    margins = np.empty((len(own), len(other)), np.float32)
    arrays = (array.ctypes.data for array in (ours, theirs, margins))
    _solver_margins(ctypes.byref(_Matchups(*arrays, len(own), len(other), len(ranks))))
    return margins


def _deck(board: Cards) -> list[Card]:
    return [card for card in range(52) if card not in board]


def _spread(deck: list[Card], count: int, turn: int, turns: int) -> list[Card]:
    """`count` cards evenly spaced in rank, with the suits in rotation.

    Each of `turns` boards starts at another rank and suit, so together they cover the deck.
    """
    if count == len(deck):
        return deck
    offset = (0.5 + turn * (math.sqrt(5) - 1) / 2) % 1 if turns > 1 else 0.5
    left, picked = list(deck), []
    for pick in range(count):
        rank, suit = deck[int((pick + offset) * len(deck) / count)] // 4, (pick + turn) % 4
        _, card = min((abs(card // 4 - rank) + 1.5 * (card % 4 != suit), card) for card in left)
        left.remove(card)
        picked.append(card)
    return sorted(picked)
