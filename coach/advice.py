"""What a reference says about one situation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from coach.situation import Situation
from coach.verdicts import MISTAKE_COST, Option
from holdem.cards import COMBOS
from holdem.errors import FeltedError
from holdem.hand import Kind
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.ranges import Range

NOISE = 0.03
"""A frequency below this is a trace of a solver's early iterations, not part of its strategy."""
UNSETTLED = 0.03
"""So is an action that trails the best by this share of the pot, or by the cost of a MISTAKE."""


class NotGradedError(FeltedError):
    """The reference cannot be trusted at this decision. The message says why."""


class Reference(StrEnum):
    PREFLOP = "preflop"
    PUSH_FOLD = "push-fold"
    SOLVER = "solver"
    STREET = "street"
    SEARCH = "search"

    @property
    def description(self) -> str:
        return {
            Reference.PREFLOP: "the approximate equilibrium before the flop",
            Reference.PUSH_FOLD: "the push-or-fold equilibrium",
            Reference.SOLVER: "the solver's equilibrium for two players",
            Reference.STREET: "a search of this street against sound opponents",
            Reference.SEARCH: "the bot's search against typical contest bots (not an equilibrium)",
        }[self]


class Chart(NamedTuple):
    """The play of the player's whole range. The rows follow `COMBOS`, the columns the options."""

    weights: Doubles
    frequencies: Doubles
    evs: Doubles
    """In big blinds, over folding."""


class Response(NamedTuple):
    """How the opponents meet a wager."""

    folds: float
    """The chance that they all fold, given the player's cards."""
    continuing: Range
    """The hands that call or raise."""
    answers: Mapping[int, Range] | None = None
    """The same for each opponent, on the scale of `Advice.ranges`, where it is known."""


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
    counts_money: bool = False
    """Whether the EVs count prizes and bounties, not just chips."""

    def option_for(self, move: Move) -> Option:
        """The option that stands for a legal move."""
        folds = move.kind is Kind.FOLD
        alike = (each for each in self.options if (each.move.kind is Kind.FOLD) == folds)
        return min(alike, key=lambda option: abs(option.move.amount - move.amount))


def options_of(
    situation: Situation, moves: Sequence[Move], frequencies: Doubles, evs: Doubles
) -> tuple[Option, ...]:
    rows = zip(moves, frequencies.tolist(), evs.tolist(), strict=True)
    return tuple(Option(move, *situation.name(move), share, ev) for move, share, ev in rows)


def without_noise(frequencies: Doubles, evs: Doubles, pot: float) -> Doubles:
    """`[hand, action]`, in big blinds. A hand with nothing left takes its best action."""
    behind = evs.max(axis=1, keepdims=True) - evs
    kept = frequencies * ((behind < min(UNSETTLED * pot, MISTAKE_COST)) & (frequencies >= NOISE))
    lost = np.flatnonzero(~kept.any(axis=1))
    kept[lost, evs[lost].argmax(axis=1)] = 1
    return np.asarray(kept / kept.sum(axis=1, keepdims=True))


def response_of(
    situation: Situation, ranges: Mapping[int, Range], answers: Mapping[int, Range]
) -> Response:
    """From the part of each opponent's range that stays in."""
    folds, continuing = 1.0, np.zeros(len(COMBOS))
    for seat, staying in answers.items():
        continuing += folds * staying.weights / ranges[seat].combinations
        folds *= fold_chance(ranges[seat], staying, situation)
    return Response(folds, Range(continuing), answers)


def fold_chance(whole: Range, continuing: Range, situation: Situation) -> float:
    """How much of a range gives up, among the hands that the player's cards leave possible."""
    held = whole.without(situation.hole).combinations
    return min(max(1 - continuing.without(situation.hole).combinations / (held or 1), 0), 1)
