"""What a reference says about one situation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.situation import Situation
from coach.verdicts import Option
from holdem.hand import Kind
from holdem.rules import Move
from strategy.ranges import Range

Floats = NDArray[np.float64]


class Reference(StrEnum):
    SOLVER = "solver"
    PUSH_FOLD = "push-fold"
    SEARCH = "search"

    @property
    def description(self) -> str:
        return {
            Reference.SOLVER: "the solver's equilibrium for two players",
            Reference.PUSH_FOLD: "the push-or-fold equilibrium",
            Reference.SEARCH: "the bot's search against typical contest bots (not an equilibrium)",
        }[self]


class Chart(NamedTuple):
    """The play of the player's whole range. The rows follow `COMBOS`, the columns the options."""

    weights: Floats
    frequencies: Floats
    evs: Floats
    """In big blinds, over folding."""


class Response(NamedTuple):
    """How the opponents meet a wager."""

    folds: float
    """The chance that they all fold, given the player's cards."""
    continuing: Range
    """The hands that call or raise."""


@dataclass(frozen=True, eq=False)
class Advice:
    situation: Situation
    reference: Reference
    options: tuple[Option, ...]
    ranges: Mapping[int, Range]
    """Each live opponent's, as an onlooker would read it: the player's cards are not removed."""
    response: Callable[[Move], Response]
    """To a wager among the options."""
    chart: Callable[[], Chart]

    def option_for(self, move: Move) -> Option:
        """The option that stands for a legal move."""
        folds = move.kind is Kind.FOLD
        alike = (each for each in self.options if (each.move.kind is Kind.FOLD) == folds)
        return min(alike, key=lambda option: abs(option.move.amount - move.amount))


def options_of(
    situation: Situation, moves: Sequence[Move], frequencies: Floats, evs: Floats
) -> tuple[Option, ...]:
    rows = zip(moves, frequencies.tolist(), evs.tolist(), strict=True)
    return tuple(Option(move, *situation.name(move), share, ev) for move, share, ev in rows)


def fold_chance(whole: Range, continuing: Range, situation: Situation) -> float:
    """How much of a range gives up, among the hands that the player's cards leave possible."""
    held = whole.without(situation.hole).combinations
    return min(max(1 - continuing.without(situation.hole).combinations / (held or 1), 0), 1)
