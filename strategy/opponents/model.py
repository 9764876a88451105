"""The action model: how any player plays each hand in each situation, given their tally."""

import ctypes
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.cards import COMBOS, Cards
from holdem.system.arrays import Floats
from holdem.system.native import POINTER, UINT64, Kernel
from strategy.opponents.embedding import ENCODER_SHAPES
from strategy.opponents.examples import MODEL_INPUTS
from strategy.opponents.network import BASIS, SECOND, Network, Weights, checked
from strategy.opponents.tally import ActionTally
from strategy.opponents.tiers import tiers_of
from strategy.opponents.traits import Probes
from strategy.strength.holding import board_set, load_strengths

BOARDS_KEPT = 8
METRIC_SHAPES = {
    "hidden_mean": (SECOND,),
    "hidden_metric": (SECOND, SECOND),
    "hand_metric": (BASIS, BASIS),
}
"""What whitens the two factors of the last layer, so that a read's own adapts quickly."""
OWN_LAYERS = ("first", "second", "head")

_combos = Kernel("network_combos", None, POINTER, UINT64, POINTER)


class Profile(NamedTuple):
    """What replays have taught of one player."""

    tally: ActionTally
    changes: Weights
    """What they add to each of `OWN_LAYERS`, fitted with their hole cards in view."""
    games: frozenset[int] = frozenset()
    """A number for each game that it has learned from. Older files do not tell."""


class Model:
    def __init__(
        self,
        weights: Weights,
        profiles: Mapping[str, Profile] | None = None,
        finalists: Mapping[str, Profile] | None = None,
        honed: Weights | None = None,
    ) -> None:
        load_strengths()
        self.network = Network(weights, MODEL_INPUTS)
        self.weights = self.network.weights | checked(weights, ENCODER_SHAPES | METRIC_SHAPES)
        self.profiles = profiles if profiles is not None else {}
        """The user's own. A player of the same name is taken to be that player."""
        self.finalists = finalists or {}
        """The shipped profiles. A stranger may play like one, but sharing a name means nothing."""
        self.honed = honed
        """The weights of a rollout policy that has practised against `profiles`."""
        self.encoder = self._pointers(*ENCODER_SHAPES, "biases")
        self.metric = self._pointers(*METRIC_SHAPES)
        self.hands_on = lru_cache(BOARDS_KEPT)(self._hands_on)

    def with_profiles(self, profiles: Mapping[str, Profile]) -> "Model":
        """A model that has these too. They replace any of the same name, and undo any honing."""
        return Model(self.weights, {**self.profiles, **profiles}, self.finalists)

    def with_honed(self, honed: Weights) -> "Model":
        return Model(self.weights, self.profiles, self.finalists, honed)

    @cached_property
    def tiers(self) -> NDArray[Any]:
        return tiers_of(self.weights)

    @cached_property
    def probes(self) -> Probes:
        return Probes(self.tiers)

    def _pointers(self, *names: str) -> "ctypes.Array[ctypes.c_void_p]":
        """Some weights as one of C's structs."""
        return (POINTER * len(names))(*(self.weights[name].ctypes.data for name in names))

    def _hands_on(self, board: Cards) -> Floats:
        """The vector of each of `COMBOS`."""
        hands = np.empty((len(COMBOS), BASIS), np.float32)
        _combos(self.network.address, board_set(board), hands.ctypes.data)
        return hands
