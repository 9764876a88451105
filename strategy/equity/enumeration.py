"""Exact equity, from every deal on every board.

Boards that differ only by suits which nothing tells apart are played once. Each hand is ranked
once a board, and the widest range is summed rather than walked.
"""

import ctypes
from functools import cache, lru_cache
from itertools import combinations
from math import ceil, comb, prod

import numpy as np
from numpy.typing import NDArray

from holdem.cards import COMBOS, card_set, combo_index
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.equity.matchup import Equities, Matchup
from strategy.equity.sampling import BLOCK, Sampler

LANES = 32
# The work of ranking a hand, and of walking a deal, when summing one hand is 1.
_RANKING_WORK, _WALKING_WORK = 12, 20
# One call does no more than this, so that Ctrl-C gets through.
_WORK_A_CALL = 10**8

_enumerate = Kernel("enumerate_showdowns", None, POINTER)
_list_boards = Kernel("list_boards", INT, UINT64, UINT64, INT, POINTER, POINTER, POINTER)


class _Enumeration(ctypes.Structure):
    _fields_ = (
        *((name, INT) for name in ("players", "ranking", "board_count")),
        *((name, POINTER) for name in ("boards", "board_weights", "weights", "ranks")),
        *((name, POINTER) for name in ("shares", "ties")),
    )


class Enumerator:
    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        self._families = _suit_families(matchup)
        *walked, summed = matchup.sizes
        self._row_work = prod(walked) * (summed + _WALKING_WORK)
        self._row_work += _RANKING_WORK * sum(matchup.sizes)

    @property
    def work(self) -> int:
        """An estimate, in steps of a nanosecond or two."""
        matchup = self._matchup
        boards = comb(52 - matchup.taken.bit_count(), 5 - matchup.board.bit_count())
        alike = prod(self._families[: suit + 1].count(self._families[suit]) for suit in range(4))
        return ceil(boards / alike / LANES) * self._row_work

    def equities(self) -> Equities:
        matchup = self._matchup
        boards, board_weights = _boards(matchup.board, matchup.taken, self._families)
        shares, ties = np.zeros((2, matchup.players))
        ranks = np.empty((len(COMBOS), LANES), np.int32)
        step = LANES * max(_WORK_A_CALL // self._row_work, 1)
        for weights in self._parts():
            for start in range(0, len(boards), step):
                arrays = (boards[start:], board_weights[start:], weights, ranks, shares, ties)
                count = min(step, len(boards) - start)
                addresses = (array.ctypes.data for array in arrays)
                job = _Enumeration(matchup.players, matchup.ranking, count, *addresses)
                _enumerate(ctypes.byref(job))
        if not (total := shares.sum()):
            Sampler(matchup, 0).showdowns(64 * BLOCK)  # raises, naming the range that does not fit
        return matchup.result((shares / total, ties / total, np.zeros(matchup.players)), trials=0)

    def _parts(self) -> list[NDArray[np.float32]]:
        """The ranges, with one of them shared out so that a row of boards fits in a call."""
        weights = self._matchup.weights
        held = np.flatnonzero(weights[-2])
        parts = []
        for combos in np.array_split(held, min(ceil(self._row_work / _WORK_A_CALL), len(held))):
            parts.append(part := weights.copy())
            part[-2] = 0
            part[-2, combos] = weights[-2, combos]
        return parts


@cache
def _swapped_combos(first: int, second: int) -> NDArray[np.intp]:
    """Where each of `COMBOS` goes when two suits change places."""
    swapped = [card ^ first ^ second if card % 4 in (first, second) else card for card in range(52)]
    return np.array([combo_index(swapped[high], swapped[low]) for high, low in COMBOS])


def _suit_families(matchup: Matchup) -> tuple[int, ...]:
    """For each suit, the first one that it could change places with unnoticed."""
    families = list(range(4))
    for first, second in combinations(range(4), 2):
        differences = (
            (cards >> 16 * first ^ cards >> 16 * second) & 0xFFFF
            for cards in (matchup.board, matchup.taken)
        )
        if not any(differences) and np.array_equal(
            matchup.weights, matchup.weights[:, _swapped_combos(first, second)]
        ):
            families[second] = families[first]
    return tuple(families)


@lru_cache(maxsize=1)
def _boards(
    board: int, taken: int, families: tuple[int, ...]
) -> tuple[NDArray[np.uint64], NDArray[np.float32]]:
    """The full boards and how many each stands for, padded to whole rows with weight 0."""
    deck, missing = card_set(range(52)) ^ taken, 5 - board.bit_count()
    room = comb(deck.bit_count(), missing) + LANES
    boards, weights = np.zeros(room, np.uint64), np.zeros(room, np.float32)
    suits = (INT * 4)(*families)
    count = _list_boards(board, deck, missing, suits, boards.ctypes.data, weights.ctypes.data)
    padded = ceil(count / LANES) * LANES
    return boards[:padded], weights[:padded]
