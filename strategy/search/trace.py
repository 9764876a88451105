"""A decision laid open: the ranges, the equity, each move's value and the choice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from holdem.betting import Betting
from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO
from holdem.hand import Hand
from holdem.player import Turn
from holdem.reasons import Reasons
from holdem.rules import Move
from strategy.ranges import Range
from strategy.search.planner import Planner
from strategy.search.thought import Thought
from strategy.search.weighing import Valued

CLASSES_LISTED = 8


class Opponent(NamedTuple):
    name: str
    range: Range

    @property
    def width(self) -> float:
        """The share of all hands that an evenly weighted range as uncertain as this would hold."""
        weights = self.range.weights / self.range.weights.sum()
        return float(1 / np.square(weights).sum() / len(weights))

    @property
    def likeliest(self) -> list[str]:
        """The classes with the most weight on each of their combinations."""
        return [CLASS_NAMES[cell] for cell in np.argsort(-self._by_class)[:CLASSES_LISTED]]

    @property
    def _by_class(self) -> np.typing.NDArray[np.float64]:
        possible = np.bincount(CLASS_OF_COMBO, self.range.weights > 0).clip(1)
        return np.asarray(np.bincount(CLASS_OF_COMBO, self.range.weights) / possible, float)


class Trace(NamedTuple):
    turn: Turn
    betting: Betting
    opponents: list[Opponent]
    equity: float
    """Against those ranges, if everybody now in the hand saw the showdown."""
    edge: float
    values: list[Valued]
    choice: Move


def trace(thought: Thought) -> Trace:
    """Call this before the planner thinks again."""
    seats, betting, share = thought.turn.hand.seats, thought.rollouts.betting, thought.equity()
    opponents = [Opponent(seats[seat].name, each) for seat, each in thought.ranges.items()]
    values, edge = thought.values, thought.utility.edge
    return Trace(thought.turn, betting, opponents, share, edge, values, thought.choice)


def retrace(
    planner: Planner, earlier: Iterable[Hand], hand: Hand, seat: int
) -> Iterator[tuple[int, Reasons]]:
    """Watch a game's earlier hands from a seat, then think about each of its decisions in `hand`.

    The reasons come after their action's place in the hand.
    """
    planner.sit([each.name for each in hand.seats], seat)
    for finished in earlier:
        planner.observe(finished)
    for step, action in enumerate(hand.actions):
        if action.seat == seat and not action.kind.is_forced:
            known = hand.before(step)
            yield step, planner.think(Turn(known, seat, Betting.after(known, seat).offer)).reasons()
