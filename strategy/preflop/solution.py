"""Solving a preflop game, and reading the solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy.preflop.game import CLASSES, Assessment, Game
from strategy.preflop.table import Action, Betting, Line, Table
from strategy.preflop.tree import Menu, Node, grow
from strategy.ranges import Range
from strategy.strength.all_in import CLASS_SIZES

TARGET = 0.002
"""In big blinds a hand."""
MOST_ITERATIONS = 1500
FIRST_CHECK = 40
TRACE = 0.01
"""A frequency below this is left over from the first iterations, and is dropped."""


@dataclass(frozen=True, eq=False)
class Decision:
    """One seat's play at one point. The rows of the arrays follow `CLASS_NAMES`."""

    betting: Betting
    actions: tuple[Action, ...]
    frequencies: Doubles
    """`[class, action]`. A class that never comes here takes its best action."""
    evs: Doubles
    """`[class, action]`, in big blinds since before the blinds and antes."""
    ranges: Doubles
    """`[seat, class]`: how often each class has played the line so far."""

    @property
    def weights(self) -> Doubles:
        """The chance of each class, for the seat to act."""
        dealt = self.ranges[self.betting.seat] * CLASS_SIZES
        return np.asarray(dealt / (dealt.sum() or 1))

    @property
    def shares(self) -> Doubles:
        """How often the whole range takes each action."""
        return self.weights @ self.frequencies

    def find(self, action: Action) -> int | None:
        """The place of an action. A raise or an all-in without an amount is the tree's own."""
        wanted = action if action.is_wager and not action.amount else self.betting.legal(action)
        for place, each in enumerate(self.actions):
            if each.verb == wanted.verb and wanted.amount in (0, each.amount):
                return place
        return None

    def range_of(self, action: Action) -> Range:
        """The hands that take an action, weighted by how often they come here and take it."""
        place = self.find(action)
        often = 0 if place is None else self.frequencies[:, place]
        return Range.of_classes(self.ranges[self.betting.seat] * often)


@dataclass(frozen=True, eq=False)
class Solution:
    nodes: Sequence[Node]
    root_ranges: Doubles
    assessment: Assessment
    iterations: int

    @property
    def values(self) -> tuple[float, ...]:
        """What each seat makes, in big blinds a hand."""
        return tuple(self.assessment.values.tolist())

    @property
    def exploitability(self) -> float:
        """The most that any one seat gains by a best response, in big blinds a hand."""
        return max(float(self.assessment.gains.max()), 0.0)

    def decision(self, line: Iterable[Action] = ()) -> Decision:
        """The play after a line from the root. Raises UsageError if it leaves the tree."""
        found = self.find(line)
        if found is None:
            raise UsageError("the line leaves the tree, or nobody acts at the end of it")
        return found

    def find(self, line: Iterable[Action]) -> Decision | None:
        node, ranges = self.nodes[0], self.root_ranges
        for action in line:
            here = self._decision(node, ranges) if node.actions else None
            if here is None or (place := here.find(action)) is None:
                return None
            node, ranges = self.nodes[node.first_child + place], _taking(here, place)
        return self._decision(node, ranges) if node.actions else None

    def decisions(self) -> Iterator[tuple[Line, Decision]]:
        """Every decision of the tree, with the line that leads to it."""
        pending: list[tuple[Line, Node, Doubles]] = [((), self.nodes[0], self.root_ranges)]
        for line, node, ranges in pending:
            if node.actions:
                here = self._decision(node, ranges)
                yield line, here
                pending += [
                    ((*line, action), self.nodes[node.first_child + place], _taking(here, place))
                    for place, action in enumerate(node.actions)
                ]

    def first_decision_only(self) -> "Solution":
        """A copy that is small enough to keep by the thousand."""
        rows = 1 + len(self.nodes[0].actions)
        nodes = [self.nodes[0], *(Node(child.betting) for child in self.nodes[1:rows])]
        frequencies, evs, values, gains = self.assessment
        kept = Assessment(frequencies[:rows].copy(), evs[:rows].copy(), values, gains)
        return Solution(nodes, self.root_ranges, kept, self.iterations)

    def _decision(self, node: Node, ranges: Doubles) -> Decision:
        rows = slice(node.first_child, node.first_child + len(node.actions))
        frequencies, evs = (grid[rows].T.astype(float) for grid in self.assessment[:2])
        absent = ranges[node.betting.seat] == 0
        frequencies[absent] = np.eye(len(node.actions))[evs[absent].argmax(axis=1)]
        return Decision(node.betting, node.actions, frequencies, evs, ranges)


def _taking(decision: Decision, place: int) -> Doubles:
    ranges = decision.ranges.copy()
    ranges[decision.betting.seat] *= decision.frequencies[:, place]
    return ranges


def solve_preflop(
    table: Table,
    menu: Menu | None = None,
    *,
    target: float = TARGET,
    most_iterations: int = MOST_ITERATIONS,
) -> Solution:
    """Solve the whole game until the exploitability is at most `target`."""
    nodes = grow(table.start(), menu or Menu())
    return solve_tree(nodes, np.ones((len(table.stacks), CLASSES)), target, most_iterations)


def solve_tree(
    nodes: Sequence[Node], ranges: Doubles, target: float, most_iterations: int
) -> Solution:
    if not target > 0:
        raise UsageError(f"the exploitability to reach must be above 0, not {target}")
    game, more = Game(nodes, ranges), FIRST_CHECK
    while True:
        game.iterate(min(more, most_iterations - game.iterations))
        found = Solution(nodes, ranges, game.assess(game.average(TRACE)), game.iterations)
        if found.exploitability <= target or game.iterations >= most_iterations:
            return found
        more = game.iterations // 2
