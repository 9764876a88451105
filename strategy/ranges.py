"""The hands that a player may hold, each with a weight."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO, COMBOS, Card, card_set
from holdem.errors import UsageError
from strategy.notation import read_weights, write_weights
from strategy.strength.all_in import CLASS_SIZES

COMBO_CARDS = np.array(COMBOS, np.intp)
COMBO_CLASSES = np.array(CLASS_OF_COMBO)
COMBO_SETS = np.array([card_set(combo) for combo in COMBOS], np.uint64)


class Range:
    """A weight for each of the 1,326 `COMBOS`. A range never changes.

    >>> Range.parse("QQ+, AKo:0.5").combinations
    24.0
    """

    def __init__(self, weights: ArrayLike) -> None:
        self.weights: NDArray[np.float64] = np.array(weights, np.float64)
        self.weights.flags.writeable = False
        shaped = self.weights.shape == (len(COMBOS),)
        if not (shaped and self.weights.min() >= 0 and self.weights.max() < np.inf):
            raise UsageError(f"a range needs {len(COMBOS):,} finite weights, none negative")

    @classmethod
    def parse(cls, text: str) -> Self:
        weights = read_weights(text)
        if not weights.any():
            raise UsageError(f"the range {text[:40]!r} holds no hands")
        return cls(weights)

    @classmethod
    def full(cls) -> Self:
        return cls(np.ones(len(COMBOS)))

    @classmethod
    def of_hole(cls, hole: Iterable[Card]) -> Self:
        """The range of a player whose cards are known."""
        held = np.equal(COMBO_SETS, np.uint64(card_set(hole)))
        if not held.any():
            raise UsageError("a hold'em hand has 2 hole cards")
        return cls(held)

    @classmethod
    def of_classes(cls, weights: ArrayLike) -> Self:
        """From a weight for each of the 169 `CLASS_NAMES`."""
        if np.shape(weights) != (len(CLASS_NAMES),):
            raise UsageError(f"there are {len(CLASS_NAMES)} classes, not {np.size(weights)}")
        return cls(np.asarray(weights)[COMBO_CLASSES])

    @property
    def combinations(self) -> float:
        return float(self.weights.sum())

    @property
    def class_weights(self) -> NDArray[np.float64]:
        """The mean weight in each cell of the 13×13 grid."""
        return np.bincount(COMBO_CLASSES, self.weights) / CLASS_SIZES

    def without(self, cards: Iterable[Card]) -> Self:
        """What is left when `cards` are known to be elsewhere.

        >>> from holdem.cards import parse_cards
        >>> print(Range.parse("KK+").without(parse_cards("AsAh")))
        AdAc,KK
        """
        return type(self)(self.weights * (COMBO_SETS & np.uint64(card_set(cards)) == 0))

    def __str__(self) -> str:
        return write_weights(self.weights / max(self.weights.max(), 1))

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(tuple(self.weights.tolist()))
