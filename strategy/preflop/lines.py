"""The play after any line at all, whether or not a usual tree holds it.

Each action is followed by solving the game from that point, with the action in the tree and the
ranges that the line has left. So real stacks and sizes are used as they are.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from holdem.system.arrays import Doubles
from strategy.preflop.classes import CLASSES, Classes, preflop_classes
from strategy.preflop.solution import Decision, Solution, solve_tree
from strategy.preflop.table import CALL, FOLD, Action, Betting, Line, Table
from strategy.preflop.tree import Menu, grow_choice

STRAY, LEAST_STRAY = 0.03, 0.001
"""The hands that take an action against the equilibrium: as a share of those that rightly take
it, and at least, as a share of the whole range."""
FORGIVEN = 0.1
"""The share of the pot by which an action may trail before a hand is unlikely to take it."""
MIXED_UP = 0.2
"""Among the strays, the weight of a hand that is worth playing, but in another way."""
UNHEARD_OF = 1e-3
"""And the weight of any hand at all."""
MARGINAL = 0.2
"""A hand that gains or loses about this many big blinds by coming in may be limped."""
TRAPS = 0.2
"""So may this share of the better hands."""
REMEMBERED = 1024


class Effort(NamedTuple):
    """When a solve stops."""

    target: float
    """Exploitability, as a share of the pot."""
    work: int
    """Nodes times iterations."""
    least_iterations: int

    def iterations(self, nodes: int) -> int:
        return max(self.work // nodes, self.least_iterations)


ROUGH, QUICK, THOROUGH = (
    Effort(4e-3, 20_000, 20),
    Effort(1e-3, 60_000, 40),
    Effort(5e-4, 10**6, 300),
)


class Lines:
    """Solves the decisions of one round of betting as they are asked for, and remembers them.

    >>> after_a_limp = Lines.at(Table.of([40, 25, 60])).decision([CALL, FOLD])
    >>> [after_a_limp.betting.label(action) for action in after_a_limp.actions]
    ['check', 'raise to 4']
    """

    def __init__(
        self,
        start: Betting,
        ranges: Doubles,
        classes: Classes,
        menu: Menu,
        efforts: tuple[Effort, Effort] = (ROUGH, QUICK),
    ) -> None:
        """`efforts` are for the earlier actions' ranges, and for the decision that is asked for."""
        self.start, self.menu = start, menu
        self._first_ranges, self._classes, self._efforts = ranges, classes, efforts
        self._solve = lru_cache(REMEMBERED)(self._solve_now)

    @classmethod
    def at(
        cls,
        table: Table,
        menu: Menu | None = None,
        efforts: tuple[Effort, Effort] = (ROUGH, QUICK),
        top: float = 1.0,
    ) -> Self:
        """Before the flop, with `top` to be matched."""
        ranges = np.ones((len(table.stacks), CLASSES))
        return cls(table.start(top), ranges, preflop_classes(), menu or Menu(), efforts)

    def solution(self, line: Iterable[Action], played: Action | None = None) -> Solution:
        """The game from the end of a line on, with `played` among the first actions.

        It holds the first decision, and the first answers to each action.
        """
        steps, betting = self.followed(line)
        actions = self.menu.choices(betting, played and self.menu.sized(betting, played))
        return self._solve(steps, actions, self._efforts[1])

    def decision(self, line: Iterable[Action], played: Action | None = None) -> Decision:
        return self.solution(line, played).decision()

    def ranges(self, line: Iterable[Action]) -> Doubles:
        """`[seat, class]`: how often each class plays a line. Folding changes nobody's range."""
        steps, _ = self.followed(line)
        while steps and steps[-1] == FOLD:
            steps = steps[:-1]
        if not steps:
            return self._first_ranges
        before, betting = self.followed(steps[:-1])
        if steps[-1] == CALL and self._is_loose_limp(betting):
            return self._after_a_limp(before, betting)
        actions = self.menu.choices(betting, steps[-1])
        decision = self._solve(before, actions, self._efforts[0]).decision()
        ranges = decision.ranges.copy()
        ranges[betting.seat] *= likelihoods(decision, steps[-1])
        return ranges

    def followed(self, line: Iterable[Action]) -> tuple[Line, Betting]:
        """A line's actions in their legal form, and where they lead."""
        steps, betting = [], self.start
        for action in line:
            steps.append(self.menu.sized(betting, action))
            betting = betting.after(steps[-1])
        return tuple(steps), betting

    def _is_loose_limp(self, betting: Betting) -> bool:
        """One that is not in the menu, or that follows another from outside the blinds."""
        is_limp = betting.to_call > 0 and not betting.raises and not betting.bets[betting.seat]
        return is_limp and (bool(betting.entered) or CALL not in self.menu.actions(betting))

    def _after_a_limp(self, line: Line, betting: Betting) -> Doubles:
        """People limp the hands that are nearly worth a raise, and a few that are well worth it.

        Limped pots are by far the largest to solve, so a limp behind is read as the first was.
        """
        ranges = self.ranges(line).copy()
        if betting.entered:
            ranges[betting.seat] = ranges[betting.entered[0]]
            return ranges
        decision = self._solve(line, self.menu.choices(betting, None), self._efforts[0]).decision()
        gains = decision.gains[:, 1:].max(axis=1)
        ranges[betting.seat] = np.exp(-((gains / MARGINAL) ** 2)) + TRAPS * (gains > 0) + UNHEARD_OF
        return ranges.clip(max=1)

    def _solve_now(self, line: Line, actions: Line, effort: Effort) -> Solution:
        _, betting = self.followed(line)
        nodes = grow_choice(betting, self.menu, actions)
        limits = effort.target * betting.pot, effort.iterations(len(nodes))
        return solve_tree(nodes, self.ranges(line), self._classes, *limits).first_answers_only()


def likelihoods(decision: Decision, action: Action) -> Doubles:
    """How often each class takes an action, for a player who is sound but not perfect.

    An action that the equilibrium never takes is put down to the hands that lose least by it.
    """
    place = decision.actions.index(action)
    losses = decision.evs.max(axis=1) - decision.evs[:, place]
    losses = (losses - losses[decision.weights > decision.weights.max() / 100].min()).clip(0)
    near = np.exp(-((losses / FORGIVEN / (decision.betting.pot + decision.betting.to_call)) ** 2))
    plays_on = 1 - decision.frequencies[:, 0] * (decision.actions[0] == FOLD)
    sound, strays = decision.frequencies[:, place] * near, near + MIXED_UP * plays_on + UNHEARD_OF
    strays *= max(STRAY * decision.weights @ sound, LEAST_STRAY) / (decision.weights @ strays)
    return np.asarray((sound + strays).clip(max=1))
