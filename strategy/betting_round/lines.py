"""The play after any line at all, whether or not a usual tree holds it.

A decision is solved from its own point, with the action that was played in the tree and the ranges
that the line has left. So real stacks and sizes are used as they are.

The *hero* is the player whose decisions are studied. The solution behind one of those also says how
the others answer it, until the hero acts again. So they play as the hero's values assumed.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Self

import numpy as np

from holdem.system.arrays import Doubles
from strategy.betting_round.classes import CLASSES, Classes, preflop_classes
from strategy.betting_round.decision import Decision
from strategy.betting_round.menu import Menu
from strategy.betting_round.reading import is_shunned, likelihoods, limped
from strategy.betting_round.solution import QUICK, ROUGH, Solution, SolveEffort, solve_tree
from strategy.betting_round.table import CALL, FOLD, NOBODY, Action, Line, RoundBetting, Table
from strategy.betting_round.tree import GrowingTree

TYPICAL_STACKS, MOST_TYPICAL_ANTES = (10, 25, 60), 2
"""In big blinds."""
DECISIONS_REMEMBERED, SOLUTIONS_REMEMBERED = 2048, 24
"""A decision takes some kilobytes, and a solution some megabytes."""


class Lines:
    """Solves the decisions of one round of betting as they are asked for, and remembers them.

    >>> after_a_limp = Lines.at(Table.of([40, 25, 60])).decision([CALL, FOLD])
    >>> [after_a_limp.betting.label(action) for action in after_a_limp.actions]
    ['check', 'raise to 4']
    """

    def __init__(
        self,
        start: RoundBetting,
        ranges: Doubles,
        classes: Classes,
        menu: Menu,
        efforts: tuple[SolveEffort, SolveEffort] = (ROUGH, QUICK),
    ) -> None:
        """`efforts` are for the others' decisions, and for the hero's."""
        self.start, self.menu = start, menu
        self._first_ranges, self._classes, self._efforts = ranges, classes, efforts
        self._decision = lru_cache(DECISIONS_REMEMBERED)(self._decision_now)
        self._answer = lru_cache(DECISIONS_REMEMBERED)(self._answer_now)

    @classmethod
    def at(
        cls,
        table: Table,
        menu: Menu | None = None,
        efforts: tuple[SolveEffort, SolveEffort] = (ROUGH, QUICK),
        top: float = 1.0,
    ) -> Self:
        """Before the flop, with `top` to be matched."""
        ranges = np.ones((len(table.stacks), CLASSES))
        return cls(table.start(top), ranges, preflop_classes(), menu or Menu(), efforts)

    def solution(self, line: Iterable[Action], played: Action | None = None) -> Solution:
        """The game from the hero's decision at the end of a line, with `played` as an action."""
        steps, betting = self.followed(line)
        return self._solution(steps, self._choices(betting, played), betting.seat)

    def decision(self, line: Iterable[Action], played: Action | None = None) -> Decision:
        """The first decision of `solution`."""
        steps, betting = self.followed(line)
        return self._decision(steps, self._choices(betting, played), betting.seat)

    def play(self, line: Iterable[Action], hero: int) -> Decision:
        """Anybody's decision at the end of a line, as the hero expects it."""
        steps, betting = self.followed(line)
        answer = None if betting.seat == hero else self._answer(steps, hero)
        return answer or self._decision(
            steps, self._choices(betting, None), self._view(steps, hero)
        )

    def ranges(self, line: Iterable[Action], hero: int = NOBODY) -> Doubles:
        """`[seat, class]`: how often each class plays a line. Folding changes nobody's range."""
        steps, _ = self.followed(line)
        while steps and steps[-1] == FOLD:
            steps = steps[:-1]
        if not steps:
            return self._first_ranges
        before, betting = self.followed(steps[:-1])
        if steps[-1] == CALL and self._is_loose_limp(betting):
            return self._after_a_limp(before, betting, hero)
        ranges = self.ranges(before, hero).copy()
        ranges[betting.seat] *= likelihoods(self._behind(before, steps[-1], hero), steps[-1])
        return ranges

    def followed(self, line: Iterable[Action]) -> tuple[Line, RoundBetting]:
        """A line's actions in their legal form, and where they lead."""
        steps, betting = [], self.start
        for action in line:
            steps.append(self.menu.sized(betting, action))
            betting = betting.after(steps[-1])
        return tuple(steps), betting

    def _choices(self, betting: RoundBetting, played: Action | None) -> Line:
        return self.menu.choices(betting, played and self.menu.sized(betting, played))

    def _behind(self, line: Line, action: Action, hero: int) -> Decision:
        """The decision by which an action is read.

        A wager of an odd size, or an action that sound play shuns, is taken to be the only one of
        its kind that its player knows. Beside the usual ones it would be left to the aces.
        """
        _, betting = self.followed(line)
        if action in self._choices(betting, None):
            usual = self.play(line, hero)
            if not is_shunned(usual, action):
                return usual
        view = NOBODY if betting.seat == hero else self._view(line, hero)
        return self._decision(line, self.menu.with_only(betting, action), view)

    def _view(self, line: Line, hero: int) -> int:
        """Until the hero acts, every hero reads the line alike."""
        return hero if hero in (*self._seats_of(line), self.followed(line)[1].seat) else NOBODY

    def _seats_of(self, line: Line) -> list[int]:
        """Who took each action."""
        seats, betting = [], self.start
        for action in line:
            seats.append(betting.seat)
            betting = betting.after(action)
        return seats

    def _is_loose_limp(self, betting: RoundBetting) -> bool:
        """One that is not in the menu, or that follows another from outside the blinds."""
        is_limp = betting.to_call > 0 and not betting.raises and not betting.bets[betting.seat]
        return is_limp and (bool(betting.entered) or CALL not in self.menu.actions(betting))

    def _after_a_limp(self, line: Line, betting: RoundBetting, hero: int) -> Doubles:
        """Limped pots are by far the largest to solve, so a limp behind is read as the first."""
        ranges = self.ranges(line, hero).copy()
        if betting.entered:
            ranges[betting.seat] = ranges[betting.entered[0]]
        else:
            ranges[betting.seat] = limped(_typical_first_in(betting))
        return ranges

    def _answer_now(self, line: Line, hero: int) -> Decision | None:
        """The decision in the solution behind the hero's last action, if that has explored it."""
        made = [place for place, seat in enumerate(self._seats_of(line)) if seat == hero]
        if not made:
            return None
        before, action = line[: made[-1]], line[made[-1]]
        if action not in self._choices(self.followed(before)[1], None):
            return None
        solution = self.solution(before)
        found = solution.find(line[made[-1] :])
        return solution.decision_at(*found) if found and found[0].is_wide else None

    def _decision_now(self, line: Line, actions: Line, hero: int) -> Decision:
        solution = self._solution(line, actions, hero)
        return replace(solution.decision(), doubt=solution.doubt)

    @lru_cache(SOLUTIONS_REMEMBERED)  # noqa: B019, since all tables share these few places
    def _solution(self, line: Line, actions: Line, hero: int) -> Solution:
        _, betting = self.followed(line)
        others_effort, heros_effort = self._efforts
        effort = heros_effort if betting.seat == hero else others_effort
        tree = GrowingTree(betting, self.menu, actions)
        return solve_tree(tree, self.ranges(line, hero), self._classes, effort)


def _typical_first_in(betting: RoundBetting) -> Decision:
    """At a table of equal stacks that is roughly like this one. A limp is read roughly anyway."""
    depth = min(TYPICAL_STACKS, key=lambda stack: abs(math.log(stack / betting.effective_stack)))
    antes = min(round(2 * sum(betting.table.antes)) / 2, MOST_TYPICAL_ANTES)
    return _first_in(max(len(betting.waiting), 2), depth, antes)


@cache
def _first_in(players: int, depth: float, antes: float) -> Decision:
    return Lines.at(Table.of([depth] * players, big_blind_ante=antes)).play([], NOBODY)
