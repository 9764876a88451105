"""Equilibrium play before the flop. With more than two players it is approximate.

>>> from holdem.cards import CLASS_NAMES
>>> solution = solve_preflop(Table.of([40, 40, 40]), target=0.01)
>>> big_blind = solution.decision([RAISE, FOLD])
>>> [str(action) for action in big_blind.actions]
['fold', 'call', 'raise9.9', 'allin']
>>> big_blind.frequencies[CLASS_NAMES.index("72o")].round().tolist()
[1.0, 0.0, 0.0, 0.0]
"""

from strategy.betting_round.decision import Decision
from strategy.betting_round.lines import Lines
from strategy.betting_round.menu import Menu
from strategy.betting_round.solution import Solution
from strategy.betting_round.table import ALL_IN, CALL, FOLD, RAISE, Action, Table
from strategy.icm import Prizes
from strategy.preflop.game import solve_preflop

__all__ = [
    "ALL_IN",
    "CALL",
    "FOLD",
    "RAISE",
    "Action",
    "Decision",
    "Lines",
    "Menu",
    "Prizes",
    "Solution",
    "Table",
    "solve_preflop",
]
