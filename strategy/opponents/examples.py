"""Played decisions as the action model sees them, for fitting and scoring."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.opponents.history import History
from strategy.opponents.network import (
    CHOICES,
    NEVER,
    ROWS_A_HAND,
    SITUATION_INPUTS,
    Array,
    Choice,
)
from strategy.opponents.tally import NEARBY_INPUTS, SUMMARY_INPUTS, ActionTally, seated
from strategy.strength.holding import hole_set

MODEL_INPUTS = SITUATION_INPUTS + NEARBY_INPUTS

EXAMPLE = np.dtype(
    [
        ("summary", np.float32, SUMMARY_INPUTS),
        ("inputs", np.float32, MODEL_INPUTS),
        ("rows", np.int32, ROWS_A_HAND),
        *((name, np.int32) for name in ("seat", "choice", "can_raise", "unraised")),
        ("pot", np.float32),
    ]
)
Examples = NDArray[Any]
"""An array of `EXAMPLE`, which examples.c describes."""

_NO_RAISES = np.where(np.arange(CHOICES) > Choice.CALL, NEVER, 0).astype(np.float32)

_examples_of_hand = Kernel("examples_of_hand", INT, POINTER, POINTER, POINTER, POINTER)


def examples_of(tallies: Mapping[int, ActionTally], history: History) -> Examples:
    """The decisions of these seats, where their cards are known. Count the hand only afterwards."""
    hand = history.hand
    holes = (UINT64 * len(hand.seats))()
    for seat in tallies:
        if len(hole := hand.seats[seat].hole) == 2:
            holes[seat] = hole_set(hole, hand.board)
    examples = np.empty(len(hand.actions), EXAMPLE)
    addresses = seated(tallies, history)
    return examples[: _examples_of_hand(addresses, history.address, holes, examples.ctypes.data)]


def joined(parts: list[Examples]) -> Examples:
    """As `np.concatenate`, which is slow to match up the fields of many small arrays."""
    return np.frombuffer(bytearray().join(part.data for part in parts), EXAMPLE)


def closed(can_raise: Array) -> Array:
    """Offsets to the logits, which rule out a raise where raising is closed."""
    return (can_raise == 0)[:, None] * _NO_RAISES
