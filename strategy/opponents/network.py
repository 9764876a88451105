"""A small network that gives the odds of eight choices for every possible hand at once.

    first  = relu(inputs @ W1 + style[:64])
    second = relu(first @ W2 + style[64:])
    plan   = (second @ W3 + b3), as a 12×8 matrix
    logits = hands[bucket] @ plan

The cards enter only in the last line. So one pass serves a whole range, and a search can keep
the plan at a node of the betting tree. Each player type has its own `style`.
"""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from holdem.system.native import INT, POINTER
from strategy.features import SITUATION_SIZE
from strategy.strength.holding import BUCKETS, load_strengths

Floats = NDArray[np.float32]

SITUATION_INPUTS = SITUATION_SIZE + 8
FIRST, SECOND, BASIS = 64, 48, 12
STYLE = FIRST + SECOND
LANES = 8
LARGEST_WEIGHT = 1e4


class Choice(IntEnum):
    """See choices.h for the sizes."""

    FOLD = 0
    CALL = 1
    SMALL = 2
    HALF_POT = 3
    POT = 4
    OVERBET = 5
    HUGE_BET = 6
    ALL_IN = 7


class Context(IntEnum):
    """The kinds of spot in which a player's personal correction is kept; see choices.h."""

    UNRAISED = 0
    FREE_OPTION = 1
    SMALL_RAISE = 2
    BIG_RAISE = 3
    HUGE_RAISE = 4
    LIMP_RAISED = 5
    RERAISED = 6
    RAISED = 7
    FLOP_UNBET = 8
    TURN_UNBET = 9
    RIVER_UNBET = 10
    SMALL_BET = 11
    MEDIUM_BET = 12
    LARGE_BET = 13
    HUGE_BET = 14
    """Those four are on the flop. The same four follow for the turn, and then for the river."""


BET_SIZES = 4
CHOICES, CONTEXTS = len(Choice), Context.SMALL_BET + 3 * BET_SIZES


class _Struct(ctypes.Structure):
    _fields_ = (("inputs", INT), ("arrays", POINTER * 6))


@dataclass(frozen=True, eq=False)
class Network:
    first: Floats
    second: Floats
    third: Floats
    third_bias: Floats
    hands: Floats
    styles: Floats

    def __post_init__(self) -> None:
        shapes = {
            "first": (min(len(self.first), 128), FIRST),
            "second": (FIRST, SECOND),
            "third": (SECOND, BASIS * CHOICES),
            "third_bias": (BASIS * CHOICES,),
            "hands": (BUCKETS, BASIS),
            "styles": (max(len(self.styles), 1), STYLE),
        }
        for name, shape in shapes.items():
            array = np.ascontiguousarray(getattr(self, name), np.float32)
            if array.shape != shape or not np.all(np.abs(array) < LARGEST_WEIGHT):
                raise ValueError(f"{name} must be {shape} finite weights")
            object.__setattr__(self, name, array)
        pointers = (POINTER * 6)(*(array.ctypes.data for array in self.arrays.values()))
        object.__setattr__(self, "_struct", _Struct(len(self.first), pointers))

    @classmethod
    def of(cls, arrays: Mapping[str, Any]) -> Self:
        return cls(*(arrays[field.name] for field in fields(cls)))

    @property
    def arrays(self) -> dict[str, Floats]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.arrays.values())

    @property
    def address(self) -> int:
        """Its `Network *` in C."""
        load_strengths()
        return ctypes.addressof(vars(self)["_struct"])

    def logits(
        self, inputs: Floats, types: NDArray[np.integer], buckets: NDArray[np.integer]
    ) -> Floats:
        """One row of logits for each row of inputs."""
        styles = self.styles[types]
        first = np.maximum(inputs @ self.first + styles[:, :FIRST], 0)
        second = np.maximum(first @ self.second + styles[:, FIRST:], 0)
        plans = (second @ self.third + self.third_bias).reshape(-1, BASIS, CHOICES)
        logits: Floats = np.einsum("nk,nkc->nc", self.hands[buckets], plans)
        return logits


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
