"""The whole game before the flop, solved at once."""

import numpy as np

from holdem.errors import UsageError
from strategy.betting_round.classes import CLASSES, preflop_classes
from strategy.betting_round.menu import Menu
from strategy.betting_round.solution import THOROUGH, Solution, SolveEffort, solve_tree
from strategy.betting_round.table import Table
from strategy.betting_round.tree import GrowingTree, Growth

TARGET = 0.002
"""In big blinds a hand."""
MOST_ITERATIONS = 1500
WHOLE_GAME = Growth(0.015, 30_000)


def solve_preflop(
    table: Table,
    menu: Menu | None = None,
    *,
    target: float = TARGET,
    most_iterations: int = MOST_ITERATIONS,
    growth: Growth = WHOLE_GAME,
) -> Solution:
    """Solve the whole game until the exploitability is at most `target`."""
    if not target > 0:
        raise UsageError(f"the exploitability to reach must be above 0, not {target}")
    start, ranges = table.start(), np.ones((len(table.stacks), CLASSES))
    least = min(THOROUGH.least_iterations, most_iterations)
    limits = target / start.pot, least, most_iterations, np.inf, np.inf
    effort = SolveEffort(*limits, growth, THOROUGH.deals, rare=THOROUGH.rare)
    return solve_tree(GrowingTree(start, menu or Menu()), ranges, preflop_classes(), effort)
