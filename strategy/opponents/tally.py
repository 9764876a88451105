"""The counts that are kept of one player. tally.h says what they are."""

import ctypes
from collections.abc import Mapping

import numpy as np

from holdem.betting import MAX_SEATS
from holdem.errors import UsageError
from holdem.system.arrays import Floats
from holdem.system.native import POINTER, Kernel
from strategy.opponents.history import History

TALLY_SIZE = 9 * 8 * 10 * 3 + 14 * 8 + 4 * 6 + 2
NEARBY_INPUTS, SUMMARY_INPUTS = 48, 352
NEARBY_UNIT, WHOLE_SPOT_CELL, HERO_CELL = 0.2, 0, 11
"""The scale of the nearby inputs' logarithms, and two places among their 16 cells."""

_tally_hand = Kernel("tally_hand", None, POINTER, POINTER)


class ActionTally:
    def __init__(self, counts: Floats | None = None) -> None:
        self.counts = np.zeros(TALLY_SIZE, np.float32) if counts is None else counts.astype("f4")
        if (
            self.counts.shape != (TALLY_SIZE,)
            or not 0 <= self.counts.min() <= self.counts.max() < 1e9
        ):
            raise UsageError(f"a tally is {TALLY_SIZE} counts")
        self.address: int = self.counts.ctypes.data

    def __reduce__(self) -> tuple[type["ActionTally"], tuple[Floats]]:
        return ActionTally, (self.counts,)

    @property
    def hands(self) -> int:
        return int(self.counts[-1])

    def copy(self) -> "ActionTally":
        return ActionTally(self.counts)


def seated(tallies: Mapping[int, ActionTally], history: History) -> "ctypes.Array[ctypes.c_void_p]":
    """Tallies by seat, as C wants them. A failed bot's folds are not its own, so it has none."""
    addresses, seats = (POINTER * MAX_SEATS)(), history.hand.seats
    for seat, tally in tallies.items():
        if not seats[seat].failed:
            addresses[seat] = tally.address
    return addresses


def count_hand(tallies: Mapping[int, ActionTally], history: History) -> None:
    """Add a finished hand to the tally of each of these seats."""
    _tally_hand(seated(tallies, history), history.address)
