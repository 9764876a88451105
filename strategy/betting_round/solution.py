"""Solving a round of betting, and reading the solution."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy.betting_round.cfr import Cfr, Evaluation
from strategy.betting_round.classes import Classes
from strategy.betting_round.decision import Decision
from strategy.betting_round.table import Action, Line
from strategy.betting_round.tree import GrowingTree, Growth, RoundNode
from strategy.icm import Prizes

FIRST_RUNS, LONGEST_RUN = 8, 100
"""The iterations between one growth of the tree and the next start at this fraction of the least
in all, and double up to the second."""
UNEXPLORED, UNSETTLED = 0.1, 0.025
"""A solve has not settled while more than the first share of the final pot lies in stubs, or
while its exploitability is more than the second share of the first pot."""
SMALL_POT = 15
"""In big blinds. A smaller final pot counts as this, since little can be lost in it."""
DOUBTFUL = 2
"""One that ends this many times past either limit is not to be trusted."""
UNHEARD_OF = 1e-6
"""The weight of any hand at all, in a range that the solution leaves empty."""


class SolveEffort(NamedTuple):
    """How far a solve goes."""

    target: float
    """It stops at this exploitability, as a share of the pot."""
    least_iterations: int
    most_iterations: int
    work: float
    """Past the least iterations, it also stops once nodes times iterations come to this."""
    most_work: float
    """Or to this, if it has not settled."""
    growth: Growth
    deals: int
    """For each big blind at stake. They correct the showdowns halfway to the least iterations."""
    final_deals: int = 0
    """The same at the end, for the hero's values."""
    rare: float = 0.03
    """A decision that comes up less often than this is left out of some iterations."""


ROUGH = SolveEffort(4e-3, 48, 200, 10_000, 50_000, Growth(0.06, 2500), 20)
QUICK = SolveEffort(2e-3, 64, 500, 15_000, 500_000, Growth(0.03, 6000), 60, 300)
THOROUGH = SolveEffort(5e-4, 256, 3000, 10**6, 10**7, Growth(0.004, 30_000), 2000, 2000, rare=0.003)


