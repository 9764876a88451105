"""The search's view of the table, as the C of tree.h wants it."""

import ctypes
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.betting import MAX_SEATS
from holdem.errors import UsageError
from holdem.rules import Ranking
from holdem.system.native import FLOAT, INT, POINTER
from strategy.opponents.belief import Belief
from strategy.opponents.model import TRAITS, Model
from strategy.opponents.network import CONTEXTS, LANES, SITUATION_INPUTS, Choice, Network
from strategy.opponents.reading import GUESS, check_guesses
from strategy.opponents.traits import corrected, mean_traits
from strategy.opponents.weights_file import reading_arrays
from strategy.search.stakes import Stakes

SHIPPED_INSTINCT = Path(__file__).parent.parent / "data" / "instinct.npz"
INSTINCT_INPUTS = SITUATION_INPUTS + 2 * TRAITS + 8
INSTINCT_TEMPERATURE = 0.02
"""The instinct is trained so that a move worth this share of the pot more is e times likelier."""
MEMORY_BYTES = 16 * 2**20
# Doubt about a bet size is halved once this many answers to it have been seen.
ANSWERS_TO_HALVE_DOUBT = 6

VILLAIN = np.dtype(
    [("guesses", GUESS, LANES), ("doubt", np.float32, CONTEXTS), ("traits", np.float32, TRAITS)]
)
Villains = NDArray[Any]
"""What is believed of each seat, as an array of `VILLAIN`."""


@cache
def shipped_instinct() -> Network:
    with reading_arrays(SHIPPED_INSTINCT, "instinct") as stored:
        return Network.of(stored)


def cast_villains(
    model: Model, beliefs: Iterable[tuple[int, Belief]], doubt: float, shift: float = 0.5
) -> Villains:
    """Sum up the belief about each seat."""
    villains = np.zeros(MAX_SEATS, VILLAIN)
    guesses, seen = villains["guesses"], np.zeros((MAX_SEATS, CONTEXTS))
    for seat, belief in beliefs:
        guesses[seat], seen[seat] = belief.sample(shift), belief.weights @ belief.seen
    villains["doubt"] = doubt * ANSWERS_TO_HALVE_DOUBT / (ANSWERS_TO_HALVE_DOUBT + seen)
    villains["traits"] = mean_traits(model.traits, guesses)
    return villains


def make_failed(villains: Villains, seat: int) -> None:
    """A bot that the tester has failed folds everything."""
    offsets = villains["guesses"]["offsets"][seat]
    offsets[:, :, Choice.FOLD] = 100
    villains["doubt"][seat] = 0
    villains["traits"][seat] = corrected(villains["traits"][seat], offsets[0])


class _Struct(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("model", "instinct", "villains", "memory")),
        *((name, INT) for name in ("memory_size", "memory_used", "hero", "ranking")),
        *((name, FLOAT) for name in ("bet_scale", "sharpness")),
        ("stakes", FLOAT * 3),
        *((name, FLOAT) for name in ("chips", "worth_now", "worth_of_a_chip", "loss_aversion")),
    )


class Tree:
    """The memory for one search at a time. `sharpness` makes the hero's later play more decided."""

    def __init__(
        self, model: Model, instinct: Network, bet_scale: float = 1, sharpness: float = 3
    ) -> None:
        if len(instinct.first) != INSTINCT_INPUTS:
            raise UsageError("that network is not an instinct")
        self.model, self.instinct = model, instinct
        self._memory = np.empty(MEMORY_BYTES, np.uint8)
        self._villains = np.zeros(MAX_SEATS, VILLAIN)
        arrays = self._villains.ctypes.data, self._memory.ctypes.data
        self._struct = _Struct(
            model.network.address, instinct.address, *arrays, MEMORY_BYTES, 0, 0, 0, bet_scale
        )
        self._struct.sharpness = sharpness
        self.address = ctypes.addressof(self._struct)
        self._ticket = 0

    def lend(self) -> int:
        """Give the memory to a new search, which shows this ticket to use it."""
        self._ticket += 1
        return self._ticket

    def check(self, ticket: int) -> None:
        if ticket != self._ticket:
            raise UsageError("this tree has since been given to another search")

    @property
    def hero(self) -> int:
        return int(self._struct.hero)

    @property
    def loss_aversion(self) -> float:
        """In the search under way, a lost stack costs this many times its chips."""
        return float(self._struct.loss_aversion)

    def seat(
        self, hero: int, villains: Villains, stakes: Stakes, ranking: Ranking = Ranking.TESTER
    ) -> None:
        if not (0 <= hero < MAX_SEATS and 0 <= stakes.edge <= 1 and stakes.half_stack > 0):
            raise UsageError(f"cannot search for seat {hero} with {stakes}")
        check_guesses(self.model.network, villains["guesses"])
        self.lend()
        self._villains[:] = villains
        self._struct.hero, self._struct.stakes, self._struct.ranking = hero, stakes, ranking
