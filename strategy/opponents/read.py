"""A read: one opponent as the action model plays them, which sharpens with every hand."""

import ctypes
from collections.abc import Mapping
from typing import Self

import numpy as np

from holdem.betting import MAX_SEATS
from holdem.hand import Hand
from holdem.system.arrays import Floats
from holdem.system.native import FLOAT, INT, POINTER, Kernel
from strategy.opponents.model import OWN_LAYERS, Model, Profile
from strategy.opponents.network import BIASES, Network, aligned
from strategy.opponents.tally import ActionTally
from strategy.opponents.traits import FAILED_TRAITS, TRAITS

GROWTH_BETWEEN_MEASURES, MOST_HANDS_BETWEEN_MEASURES = 0.08, 8
"""Traits take ten times as long as the rest, and change ever less as the tally grows."""

_embed = Kernel("read_embed", None, POINTER, POINTER)


class _Struct(ctypes.Structure):
    _fields_ = (
        *Network._fields_,
        ("tally", POINTER),
        ("own_biases", FLOAT * BIASES),
        ("traits", FLOAT * len(TRAITS)),
        ("raises_least", INT),
    )


class Read:
    def __init__(self, model: Model, profile: Profile | None = None) -> None:
        """Of a stranger, or of the player whose profile this is."""
        self.model = model
        self._struct = struct = _Struct.from_buffer_copy(
            bytes(model.network).ljust(ctypes.sizeof(_Struct), b"\0")
        )
        self._address = ctypes.addressof(struct)
        struct.biases = self._address + _Struct.own_biases.offset
        self._traits = np.frombuffer(struct.traits, np.float32)
        self._embedded_at, self._measure_at, self._owns_head = -1, 0.0, False
        self._seen_by: dict[Model, Read] = {}
        tally, changes, _ = profile or Profile(ActionTally(), {})
        own = {name: aligned(model.weights[name] + change) for name, change in changes.items()}
        self._take(tally.copy(), model.weights | own)

    def _take(self, tally: ActionTally, weights: dict[str, Floats]) -> None:
        self.tally, self.weights, self._struct.tally = tally, weights, tally.address
        for name in OWN_LAYERS:
            setattr(self._struct, name, weights[name].ctypes.data)

    def copy(self) -> Self:
        twin = type(self)(self.model)
        twin._take(self.tally.copy(), self.weights)
        if self._owns_head:
            twin.own_head()
        return twin

    def seen_by(self, model: Model) -> "Read":
        """The same player as another member of the ensemble plays them. It shares this tally."""
        if model is self.model:
            return self
        if model not in self._seen_by:
            self._seen_by[model] = read = Read(model)
            read._take(self.tally, model.weights)
        return self._seen_by[model]

    def own_head(self) -> None:
        """Stop sharing the last layer with the model or another read, so that it may change."""
        if not self._owns_head:
            self._take(self.tally, self.weights | {"head": aligned(self.weights["head"])})
            self._owns_head = True

    @property
    def address(self) -> int:
        """Its `Read *` in C, brought up to date with the tally."""
        if (hands := self.tally.hands) != self._embedded_at:
            _embed(self.model.encoder, self._address)
            self._embedded_at = hands
        return self._address

    @property
    def traits(self) -> Floats:
        """In the order of `TRAITS`."""
        if (hands := self.tally.hands) >= self._measure_at:
            self.model.probes.measure(self.address)
            wait = min(hands * GROWTH_BETWEEN_MEASURES, MOST_HANDS_BETWEEN_MEASURES)
            self._measure_at = hands + max(wait, 1)
        return self._traits


def traits_by_seat(hand: Hand, hero: int, reads: Mapping[int, Read]) -> Floats:
    """A row for every possible seat. Those of the hero and of seats with no chips are 0."""
    traits = np.zeros((MAX_SEATS, len(TRAITS)), np.float32)
    for place, seat in enumerate(hand.seats):
        if place != hero and seat.stack:
            traits[place] = FAILED_TRAITS if seat.failed else reads[place].traits
    return traits