@dataclass(frozen=True, eq=False)
class Solution:
    tree: GrowingTree
    root_ranges: Doubles
    classes: Classes
    evaluation: Evaluation
    iterations: int

    @property
    def values(self) -> tuple[float, ...]:
        """What each seat makes, in big blinds a hand."""
        return tuple(self.evaluation.values.tolist())

    @property
    def exploitability(self) -> float:
        """The most that any one seat gains by a best response, in big blinds a hand."""
        return max(float(self.evaluation.gains.max()), 0.0)

    @cached_property
    def unexplored(self) -> float:
        """The share of the final pot that lies in stubs, after the root's worst action for that."""
        nodes, worst = self.tree.nodes, 0.0
        for first in nodes[0].children:
            below = [*nodes[first].children]
            for number in below:
                below += nodes[number].children
            if endings := [number for number in below if not nodes[number].actions]:
                chances = self.evaluation.chances[endings]
                stakes = chances / chances.sum() * [nodes[each].betting.pot for each in endings]
                in_stubs = stakes @ [nodes[each].is_stub for each in endings]
                worst = max(worst, in_stubs / max(stakes.sum(), SMALL_POT))
        return float(worst)

    @property
    def is_settled(self) -> bool:
        """Whether the solve has got far enough for its values to be near their final ones."""
        return self.unexplored <= UNEXPLORED and self.exploitability <= UNSETTLED * self._pot

    @property
    def doubt(self) -> str | None:
        """Why the root's values are not to be trusted, if the solve ended far from settled."""
        if self.unexplored > DOUBTFUL * UNEXPLORED:
            return "so many players may come in that their answers could not all be worked out"
        if self.exploitability > DOUBTFUL * UNSETTLED * self._pot:
            return "the players' strategies did not settle on an equilibrium"
        return None

    @property
    def _pot(self) -> float:
        root = self.tree.nodes[0].betting
        return root.pot + (root.to_call if root.waiting else 0)

    def decision(self, line: Iterable[Action] = ()) -> Decision:
        """The play after a line of the menu's actions from the root. Raises UsageError after any
        other. Where the tree has not grown that far, the game is solved on from there."""
        solution, node, ranges = self, self.tree.nodes[0], self.root_ranges
        for action in line:
            if node.betting.waiting and not node.is_wide:
                solution = solution.onward(node, ranges)
                node, ranges = solution.tree.nodes[0], solution.root_ranges
            here = solution.decision_at(node, ranges) if node.actions else None
            if here is None or (place := here.find(action)) is None:
                raise UsageError("the line leaves the tree")
            node, ranges = solution.child(node, place), here.ranges_after(place)
        if not node.betting.waiting:
            raise UsageError("nobody acts at the end of the line")
        if solution.is_explored(node):
            return solution.decision_at(node, ranges)
        return solution.onward(node, ranges).decision()

    def find(self, line: Iterable[Action]) -> tuple[RoundNode, Doubles] | None:
        """The node after a line, and the ranges there, if the tree has grown that far."""
        node, ranges = self.tree.nodes[0], self.root_ranges
        for action in line:
            here = self.decision_at(node, ranges) if node.actions else None
            if here is None or (place := here.find(action)) is None:
                return None
            node, ranges = self.child(node, place), here.ranges_after(place)
        return node, ranges

    def decisions(self, most_entered: int) -> Iterator[tuple[Line, Decision]]:
        """Each of the tree's decisions that follows at most so many actions other than folds."""
        pending: list[tuple[Line, RoundNode, Doubles]] = [
            ((), self.tree.nodes[0], self.root_ranges)
        ]
        for line, node, ranges in pending:
            if node.actions and sum(action.verb != "fold" for action in line) <= most_entered:
                here = self.decision_at(node, ranges)
                yield line, here
                pending += [
                    ((*line, action), self.child(node, place), here.ranges_after(place))
                    for place, action in enumerate(node.actions)
                ]

    def child(self, node: RoundNode, place: int) -> RoundNode:
        return self.tree.nodes[node.children[place]]

    def is_explored(self, node: RoundNode) -> bool:
        """Whether a decision has all its actions, and each of them its answers."""
        if node is self.tree.nodes[0]:
            return node.is_wide
        return node.is_wide and not any(self.tree.nodes[each].is_stub for each in node.children)

    def decision_at(self, node: RoundNode, ranges: Doubles) -> Decision:
        """Of a node that has actions, and that play comes to with `ranges`."""
        frequencies, evs = (grid[[*node.children]].T.astype(float) for grid in self.evaluation[:2])
        absent = ranges[node.betting.seat] == 0
        frequencies[absent] = np.eye(len(node.actions))[evs[absent].argmax(axis=1)]
        return Decision(node.betting, node.actions, frequencies, evs, ranges, self.classes.sizes)

    def counting(self, prizes: Prizes) -> "Solution":
        """The same play, with the EVs that it has for other prizes."""
        tree = self.tree.for_prizes(prizes)
        cfr = Cfr(tree, self.root_ranges, self.classes)
        cfr.adopt(self.evaluation.frequencies)
        cfr.correct_finally(QUICK.final_deals)
        return replace(self, tree=tree, evaluation=cfr.evaluate())

    def onward(self, node: RoundNode, ranges: Doubles, effort: SolveEffort = QUICK) -> "Solution":
        """The game from a node on, solved for its own sake."""
        menu, betting = self.tree.menu, node.betting
        ranges = np.where(ranges.any(axis=1, keepdims=True), ranges, UNHEARD_OF)
        return solve_tree(
            GrowingTree(betting, menu, (*menu.actions(betting),)), ranges, self.classes, effort
        )


def solve_tree(
    tree: GrowingTree, ranges: Doubles, classes: Classes, effort: SolveEffort
) -> Solution:
    """Grow the tree and iterate on it in turn, until the effort is spent."""
    cfr, first_run = Cfr(tree, ranges, classes), max(effort.least_iterations // FIRST_RUNS, 1)
    while cfr.iterations < effort.least_iterations:
        tree.grow(effort.growth)
        if effort.least_iterations <= 2 * cfr.iterations:
            cfr.correct(effort.deals)
        run = min(cfr.iterations or first_run, effort.least_iterations - cfr.iterations)
        cfr.iterate(run, effort.rare)
    growth = effort.growth
    found = Solution(tree, ranges, classes, cfr.evaluate(), cfr.iterations)
    while not _is_done(found, effort):
        if found.unexplored > UNEXPLORED:
            growth = growth._replace(least_stake=growth.least_stake / 2)
        tree.grow(growth)
        run = cfr.iterations if found.is_settled else 2 * first_run
        cfr.iterate(min(run, LONGEST_RUN, effort.most_iterations - cfr.iterations), effort.rare)
        found = Solution(tree, ranges, classes, cfr.evaluate(), cfr.iterations)
    if not effort.final_deals:
        return found
    cfr.correct_finally(effort.final_deals)
    return replace(found, evaluation=cfr.evaluate())


def _is_done(found: Solution, effort: SolveEffort) -> bool:
    tree, work = found.tree, found.iterations * len(found.tree.nodes)
    if found.iterations >= effort.most_iterations or work >= effort.most_work:
        return True
    if not found.is_settled:
        return False
    is_on_target = found.exploitability <= effort.target * tree.nodes[0].betting.pot
    return work >= effort.work or (is_on_target and tree.is_grown(effort.growth))
