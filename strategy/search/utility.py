"""What chips are worth to a player who expects to win more of them.

    worth(stack) = stack + edge × (all chips − stack) × stack / (stack + half_stack)

`edge` is the share of the others' chips that a deep stack would win in the rounds left, and
`half_stack` realises half of it. Busting forfeits it, so the bot avoids close gambles early, and is
indifferent to risk in the last round. Both are log-linear in what is known of the table, with
weights fitted to the final chips of played games by `learning/utility.py`.
"""

import ctypes
import math
from typing import Any, NamedTuple

import numpy as np

from holdem.hand import Hand, Kind, Street
from holdem.system.arrays import Doubles, Floats
from holdem.system.native import DOUBLE, INT, POINTER, Kernel
from strategy.config import Config
from strategy.opponents.traits import TRAITS
from strategy.search.schedule import Schedule

HORIZON = 50
"""The most rounds left that the fit has seen. A longer game is played as if it had these."""
OUTLOOK_INPUTS = len(TRAITS) + 3
MOST_EDGE = 0.95
SEARCH_EDGE = 1.3
"""The weights are fitted to games of the rollout policy alone. The search wins this much faster."""
MOST_EQUITY_WAITED_FOR = 0.9
"""Where nobody has bet, patience folds no good hand, so the bot may have more of it."""
MOST_EQUITY_AGAINST_A_STRANGER = 0.6
"""For a shove before the flop. An edge over unknown players is too unsure to fold queens for."""
USUAL = Config()

_worth = Kernel("utility_worth", DOUBLE, POINTER, DOUBLE)
_worths = Kernel("utility_worths", None, POINTER, POINTER, INT, POINTER)


class Utility(NamedTuple):
    """The defaults value every chip alike."""

    chips: float = 0.0
    """All that the table holds."""
    edge: float = 0.0
    half_stack: float = 1.0

    def worth(self, stack: float) -> float:
        return float(_worth(ctypes.byref((DOUBLE * len(self))(*self)), stack))

    def within(self, stack: float, needed: float) -> "Utility":
        """With less edge, if need be, so that equity of `needed` justifies a double-or-nothing."""
        doubled = min(2 * stack, self.chips)
        risked = doubled - stack
        losing, winning = (self.worth(stack + way * risked) for way in (-1, 1))
        shortfall = self.worth(stack) - (needed * winning + (1 - needed) * losing)
        if shortfall <= 0:
            return self
        gain_in_chips = (2 * needed - 1) * risked
        return self._replace(edge=self.edge * gain_in_chips / (gain_in_chips + shortfall))


def worths(utilities: Doubles, stacks: Doubles) -> Doubles:
    """Each stack's worth, under its own row of `Utility` fields."""
    stacks = np.ascontiguousarray(stacks, float)
    rows = np.ascontiguousarray(utilities, float).reshape(len(stacks), len(Utility._fields))
    found = np.empty(len(stacks))
    _worths(rows.ctypes.data, stacks.ctypes.data, len(stacks), found.ctypes.data)
    return found


def outlook(hand: Hand, hero: int, traits: Floats, rounds_left: int) -> Doubles:
    """What the utility depends on: the traits of those who hold the chips, how many they are, and
    how long is left. `traits` is by seat."""
    stacks = np.array([seat.stack for seat in hand.seats], float)
    stacks[hero] = 0
    table = stacks @ traits[: len(stacks)] / max(stacks.sum(), 1)
    left = math.log(min(max(rounds_left, 1), HORIZON) / HORIZON)
    return np.concatenate([table, (math.log(max(int(np.count_nonzero(stacks)), 1) / 8), left, 1)])


def first_weights() -> Floats:
    """Before any fit: a modest edge that grows with the rounds left, whoever is at the table."""
    weights = np.zeros((OUTLOOK_INPUTS, 2), np.float32)
    weights[-2:] = (1, 0), (math.log(0.35), math.log(20))
    return weights


def edge_and_half_stack(weights: Floats, outlooks: Doubles, scale: float = 1) -> tuple[Any, Any]:
    """For one outlook or many. A half stack is in big blinds."""
    rate, half_stack = np.exp((outlooks @ weights).clip(-10, 7)).T
    return np.minimum(-np.expm1(-scale * rate), MOST_EDGE), half_stack


def utility_in(
    hand: Hand, hero: int, traits: Floats, schedule: Schedule, weights: Floats, config: Config
) -> Utility:
    chips = sum(seat.stack for seat in hand.seats)
    if not schedule.rounds_left:
        return Utility(chips)
    view = outlook(hand, hero, traits, schedule.rounds_left)
    scale = SEARCH_EDGE * config.edge_rate / USUAL.edge_rate
    edge, blinds = edge_and_half_stack(weights, view, scale)
    half_stack = blinds * schedule.big_blind * config.half_stack / USUAL.half_stack
    utility = Utility(chips, float(edge), float(half_stack))
    street = Street(max(len(hand.board) - 2, 0))
    is_raised = any(each.kind is Kind.RAISE and each.street is street for each in hand.actions)
    needed = config.most_equity_needed if is_raised else MOST_EQUITY_WAITED_FOR
    return utility.within(hand.seats[hero].stack, needed)
