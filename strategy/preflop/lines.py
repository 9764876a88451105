"""The play after any line at all, whether or not a usual tree holds it.

Each action is followed by solving the game from that point, with the action in the tree and the
ranges that the line has left. So real stacks and sizes are used as they are.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from holdem.system.arrays import Doubles
from strategy.preflop.game import CLASSES
from strategy.preflop.solution import Decision, Solution, solve_tree
from strategy.preflop.table import FOLD, Action, Betting, Line, Table
from strategy.preflop.tree import Menu, choices, grow_choice

TARGET = 0.004
"""The exploitability at which a solve stops, as a share of the pot."""
MOST_ITERATIONS = 135
STRAY = 0.05
"""How often a hand takes an action that the equilibrium does not, if it costs next to nothing."""
FORGIVEN = 0.15
"""That chance falls by a factor of e for each such share of the pot that the action costs."""
MIXED_UP = 0.01
"""How often a hand that is worth playing is played the wrong way, whatever that costs."""
UNHEARD_OF = 1e-4
"""No class is ruled out altogether."""


class Lines:
    """Solves the decisions of one table as they are asked for. Recent answers are remembered.

    >>> from strategy.preflop.table import CALL
    >>> after_a_limp = Lines(Table.of([40, 25, 60])).decision([CALL, FOLD])
    >>> [after_a_limp.betting.label(action) for action in after_a_limp.actions]
    ['check', 'raise to 4']
    """

    def __init__(self, table: Table, menu: Menu | None = None, effort: int = 1) -> None:
        """`effort` divides the target, and multiplies the iterations allowed."""
        self.table, self._settings = table, (table, menu or Menu(), effort)

    def solution(self, line: Iterable[Action], played: Action | None = None) -> Solution:
        """The game from the end of a line on, with `played` among the first actions."""
        steps, betting = self._followed(line)
        return _solved(*self._settings, steps, played and self._legal(betting, played))

    def decision(self, line: Iterable[Action], played: Action | None = None) -> Decision:
        return self.solution(line, played).decision()

    def ranges(self, line: Iterable[Action]) -> Doubles:
        """`[seat, class]`: how often each class plays a line. Folding changes nobody's range."""
        return _ranges(*self._settings, self._followed(line)[0])

    def _followed(self, line: Iterable[Action]) -> tuple[Line, Betting]:
        steps, betting = [], self.table.start()
        for action in line:
            steps.append(self._legal(betting, action))
            betting = betting.after(steps[-1])
        return tuple(steps), betting

    def _legal(self, betting: Betting, action: Action) -> Action:
        return self._settings[1].sized(betting, action)


def likelihoods(decision: Decision, action: Action) -> Doubles:
    """How often each class takes an action, for a player who is sound but not perfect.

    An action that the equilibrium never takes is put down to the hands that lose least by it.
    """
    place = decision.actions.index(action)
    losses = decision.evs.max(axis=1) - decision.evs[:, place]
    losses = (losses - losses[decision.weights > decision.weights.max() / 100].min()).clip(0)
    near = np.exp(-losses / (FORGIVEN * (decision.betting.pot + decision.betting.to_call)))
    plays_on = 1 - decision.frequencies[:, 0] * (decision.actions[0] == FOLD)
    often = decision.frequencies[:, place] + STRAY * near + MIXED_UP * plays_on + UNHEARD_OF
    return np.asarray(often.clip(max=1))


def _solved(table: Table, menu: Menu, effort: int, line: Line, played: Action | None) -> Solution:
    return _solve(table, menu, effort, line, choices(table.after(line), menu, played))


@lru_cache(maxsize=1024)
def _solve(table: Table, menu: Menu, effort: int, line: Line, actions: Line) -> Solution:
    betting = table.after(line)
    nodes, ranges = grow_choice(betting, menu, actions), _ranges(table, menu, effort, line)
    solution = solve_tree(nodes, ranges, TARGET * betting.pot / effort, MOST_ITERATIONS * effort)
    return solution.first_decision_only()


def _ranges(table: Table, menu: Menu, effort: int, line: Line) -> Doubles:
    played = [number for number, action in enumerate(line) if action != FOLD]
    if not played:
        return np.ones((len(table.stacks), CLASSES))
    before, action = line[: played[-1]], line[played[-1]]
    decision = _solved(table, menu, effort, before, action).decision()
    ranges = decision.ranges.copy()
    ranges[decision.betting.seat] *= likelihoods(decision, action)
    return ranges
