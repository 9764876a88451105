"""Decisions as the action model sees them."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from holdem.system.native import INT, POINTER, Kernel
from learning.decisions import Decisions
from strategy.features import feature_names
from strategy.opponents.network import SITUATION_INPUTS, Choice, Floats, softmax

_encode = Kernel("encode_decisions", None, *[POINTER] * 4, INT, *[POINTER] * 3)


@dataclass(frozen=True)
class Examples:
    player: NDArray[np.int32]
    inputs: Floats
    bucket: NDArray[np.int32]
    context: NDArray[np.int32]
    choice: NDArray[np.int32]
    can_raise: NDArray[np.bool_]

    @classmethod
    def of(cls, decisions: Decisions) -> Self:
        count = len(decisions)
        features = np.ascontiguousarray(decisions.features, np.float32)
        moves = np.column_stack([decisions.kind, decisions.amount])
        given = [
            features.reshape(count, len(feature_names())),
            np.ascontiguousarray(moves, np.int32),
            np.ascontiguousarray(decisions.offer, np.int32).reshape(count, 3),
            np.ascontiguousarray(decisions.big_blind, np.int32).reshape(count),
        ]
        inputs = np.empty((count, SITUATION_INPUTS), np.float32)
        context, choice = np.empty(count, np.int32), np.empty(count, np.int32)
        found = (each.ctypes.data for each in (inputs, context, choice))
        _encode(*(each.ctypes.data for each in given), count, *found)
        can_raise = (decisions.column("can_raise") > 0) | (choice > Choice.CALL)
        bucket = decisions.column("bucket").astype(np.int32)
        return cls(decisions.player, inputs, bucket, context, choice, can_raise)

    def __len__(self) -> int:
        return len(self.choice)

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(np.concatenate([vars(self)[n], vars(other)[n]]) for n in names))

    def __getitem__(self, rows: NDArray[np.integer] | NDArray[np.bool_] | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def odds(self, logits: Floats) -> Floats:
        """The probability of each choice, with none on a raise where raising is closed."""
        logits = logits.copy()
        logits[~self.can_raise, Choice.SMALL :] = -1e4
        return softmax(logits)
