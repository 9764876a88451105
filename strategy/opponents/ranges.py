"""Reading a hand: what a player's actions say about their cards, and about who they are."""

import ctypes
from functools import cached_property

import numpy as np

from holdem.cards import COMBOS, Cards, card_set
from holdem.errors import UsageError
from holdem.hand import Street
from holdem.system.arrays import Doubles, Floats
from holdem.system.native import DOUBLE, FLOAT, INT, POINTER, UINT64, Kernel
from strategy.opponents.history import History
from strategy.opponents.model import Model
from strategy.opponents.read import Read

LEAST_EVIDENCE = 1e-300
"""For a showdown of cards that could not have been held."""
FIRST_STEP, HANDS_TO_HALVE_IT = 0.003, 1500
"""How far a hand moves a read at a rate of 1."""

_likelihoods = Kernel("range_likelihoods", None, POINTER, POINTER, INT, POINTER)
_adapt = Kernel("adapt_read", None, POINTER, POINTER, POINTER, INT, FLOAT, POINTER)


class _View(ctypes.Structure):
    _fields_ = (("history", POINTER), ("hands", POINTER * 4), ("seen", UINT64), ("floor", FLOAT))


class RangeReader:
    """For an observer who knows the board and the cards in `hidden`.

    `floor` is the share of every likelihood that is spread evenly, so that no action can rule a
    hand out.
    """

    def __init__(self, model: Model, history: History, floor: float, hidden: Cards = ()) -> None:
        self.history, self._model, self._floor, self._hidden = history, model, floor, hidden

    @cached_property
    def _hands(self) -> list[Floats]:
        hand = self.history.hand
        last = hand.actions[-1].street if hand.actions else Street.PREFLOP
        return [self._model.hands_on(hand.board_on(each)) for each in Street if each <= last]

    @cached_property
    def _view(self) -> _View:
        hands = tuple(each.ctypes.data for each in self._hands)
        seen = self.history.boards[-1] | card_set(self._hidden)
        return _View(self.history.address, hands, seen, self._floor)

    def likelihoods(self, seat: int, read: Read) -> Doubles:
        """For each of `COMBOS`, the chance of all that the seat did, or 0 if it is not possible."""
        self._check(seat, read)
        found = np.empty(len(COMBOS))
        _likelihoods(read.address, ctypes.byref(self._view), seat, found.ctypes.data)
        return found

    def range_of(self, seat: int, read: Read) -> Doubles:
        """Weights on `COMBOS` that sum to 1."""
        weights = self.likelihoods(seat, read)
        weights /= weights.sum()
        return weights

    def adapt(self, seat: int, read: Read, rate: float) -> float:
        """Move the read toward what the seat did and showed, and say how likely it had made that.

        The likelihood has a factor that is common to all reads.
        """
        self._check(seat, read)
        read.own_head()
        evidence, step = DOUBLE(), rate * FIRST_STEP / (1 + read.tally.hands / HANDS_TO_HALVE_IT)
        view = ctypes.byref(self._view)
        _adapt(read.address, self._model.metric, view, seat, step, ctypes.byref(evidence))
        return evidence.value + LEAST_EVIDENCE

    def _check(self, seat: int, read: Read) -> None:
        if read.model is not self._model:
            raise UsageError("that read belongs to another model")
        if not 0 <= seat < len(self.history.hand.seats):
            raise UsageError(f"hand {self.history.hand.id} has no seat {seat}")
