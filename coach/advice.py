"""What a reference says about one situation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from coach.situation import Situation
from coach.verdicts import MISTAKE_COST, RatedMove
from holdem.cards import Cards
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


class Defenders(NamedTuple):
    """The opponents who stay in against a wager."""

    chance: float
    """Given the player's cards."""
    ranges: Sequence[Range]


class Response(NamedTuple):
    """How the opponents meet a wager."""

    folds: float
    """The chance that they all fold, given the player's cards."""
    defenders: Sequence[Defenders] = ()
    """The other outcomes, where they are known."""
    raises: float | None = None
    """The chance that somebody raises, where it is known."""


class MoneyParts(NamedTuple):
    """What the options would earn against the same play, if less of the money counted."""

    in_chips: Sequence[float]
    with_bounties: Sequence[float]


@dataclass(frozen=True, eq=False)
class Advice:
    situation: Situation
    reference: Reference
    options: tuple[RatedMove, ...]
    ranges: Mapping[int, Range]
    """Each live opponent's, as an onlooker would read it: the player's cards are not removed."""
    response: Callable[[Move, Cards], Response]
    """To a wager among the options, by a player with these cards."""
    chart: Callable[[], Chart]
    money_parts: Callable[[Cards], MoneyParts] | None = None
    """For a player with these cards. None if the EVs count only chips."""

    @property
    def counts_money(self) -> bool:
        return self.money_parts is not None

    def option_for(self, move: Move) -> RatedMove:
        """The option that stands for a legal move."""
        folds = move.kind is Kind.FOLD
        alike = (each for each in self.options if (each.move.kind is Kind.FOLD) == folds)
        return min(alike, key=lambda option: abs(option.move.amount - move.amount))


def options_of(
    situation: Situation, moves: Sequence[Move], frequencies: Doubles, evs: Doubles
) -> tuple[RatedMove, ...]:
    rows = zip(moves, frequencies.tolist(), evs.tolist(), strict=True)
    return tuple(RatedMove(move, *situation.name(move), share, ev) for move, share, ev in rows)


def without_noise(frequencies: Doubles, evs: Doubles, pot: float) -> Doubles:
    """`[hand, action]`, in big blinds. A hand with nothing left takes its best action."""
    behind = evs.max(axis=1, keepdims=True) - evs
    kept = frequencies * ((behind < min(UNSETTLED * pot, MISTAKE_COST)) & (frequencies >= NOISE))
    lost = np.flatnonzero(~kept.any(axis=1))
    kept[lost, evs[lost].argmax(axis=1)] = 1
    return np.asarray(kept / kept.sum(axis=1, keepdims=True))


def heads_up_response(whole: Range, continuing: Range, hole: Cards) -> Response:
    """From the part of one opponent's range that stays in."""
    folds = fold_chance(whole, continuing, hole)
    return Response(folds, [Defenders(1 - folds, [continuing])])


def fold_chance(whole: Range, continuing: Range, hole: Cards) -> float:
    """How much of a range gives up, among the hands that the player's cards leave possible."""
    held = whole.without(hole).combinations
    return min(max(1 - continuing.without(hole).combinations / (held or 1), 0), 1)
