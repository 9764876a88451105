"""Equilibrium play for two players after the flop.

>>> from holdem.cards import parse_cards
>>> from strategy.ranges import Range
>>> spot = Spot(
...     parse_cards("Ts3h2h5c9s"), pot=100, stack=100,
...     oop=Range.parse("AA,88"), ip=Range.parse("KK"), sizings=(Sizing.parse("100%"),),
... )
>>> solution = solve(spot, target=0.05)
>>> round(solution.ev_oop)
75
>>> facing = solution.decision("allin100")
>>> [str(action) for action in facing.actions], facing.range_frequencies.round(1).tolist()
(['fold', 'call'], [0.5, 0.5])
"""

from strategy.solver.memory import TooLargeError
from strategy.solver.sizing import Size, Sizing
from strategy.solver.solution import Convergence, Decision, Solution, solve
from strategy.solver.spot import Spot
from strategy.solver.tree import CALL, CHECK, FOLD, IP, OOP, Action

__all__ = [
    "CALL",
    "CHECK",
    "FOLD",
    "IP",
    "OOP",
    "Action",
    "Convergence",
    "Decision",
    "Size",
    "Sizing",
    "Solution",
    "Spot",
    "TooLargeError",
    "solve",
]
