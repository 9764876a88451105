"""Arithmetic on the columns of a decision, so that a rule reads like the poker it plays.

>>> strength - 0.25 * commitment >= 0.5
Span(terms=(('strength', 1.0), ('commitment', -0.25)), least=0.5, most=inf)
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

Terms = tuple[tuple[str, float], ...]

OWN_COLUMNS = ("chart", "noise", "mood")
"""What a sparring bot sees beside the columns of strategy/features.h."""


class Span(NamedTuple):
    """A condition: a weighted sum of columns lies within two bounds."""

    terms: Terms
    least: float = -inf
    most: float = inf


def _next_float(value: float, toward: float) -> float:
    return float(np.nextafter(np.float32(value), np.float32(toward)))


@dataclass(frozen=True)
class Sum:
    """A weighted sum of columns. Comparing it with a number makes a condition."""

    terms: Terms = ()

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.terms + other.terms)

    def __sub__(self, other: "Sum") -> "Sum":
        return self + -1 * other

    def __rmul__(self, factor: float) -> "Sum":
        return Sum(tuple((name, factor * weight) for name, weight in self.terms))

    def __ge__(self, bound: float) -> Span:
        return Span(self.terms, least=bound)

    def __gt__(self, bound: float) -> Span:
        return self >= _next_float(bound, inf)

    def __le__(self, bound: float) -> Span:
        return Span(self.terms, most=bound)

    def __lt__(self, bound: float) -> Span:
        return self <= _next_float(bound, -inf)

    def between(self, least: float, most: float) -> Span:
        return Span(self.terms, least, most)

    def equals(self, value: float) -> Span:
        return Span(self.terms, value, value)


def column(name: str) -> Sum:
    return Sum(((name, 1.0),))


chart = column("chart")
"""The bot's own score of its hole cards: by default, the share of all hands at least as good."""
noise = column("noise")
"""Uniform from -1 to 1, drawn anew for each decision."""
mood = column("mood")
"""Uniform from 0 to 1 and fixed for the hand, so that a bluff or a trap is seen through."""

street, pot, stack = column("street"), column("pot"), column("stack")
to_call, price, bet_to_pot = column("to_call"), column("price"), column("bet_to_pot")
commitment, invested, depth = column("commitment"), column("invested"), column("depth")
opponents, position, behind = column("opponents"), column("position"), column("behind")
raises, callers, own_raises = column("raises"), column("callers"), column("own_raises")
strength, equity = column("strength"), column("equity")
equity_edge, equity_margin = column("equity_edge"), column("equity_margin")
category, made = column("category"), column("made")
flush_draw, straight_outs = column("flush_draw"), column("straight_outs")
aggressor_image, aggressor_raises = column("aggressor_image"), column("aggressor_raises")
raise_image, fold_image = column("aggressor_raise_image"), column("aggressor_fold_image")
raw_price, raw_pot = column("raw_price"), column("raw_pot")
round_number = column("round")

PREFLOP, POSTFLOP = street <= 0, street >= 1
FLOP, TURN, RIVER = street.equals(1), street.equals(2), street.equals(3)
FREE, FACING_BET = to_call <= 0, to_call > 0
UNRAISED, RAISED = raises <= 0, raises >= 1
CAN_RAISE = column("can_raise") >= 1
LED_LAST_STREET = column("led_last_street") >= 1
QUIET_LAST_STREET = column("quiet_last_street") >= 1
PAIR, TOP_PAIR = made >= 1, made >= 2
STRONG_DRAW = 2 * flush_draw + straight_outs >= 2
HERO_LIVE, HERO_BET = column("hero_live") >= 1, column("hero_bet") >= 1
"""The hero is an opponent in this pot, and made the bet faced."""
