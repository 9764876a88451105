"""Fitting the utility: final chips on the stack, the rounds left and what is known of the table."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from scipy.optimize import least_squares

from holdem.system.arrays import Doubles, Floats
from strategy.search.utility import edge_and_half_stack, first_weights, worths

RIDGE = 1.5
"""How firmly the traits' weights stay at nothing, in games' worth of error."""


@dataclass(slots=True)
class Moment:
    """The hero between two hands, and how its game ended."""

    outlook: Doubles
    stack: int
    chips: int
    big_blind: int
    final_stack: int


def predicted(weights: Floats, moments: Sequence[Moment]) -> Doubles:
    return _predicted(weights, *_columns(moments)[:-1])


def _columns(moments: Sequence[Moment]) -> list[Doubles]:
    return [np.array([getattr(m, each.name) for m in moments], float) for each in fields(Moment)]


def _predicted(
    weights: Floats, outlooks: Doubles, stacks: Doubles, chips: Doubles, big_blinds: Doubles
) -> Doubles:
    edges, half_stacks = edge_and_half_stack(weights, outlooks)
    return worths(np.c_[chips, edges, half_stacks * big_blinds], stacks)


def fit_utility(moments: Sequence[Moment]) -> Floats:
    """Least squares, with each error as a share of its table's chips."""
    *known, finals = _columns(moments)
    start, chips = first_weights(), known[2]

    def errors(flat: Doubles) -> Doubles:
        weights = flat.reshape(start.shape)
        misses = (_predicted(weights, *known) - finals) / chips  # type: ignore[arg-type]
        return np.concatenate([misses, RIDGE * weights[:-3].ravel()])

    fitted = least_squares(errors, start.astype(float).ravel(), ftol=1e-5).x
    return fitted.reshape(start.shape).astype(np.float32)
