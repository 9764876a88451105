"""How strong two hole cards are on a board, from the tables of `scripts/make_strengths.py`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_NAMES, COMBOS, Card, card_set
from holdem.errors import UsageError
from holdem.system.native import FLOAT, INT, POINTER, UINT64, Kernel

STRENGTHS_FILE = Path(__file__).parent.with_name("data") / "strengths.npz"
LEVELS = 32
BUCKETS = len(CLASS_NAMES) + LEVELS * 3 * 3
PATTERNS = 3 * 8 * 64 * 13 * 32 * 9
# The patterns too rare to have been measured are nearly all straight flushes and quads.
UNMEASURED_STRENGTH = 235

_set_tables = Kernel("holding_tables", None, POINTER, POINTER)
_bucket_combos = Kernel("bucket_combos", None, UINT64, POINTER)
_bucket_strength = Kernel("bucket_strength", FLOAT, INT)
_equity = Kernel("equity_against_random", FLOAT, UINT64, UINT64, INT, INT, UINT64)
# Two threads may load at once, and C may be left pointing at either one's tables.
_lent: list[object] = []


@cache
def load_strengths() -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Hand the tables to C. Call this before any kernel that looks at a holding."""
    with np.load(STRENGTHS_FILE) as stored:
        patterns = np.full(PATTERNS, UNMEASURED_STRENGTH, np.uint8)
        patterns[np.cumsum(stored["pattern_steps"])] = stored["pattern_strengths"]
        preflop = np.ascontiguousarray(stored["preflop"], np.float32)
    _lent.append((patterns, preflop))
    _set_tables(patterns.ctypes.data, preflop.ctypes.data)
    return patterns, preflop


def preflop_equities() -> NDArray[np.float32]:
    """Each class's equity against 1 to 9 random hands, as `[class, opponents - 1]`."""
    return load_strengths()[1]


def board_set(board: Sequence[Card]) -> int:
    if len(board) not in (0, 3, 4, 5):
        raise UsageError(f"a board has 0, 3, 4 or 5 cards, not {len(board)}")
    return card_set(board)


def hole_set(hole: Sequence[Card], board: Sequence[Card]) -> int:
    if len(hole) != 2:
        raise UsageError(f"a hold'em hand has 2 hole cards, not {len(hole)}")
    if hole[0] in board or hole[1] in board:
        card_set((*hole, *board))  # which names the card
    return _checked_pair(*hole)


@cache
def _checked_pair(first: Card, second: Card) -> int:
    return card_set((first, second))


def bucket_combos(board: Sequence[Card]) -> NDArray[np.int16]:
    """The bucket (see holding.h) of each of `COMBOS`, or -1 where the board blocks it."""
    load_strengths()
    buckets = np.empty(len(COMBOS), np.int16)
    _bucket_combos(board_set(board), buckets.ctypes.data)
    return buckets


@cache
def bucket_strengths() -> NDArray[np.float32]:
    """Each bucket's equity against one random hand."""
    load_strengths()
    return np.array([_bucket_strength(bucket) for bucket in range(BUCKETS)], np.float32)


def equity_against_random(
    hole: Sequence[Card], board: Sequence[Card], opponents: int, trials: int, seed: int = 0
) -> float:
    if not 1 <= opponents <= 9 or not 1 <= trials <= 10**7:
        raise UsageError("equity needs 1 to 9 opponents and 1 to 10,000,000 trials")
    return float(_equity(hole_set(hole, board), board_set(board), opponents, trials, seed))
