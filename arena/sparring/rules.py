"""The rules of a decision list, and their layout for C."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.sparring.conditions import OWN_COLUMNS, Span, Sum
from holdem.errors import UsageError
from learning.clones.units import Unit
from learning.forest import NO_FOREST, Forest, check_forest, join_forests
from strategy.features import feature_names

MAX_TERMS, MAX_CONDITIONS = 6, 8

_SPAN = np.dtype(
    [("column", "i4", MAX_TERMS), ("weight", "f4", MAX_TERMS), ("least", "f4"), ("most", "f4")]
)
_RULE = np.dtype(
    [
        *((name, "i4") for name in ("play", "unit", "condition_count", "first_node", "end_node")),
        *(("chance", "f4"), ("size", _SPAN), ("conditions", _SPAN, MAX_CONDITIONS)),
    ]
)


class Play(IntEnum):
    FOLD = 0
    CALL = 1
    RAISE = 2
    """A call where raising is closed."""
    CHECK_OR_FOLD = 3


class RaiseSize(NamedTuple):
    """A raise of `least` to `most` units, drawn uniformly, plus a sum of columns."""

    unit: Unit
    least: float
    most: float
    plus: Sum = Sum()

    @classmethod
    def exactly(cls, unit: Unit, size: float) -> "RaiseSize":
        return cls(unit, size, size)


MIN_RAISE = RaiseSize.exactly(Unit.MIN_RAISES, 1)
ALL_IN = RaiseSize.exactly(Unit.STACKS, 1)


def pots(size: float, spread: float = 0) -> RaiseSize:
    """A share of the pot, varied by up to `spread` of itself."""
    return RaiseSize(Unit.POTS, size * (1 - spread), size * (1 + spread))


def blinds(size: float) -> RaiseSize:
    """Some big blinds on top of a call."""
    return RaiseSize.exactly(Unit.BLINDS, size)


@dataclass(frozen=True, eq=False)
class Rule:
    """Make this play, with this chance, if every condition holds."""

    play: Play
    conditions: tuple[Span, ...] = ()
    chance: float = 1
    size: RaiseSize = MIN_RAISE
    forest: Forest = field(default_factory=lambda: NO_FOREST)
    """Trees whose log-odds, as a probability, scale the chance."""


def fold(*conditions: Span, chance: float = 1) -> Rule:
    """Fold, or check if that is free."""
    return Rule(Play.CHECK_OR_FOLD, conditions, chance)


def call(*conditions: Span, chance: float = 1) -> Rule:
    return Rule(Play.CALL, conditions, chance)


def bet(size: RaiseSize, *conditions: Span, chance: float = 1) -> Rule:
    """Bet or raise."""
    return Rule(Play.RAISE, conditions, chance, size)


def only(condition: Span, rules: Iterable[Rule]) -> list[Rule]:
    """The same rules, applying only under one more condition."""
    return [replace(rule, conditions=(condition, *rule.conditions)) for rule in rules]


def pack_rules(rules: Sequence[Rule]) -> tuple[NDArray[np.void], Forest]:
    """Checked rules as C's `Rule[]`, and all their forests as one `ForestNode[]`."""
    rows, forests, first = [], [], 0
    for rule in rules:
        count, size, end = len(rule.conditions), rule.size, first + len(rule.forest)
        if count > MAX_CONDITIONS or not 0 <= rule.chance <= 1:
            raise UsageError(f"a rule has up to {MAX_CONDITIONS} conditions and a chance of 0 to 1")
        if end > first:
            check_forest(rule.forest, len(feature_names()))
            forests.append(rule.forest)
        spans = [*map(_pack_span, rule.conditions), *[_UNUSED] * (MAX_CONDITIONS - count)]
        amount = _pack_span(Span(size.plus.terms, size.least, size.most))
        rows.append((rule.play, size.unit, count, first, end, rule.chance, amount, spans))
        first = end
    return np.array(rows, _RULE), join_forests(forests)


_PackedSpan = tuple[list[int], list[float], float, float]
_UNUSED: _PackedSpan = ([0] * MAX_TERMS, [0] * MAX_TERMS, 0, 0)


@cache
def _column_index(name: str) -> int:
    names = (*feature_names(), *OWN_COLUMNS)
    if name not in names:
        raise UsageError(f"{name!r} is not a column; choose from {', '.join(names)}")
    return names.index(name)


def _pack_span(span: Span) -> _PackedSpan:
    spare = MAX_TERMS - len(span.terms)
    if spare < 0:
        raise UsageError(f"a rule can add up at most {MAX_TERMS} columns")
    columns = [_column_index(name) for name, _ in span.terms] + [0] * spare
    return columns, [weight for _, weight in span.terms] + [0] * spare, span.least, span.most
