"""Which moves are worth rolling out, and what each is thought to be worth beforehand.

That prior comes from the rollout policy before the flop, and from the lookahead after it.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from holdem.hand import Kind
from holdem.rules import Move, Offer
from strategy.search.effort import Effort
from strategy.search.ensemble import Ensemble
from strategy.search.policy import TEMPERATURE
from strategy.search.rollouts import Rollouts

SIZE_GAP = 1.4
"""Between two raises that differ by less than this factor, no other is tried."""


class Candidate(NamedTuple):
    """In chips. Before the flop, only the differences between the values count."""

    move: Move
    value: float
    risk: float
    margin: float


def candidates(ensemble: Ensemble, effort: Effort) -> list[Candidate]:
    """The fold, the call, and the most promising raises, from the smallest move up."""
    usual = _appraised(_usual_values(ensemble), ensemble.first)
    if not effort.rollouts:
        return usual
    more = _appraised(_sizes_near_the_best(usual, ensemble, effort.raises // 2), ensemble.first)
    passive = [each for each in usual if each.move.kind is not Kind.RAISE]
    return sorted(passive + _best_raises(usual + more, effort.raises))


def _usual_values(ensemble: Ensemble) -> dict[Move, float]:
    betting = ensemble.first.betting
    if betting.street:
        return ensemble.look_ahead(sorted(set(ensemble.first.usual_moves.values())))
    unit = TEMPERATURE * (betting.pot + betting.to_call)
    return {move: unit * logarithm for move, logarithm in sorted(ensemble.log_chances().items())}


def _appraised(values: dict[Move, float], rollouts: Rollouts) -> list[Candidate]:
    return list(map(Candidate, values, values.values(), *rollouts.risks(list(values))))


def _best_raises(found: list[Candidate], count: int) -> list[Candidate]:
    raises = (each for each in found if each.move.kind is Kind.RAISE)
    return sorted(raises, key=lambda each: each.margin - each.value)[:count]


def _sizes_near_the_best(
    usual: list[Candidate], ensemble: Ensemble, count: int
) -> dict[Move, float]:
    """The values of raises next to the best few, since a bot's threshold may lie anywhere."""
    raises = [each.move for each in usual if each.move.kind is Kind.RAISE]
    values: dict[Move, float] = {}
    for best in reversed(_best_raises(usual, count)):
        values |= dict.fromkeys(_sizes_beside(best.move, raises, ensemble.first.offer), best.value)
    return ensemble.look_ahead(list(values)) if ensemble.first.betting.street else values


def _sizes_beside(move: Move, raises: list[Move], offer: Offer) -> set[Move]:
    """Halfway to the next usual raise on each side, or else the least or the largest raise."""
    amounts = set()
    if move == raises[0]:
        amounts.add(offer.min_raise)
    if move == raises[-1]:
        amounts.add(offer.max_raise)
    for neighbours in pairwise(raises):
        low, high = (each.amount - offer.call for each in neighbours)
        if move in neighbours and high > SIZE_GAP * low:
            amounts.add(offer.call + math.isqrt(low * high))
    return {Move(Kind.RAISE, amount) for amount in amounts} - set(raises)
