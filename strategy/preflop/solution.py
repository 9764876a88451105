"""Solving a preflop game, and reading the solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy.preflop.classes import CLASSES, Classes, preflop_classes
from strategy.preflop.game import Assessment, Game
from strategy.preflop.payoffs import fold_payoff
from strategy.preflop.table import FOLD, Action, Betting, Line, Table
from strategy.preflop.tree import Menu, Node, grow
from strategy.ranges import Range

TARGET = 0.002
"""In big blinds a hand."""
MOST_ITERATIONS = 1500
FIRST_CHECK, LONGEST_RUN = 40, 100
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
    sizes: Doubles
    """The combinations in each class."""

    @property
    def weights(self) -> Doubles:
        """The chance of each class, for the seat to act."""
        dealt = self.ranges[self.betting.seat] * self.sizes
        return np.asarray(dealt / (dealt.sum() or 1))

    @property
    def shares(self) -> Doubles:
        """How often the whole range takes each action."""
        return self.weights @ self.frequencies

    @property
    def gains(self) -> Doubles:
        """The EVs over folding."""
        return self.evs - (self.evs[:, :1] if self.betting.to_call else fold_payoff(self.betting))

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
    sizes: Doubles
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

    def first_answers_only(self) -> "Solution":
        """A copy that is small enough to keep by the thousand. After the first action, it has
        the decisions that are reached by folds alone."""
        kept, numbers = [self.nodes[0]], [0]
        for place, node in enumerate(kept):
            children = range(node.first_child, node.first_child + len(node.actions))
            kept[place] = node._replace(first_child=len(kept))
            numbers += children
            for action, number in zip(node.actions, children, strict=True):
                goes_on = action == FOLD if place else action.is_wager
                kept.append(self.nodes[number] if goes_on else Node(self.nodes[number].betting))
        frequencies, evs, values, gains = self.assessment
        assessment = Assessment(frequencies[numbers], evs[numbers], values, gains)
        return replace(self, nodes=kept, assessment=assessment)

    def _decision(self, node: Node, ranges: Doubles) -> Decision:
        rows = slice(node.first_child, node.first_child + len(node.actions))
        frequencies, evs = (grid[rows].T.astype(float) for grid in self.assessment[:2])
        absent = ranges[node.betting.seat] == 0
        frequencies[absent] = np.eye(len(node.actions))[evs[absent].argmax(axis=1)]
        return Decision(node.betting, node.actions, frequencies, evs, ranges, self.sizes)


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
    ranges = np.ones((len(table.stacks), CLASSES))
    return solve_tree(nodes, ranges, preflop_classes(), target, most_iterations)


def solve_tree(
    nodes: Sequence[Node], ranges: Doubles, classes: Classes, target: float, most_iterations: int
) -> Solution:
    if not target > 0:
        raise UsageError(f"the exploitability to reach must be above 0, not {target}")
    game, more = Game(nodes, ranges, classes), FIRST_CHECK
    while True:
        game.iterate(min(more, most_iterations - game.iterations))
        assessment = game.assess(game.average(TRACE))
        found = Solution(nodes, ranges, classes.sizes, assessment, game.iterations)
        if found.exploitability <= target or game.iterations >= most_iterations:
            return found
        more = min(game.iterations, LONGEST_RUN)
