"""What a bot weighed at a decision, in a form small enough to keep beside every move.

`dataclasses.asdict` gives the JSON that replays and stores hold, so these fields are a format.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, runtime_checkable

from holdem.cards import CLASS_NAMES
from holdem.hand import Kind
from holdem.player import Turn
from holdem.rules import Move

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
"""A class's weight as one character, from none to that of the heaviest class."""
MADE_HAND_KINDS = 9

_CLASSES = re.compile(f"([{DIGITS}]{{{len(CLASS_NAMES)}}})?")


class Moment(NamedTuple):
    """Which decision of a game."""

    hand: str
    step: int
    """Its place in the hand's actions."""

    @classmethod
    def of(cls, turn: Turn) -> "Moment":
        return cls(turn.hand.id, len(turn.hand.actions))


@dataclass(frozen=True)
class SeatRange:
    """The hands that one opponent was thought to hold."""

    seat: int
    width: float = 1
    """The share of the possible hands that an even range as uncertain as this would hold."""
    classes: str = ""
    """One of `DIGITS` for each of `CLASS_NAMES`. Empty while every hand is as likely as another."""
    made: tuple[int, ...] = ()
    """After the flop, the percentage that holds each `Category` of hand, from high card up."""

    def __post_init__(self) -> None:
        if not (self.seat >= 0 and 0 <= self.width <= 1 and _CLASSES.fullmatch(self.classes)):
            raise ValueError("a range needs a seat, a width up to 1 and a digit for each class")
        if len(self.made) > MADE_HAND_KINDS or not all(0 <= each <= 100 for each in self.made):
            raise ValueError(f"a range's made hands are at most {MADE_HAND_KINDS} percentages")

    @property
    def class_weights(self) -> list[float]:
        """From 0 to 1, in the order of `CLASS_NAMES`."""
        weights = [DIGITS.index(digit) / (len(DIGITS) - 1) for digit in self.classes]
        return weights or [1.0] * len(CLASS_NAMES)


def class_digits(weights: Iterable[float]) -> str:
    """
    >>> class_digits([1, 0.5, 0])
    'zi0'
    """
    return "".join([DIGITS[round(weight * (len(DIGITS) - 1))] for weight in weights])


class WeighedMove(NamedTuple):
    kind: Kind
    amount: int
    value: float
    """Chips gained over folding, less the margin. Without rollouts, over the cheapest move."""
    rollouts: int = 0
    fold_rate: float | None = None
    """How often everybody else was expected to fold to a raise that was rolled out."""

    @property
    def move(self) -> Move:
        return Move(self.kind, self.amount)


@dataclass(frozen=True)
class Reasons:
    ranges: tuple[SeatRange, ...]
    """Of the opponents who were still in the hand."""
    equity: float
    """Against those ranges, if they all saw the showdown."""
    moves: tuple[WeighedMove, ...]
    """The cheapest first."""
    choice: Move
    """The strategy's own. A subclass of the bot may have played another move."""

    def __post_init__(self) -> None:
        shares = (self.equity, *(each.fold_rate or 0 for each in self.moves))
        if not all(0 <= share <= 1 for share in shares):
            raise ValueError("an equity or a fold rate is not between 0 and 1")
        if not all(math.isfinite(each.value) for each in self.moves):
            raise ValueError("a move's value is not a number")
        if self.choice.kind.is_forced or any(each.kind.is_forced for each in self.moves):
            raise ValueError("a move is not a fold, a call or a raise")

    def at_table(self, places: Sequence[int], unit: int = 1) -> "Reasons":
        """For a table where seat n is `places[n]`, and a chip here is `unit` chips."""
        return Reasons(
            tuple(replace(each, seat=places[each.seat]) for each in self.ranges),
            self.equity,
            tuple(
                each._replace(amount=each.amount * unit, value=each.value * unit)
                for each in self.moves
            ),
            Move(self.choice.kind, self.choice.amount * unit),
        )


@runtime_checkable
class Reasoning(Protocol):
    """A `holdem.player.Strategy` that can tell why."""

    def reasons(self, moment: Moment) -> Reasons | None:
        """None unless its latest thought was of that moment. Asking changes no decision."""
