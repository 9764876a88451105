"""Sound play for the spots that a player's replays hardly show.

Beyond their data, trees repeat the nearest thing that they saw, and a searching bot would find
and milk such gaps. A guard is one more tree that settles the choice in a box of spots.
It is dropped for a player who was seen to do otherwise there: a clone of a fish still calls.
"""

from typing import NamedTuple

import numpy as np

from holdem.hand import Kind
from learning.decisions import Decisions
from learning.forest import Forest, box_tree, join_forests
from strategy.features import feature_names

ALWAYS, NEVER = 20.0, -20.0
"""Log-odds."""
TOLERATED_EXCEPTIONS = 0.02
_FAR = 1e30


class Guard(NamedTuple):
    kind: Kind
    log_odds: float
    box: dict[str, tuple[float, float]]


def _over(value: float) -> tuple[float, float]:
    return value, _FAR


def _up_to(value: float) -> tuple[float, float]:
    return -_FAR, value


_NO_DRAW = {"flush_draw": _up_to(0), "straight_outs": _up_to(1)}
_FREE_CHECK = Guard(Kind.FOLD, NEVER, {"to_call": _up_to(0)})
_RAISING_WAR = Guard(Kind.CALL, ALWAYS, {"raises": _over(2), "strength": _up_to(0.55)})

PREFLOP_GUARDS = (
    _FREE_CHECK,
    _RAISING_WAR,
    # Aces and kings; then a tiny price; then weak hands against a big raise, and a huge one.
    Guard(Kind.FOLD, NEVER, {"to_call": _over(0), "strength": _over(0.81)}),
    Guard(Kind.FOLD, NEVER, {"price": (0, 0.06), "strength": _over(0.5)}),
    Guard(
        Kind.FOLD, ALWAYS, {"to_call": _over(10), "price": _over(0.35), "strength": _up_to(0.45)}
    ),
    Guard(Kind.FOLD, ALWAYS, {"to_call": _over(40), "price": _over(0.4), "strength": _up_to(0.56)}),
)
POSTFLOP_GUARDS = (
    _FREE_CHECK,
    _RAISING_WAR,
    # Nearly the nuts; then tiny bets; then air against an overbet, and little against a huge one.
    Guard(Kind.FOLD, NEVER, {"to_call": _over(0), "strength": _over(0.97)}),
    Guard(Kind.FOLD, NEVER, {"bet_to_pot": (0, 0.2), "strength": _over(0.85)}),
    Guard(Kind.FOLD, NEVER, {"bet_to_pot": (0, 0.1), "strength": _over(0.65)}),
    Guard(Kind.FOLD, NEVER, {"bet_to_pot": (0, 0.04), "strength": _over(0.4)}),
    Guard(Kind.FOLD, ALWAYS, {"bet_to_pot": _over(1.25), "strength": _up_to(0.35), **_NO_DRAW}),
    Guard(Kind.FOLD, ALWAYS, {"bet_to_pot": _over(4), "strength": _up_to(0.6), **_NO_DRAW}),
)


def guard_trees(guards: tuple[Guard, ...], kind: Kind, seen: Decisions) -> Forest:
    """The guards on choosing `kind` that the decisions in `seen` do not contradict."""
    trees = []
    for guard in guards:
        if guard.kind is not kind:
            continue
        inside = np.ones(len(seen), np.bool_)
        for name, (above, most) in guard.box.items():
            inside &= (above < seen.column(name)) & (seen.column(name) <= most)
        exceptions = (seen.kind[inside] == kind) != (guard.log_odds > 0)
        if exceptions.sum() <= TOLERATED_EXCEPTIONS * len(exceptions):
            box = {feature_names().index(name): bounds for name, bounds in guard.box.items()}
            trees.append(box_tree(box, guard.log_odds))
    return join_forests(trees)
