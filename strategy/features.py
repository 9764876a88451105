"""Decisions as rows of numbers. features.h says what each column means."""

import ctypes
from functools import cache

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting, pack_actions
from holdem.errors import UsageError
from holdem.hand import Hand, Street
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.strength.holding import board_set, hole_set, load_strengths

SITUATION_SIZE = 32

_describe_hand = Kernel(
    "describe_hand", INT, POINTER, POINTER, INT, POINTER, POINTER, INT, UINT64, POINTER, POINTER
)


@cache
def feature_names() -> tuple[str, ...]:
    """Every column. The first `SITUATION_SIZE` are public; the rest depend on the cards."""
    return tuple(Kernel("feature_names", ctypes.c_char_p)().decode().split())


def street_boards(hand: Hand) -> "ctypes.Array[ctypes.c_uint64]":
    """The board on each street, as C's `CardSet[4]`."""
    return (UINT64 * 4)(*(board_set(hand.board_on(street)) for street in Street))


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
