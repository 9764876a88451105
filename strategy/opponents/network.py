"""A small network that gives the probabilities of eight choices for every possible hand at once.

The cards enter only in the last step. So one pass serves a whole range, and a search can keep the
plan at a node of the betting tree. `hidden_layers` and `logits` define the maths, for numpy's
arrays and JAX's alike; network.c is their fast twin.
"""

import ctypes
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.cards import COMBOS, Cards
from holdem.hand import Kind
from holdem.rules import Move
from holdem.system.arrays import Floats
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.strength.holding import board_set, load_strengths

Array = Any
"""numpy's or JAX's."""
Weights = Mapping[str, Array]

SITUATION_INPUTS, HERO_BET_INPUT = 72, 68
HAND_ROWS, ROWS_A_HAND = 916, 5
FIRST, SECOND, BASIS = 128, 96, 16
BIASES = FIRST + SECOND
LARGEST_WEIGHT = 1e4
NEVER = -1e4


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


CHOICES = len(Choice)


class _Move(ctypes.Structure):
    _fields_ = (("kind", INT), ("amount", INT))


_move_of = Kernel("network_move", _Move, POINTER, INT)
_encode_combos = Kernel("encode_combos", None, UINT64, POINTER, POINTER)


def move_of(betting: Betting, choice: Choice) -> Move:
    """The legal move that stands for a choice."""
    offer, move = betting.offer, _move_of(ctypes.byref(betting), Choice(choice))
    return offer.nearest(Move(Kind(move.kind), move.amount))


def encode_combos(board: Cards) -> tuple[NDArray[np.int32], Floats]:
    """Each combination's rows, as in inputs.h, and its strength, which is 0 where it is blocked."""
    load_strengths()
    rows = np.empty((len(COMBOS), ROWS_A_HAND), np.int32)
    strengths = np.empty(len(COMBOS), np.float32)
    _encode_combos(board_set(board), rows.ctypes.data, strengths.ctypes.data)
    return rows, strengths


def relu(sums: Array) -> Array:
    return sums * (sums > 0)


def hidden_layers(weights: Weights, inputs: Array, biases: Array) -> tuple[Array, Array]:
    first = relu(inputs @ weights["first"] + biases[..., :FIRST])
    return first, relu(first @ weights["second"] + biases[..., FIRST:])


def hand_vectors(weights: Weights, rows: Array) -> Array:
    return weights["hands"][rows].sum(axis=-2)


def logits(head: Array, hidden: Array, hands: Array) -> Array:
    plans = (hidden @ head[:-1] + head[-1]).reshape(-1, BASIS, CHOICES)
    return (plans * hands[:, :, None]).sum(axis=1)


def slopes_through(
    weights: Weights, inputs: Floats, layers: tuple[Floats, Floats], hands: Floats, slopes: Floats
) -> dict[str, Floats]:
    """Backpropagation, from a loss's slopes at the logits. It leaves out the hands' weights."""
    return slopes_from_plans(weights, inputs, layers, hands[:, :, None] * slopes[:, None])


def slopes_from_plans(
    weights: Weights, inputs: Floats, layers: tuple[Floats, Floats], slopes: Floats
) -> dict[str, Floats]:
    """The same, from its slopes at the plans."""
    first, second = layers
    at_plan = slopes.reshape(len(slopes), -1)
    at_second = at_plan @ weights["head"][:-1].T * (second > 0)
    at_first = at_second @ weights["second"].T * (first > 0)
    return {
        "first": inputs.T @ at_first,
        "second": first.T @ at_second,
        "head": np.vstack([second.T @ at_plan, at_plan.sum(axis=0)]),
        "biases": np.concatenate([at_first.sum(axis=0), at_second.sum(axis=0)]),
    }


def softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers


def network_shapes(inputs: int) -> dict[str, tuple[int, ...]]:
    """In the order of C's `Network`."""
    return {
        "first": (inputs, FIRST),
        "second": (FIRST, SECOND),
        "head": (SECOND + 1, BASIS * CHOICES),
        "biases": (BIASES,),
        "hands": (HAND_ROWS, BASIS),
    }


def aligned(weights: Floats) -> Floats:
    """A copy that starts on a cache line, which C reads faster."""
    room = np.empty(weights.size + 16, np.float32)
    copy = room[-room.ctypes.data // 4 % 16 :][: weights.size].reshape(weights.shape)
    copy[...] = weights
    return copy


def check(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape or not np.all(np.abs(array) < LARGEST_WEIGHT):
        raise ValueError(f"{name} must be {shape} finite weights")


def checked(weights: Weights, shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Floats]:
    """Copies that C can trust."""
    arrays = {name: aligned(np.asarray(weights[name], np.float32)) for name in shapes}
    for name, array in arrays.items():
        check(name, array, shapes[name])
    return arrays


class Network(ctypes.Structure):
    """The `Network` of network.h."""

    _fields_ = (("inputs", INT), *((name, POINTER) for name in network_shapes(0)))

    def __init__(self, weights: Weights, inputs: int) -> None:
        self.weights = checked(weights, network_shapes(inputs))
        super().__init__(inputs, *(array.ctypes.data for array in self.weights.values()))

    @property
    def address(self) -> int:
        return ctypes.addressof(self)
