"""Which hand wins. A higher rank beats a lower one."""

import ctypes
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from holdem.cards import COMBOS, Card, card_set
from holdem.errors import UsageError
from holdem.rules import Ranking
from holdem.system.native import INT, POINTER, UINT64, Kernel

__all__ = ["Category", "Ranking", "category", "rank", "rank_combos"]

_rank_cards = Kernel("rank_cards", ctypes.c_uint32, UINT64, UINT64, INT)
_rank_combos = Kernel("rank_combos", None, UINT64, INT, POINTER)


CATEGORY_SHIFT = 26
"""A rank holds its `Category` above this many bits."""


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


def rank(cards: Sequence[Card], ranking: Ranking = Ranking.STANDARD) -> int:
    """The strength of the best five of up to seven cards. Under `PYPI`, the hole cards come first.

    >>> from holdem.cards import parse_cards
    >>> category(rank(parse_cards("Ah2c3d4s5hKdKs"))).name
    'STRAIGHT'
    """
    if len(cards) > 7:
        raise UsageError(f"a hand has at most 7 cards, not {len(cards)}")
    return int(_rank_cards(card_set(cards[:2]), card_set(cards), ranking))


def rank_combos(board: Sequence[Card], ranking: Ranking = Ranking.STANDARD) -> NDArray[np.uint32]:
    """The rank of each of `COMBOS` on a board, or 0 where it shares a card with the board."""
    if len(board) > 5:
        raise UsageError(f"a board has at most 5 cards, not {len(board)}")
    ranks = np.empty(len(COMBOS), np.uint32)
    _rank_combos(card_set(board), ranking, ranks.ctypes.data)
    return ranks


def category(hand_rank: int) -> Category:
    return Category(hand_rank >> CATEGORY_SHIFT)
