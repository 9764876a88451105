"""Decisions as rows of numbers. features.h says what each column means."""

import ctypes
from functools import cache

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting, pack_actions
from holdem.cards import Cards, card_set
from holdem.errors import UsageError
from holdem.hand import Hand
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.strength.holding import board_set, hole_set, load_strengths

_describe_decision = Kernel(
    "describe_decision", None, POINTER, UINT64, UINT64, INT, UINT64, POINTER
)
_describe_hand = Kernel(
    "describe_hand", INT, POINTER, POINTER, INT, POINTER, POINTER, INT, UINT64, POINTER, POINTER
)


@cache
def feature_names() -> tuple[str, ...]:
    """Every column: the public ones, then those that depend on the cards."""
    return tuple(Kernel("feature_names", ctypes.c_char_p)().decode().split())


def street_boards(hand: Hand) -> "ctypes.Array[ctypes.c_uint64]":
    """The board on each street, as C's `CardSet[4]`."""
    board = hand.board
    river = board_set(board)
    flop = card_set(board[:3])
    return (UINT64 * 4)(0, flop, flop | card_set(board[3:4]), river)


def describe_decision(betting: Betting, hole: Cards, board: Cards) -> NDArray[np.float32]:
    """The row of the seat to act, with `equity` read from a table."""
    load_strengths()
    if not 0 <= betting.to_act < betting.seats:
        raise UsageError("the betting is over")
    row, cards = (
        np.empty(len(feature_names()), np.float32),
        (hole_set(hole, board), board_set(board)),
    )
    _describe_decision(ctypes.byref(betting), *cards, 0, 0, row.ctypes.data)
    return row


def describe_hand(
    hand: Hand, game: Betting, trials: int = 0, seed: int = 0
) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Describe each decision of a working bot or player whose hole cards are known.

    Returns the features, and for each row `(index in hand.actions, call, min_raise, max_raise)`.
    `game` is moved on through the hand; `trials` is the sample size of the `equity` column.
    """
    load_strengths()
    if not 0 <= trials <= 10**7:
        raise UsageError(f"{trials} is not a number of equity trials")
    holes = [
        hole_set(seat.hole, hand.board) if len(seat.hole) == 2 and not seat.failed else 0
        for seat in hand.seats
    ]
    actions = pack_actions(hand.actions, game.start(hand).seats)
    features = np.empty((len(hand.actions), len(feature_names())), np.float32)
    choices = np.empty((len(hand.actions), 4), np.int32)
    count = _describe_hand(
        *(ctypes.byref(game), actions.buffer_info()[0], len(hand.actions)),
        *((UINT64 * len(holes))(*holes), street_boards(hand), trials, seed),
        *(features.ctypes.data, choices.ctypes.data),
    )
    return features[:count], choices[:count]
