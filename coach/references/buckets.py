"""The hands on a board, grouped into as many classes as there are before the flop."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem.cards import COMBOS, Cards, combo_index
from holdem.ranking import Ranking
from holdem.system.arrays import Doubles, Floats
from strategy.betting_round import realisation
from strategy.betting_round.classes import CLASSES, Classes, Deck, Exact
from strategy.ranges import COMBO_SETS, Range
from strategy.solver.runouts import Runouts

LEVELS, KINDS = 56, 3
"""Hands are grouped by equity, and each level is split by how much the run-out matters."""
BOARDS = 100
"""About so many run-outs are enough to group the hands."""
SPACING = 8
"""On the flop, one in so many hands stands for the opponent. The player's equities are exact."""
FLOOR = 0.1
"""The weight of a hand that no range holds, beside the average hand's."""
LEAST = 1e-4
"""Keeps the solver from dividing by zero."""


def bucketed(
    board: Cards, ranges: Sequence[Range | None], hole: Cards, ranking: Ranking
) -> tuple[Classes, NDArray[np.intp]]:
    """The classes, and the class of each of `COMBOS`. `hole` has the last one to itself.

    `ranges` has None for a seat that has folded.
    """
    live = np.flatnonzero(Range.full().without(board).weights)
    held = np.array([(each or Range.full()).weights[live] for each in ranges])
    held /= held.mean(axis=1, keepdims=True)
    pooled = held[[each is not None for each in ranges]].mean(axis=0) + FLOOR
    held += LEAST**2
    runouts = Runouts(board, (), ranking)
    ranks = runouts.all_ranks[:: max(len(runouts.all_ranks) // BOARDS, 1), live]
    equities, variances = _strengths(ranks, pooled)

    levels = _quantiles(equities, pooled, LEVELS)
    buckets = levels * KINDS
    for level in np.unique(levels):
        here = levels == level
        buckets[here] += _quantiles((variances + LEAST * equities)[here], pooled[here], KINDS)
    buckets[live == combo_index(*hole)] = CLASSES - 1
    sizes = np.bincount(buckets, pooled, CLASSES).astype(np.float64) + LEAST**2
    members = (np.eye(CLASSES)[buckets] * pooled[:, None] / sizes).astype(np.float32)
    sample = _sample(buckets, equities, SPACING if len(board) == 3 else 1)
    standing_in = members[sample] / (members[sample].sum(axis=0) + LEAST**2)
    compatible = (members.T @ _apart(live, live) @ members).astype(np.float64) + LEAST
    met = members.T @ _apart(live, live[sample]) @ standing_in + LEAST
    by_hand = _margins(runouts, live, live[sample])
    margins = members.T @ by_hand @ standing_in / met
    margins[-1] = -margins[:, -1]
    margins = (margins - margins.T) / 2
    correlations = variances / (equities * (1 - equities) + LEAST) @ members
    surpluses = realisation.tabulated(correlations - correlations.mean(), streets=5 - len(board))
    shares = ((1 + margins) / 2).clip(LEAST, 1 - LEAST)
    of_combo, weights = np.zeros(len(COMBOS), np.intp), np.zeros((len(ranges), len(COMBOS)))
    of_combo[live], weights[:, live] = buckets, held
    deck = Deck(of_combo, weights, board, ranking)
    own = live[sample] == combo_index(*hole)
    exact = _against(held, buckets, _apart(live, live[sample][own])[:, 0], -by_hand[:, own][:, 0])
    return Classes(sizes, compatible, shares, correlations, surpluses, deck, exact=exact), of_combo


def _against(held: Doubles, buckets: NDArray[np.intp], apart: Floats, margins: Floats) -> Exact:
    """From the player's margin over each hand, and `[seat, hand]`: the weights of the ranges."""
    members = np.eye(CLASSES)[buckets]
    whole, met = held @ members + LEAST**3, (held * apart) @ members + LEAST**4
    equities = (1 + (held * margins) @ members / met) / 2
    return Exact(met / whole + LEAST, equities.clip(LEAST, 1 - LEAST))


def _strengths(ranks: NDArray[np.uint32], pooled: Doubles) -> tuple[Doubles, Doubles]:
    """The mean and the variance, over `[board, hand]`, of the share of `pooled` that is beaten."""
    beaten, dealt = np.zeros(ranks.shape), ranks > 0
    for shares, row, present in zip(beaten, ranks, dealt, strict=True):
        _, places = np.unique(row, return_inverse=True)
        equal = np.bincount(places, pooled * present)
        shares[:] = ((np.cumsum(equal) - equal / 2) / equal.sum())[places]
    means = np.average(beaten, axis=0, weights=dealt)
    return means, np.average((beaten - means) ** 2, axis=0, weights=dealt)


def _quantiles(values: Doubles, weights: Doubles, count: int) -> NDArray[np.intp]:
    order = np.argsort(values, kind="stable")
    middles = (np.cumsum(weights[order]) - weights[order] / 2) / weights.sum()
    return np.asarray((middles * count).astype(np.intp)[np.argsort(order)])


def _sample(buckets: NDArray[np.intp], equities: Doubles, spacing: int) -> NDArray[np.intp]:
    """Hands evenly spaced through each bucket, and at least one of each."""
    order = np.lexsort((equities, buckets))
    is_first = np.diff(buckets[order], prepend=-1) > 0
    places = np.arange(len(order))
    return np.compress((places - np.maximum.accumulate(places * is_first)) % spacing == 0, order)


def _apart(own: NDArray[np.intp], other: NDArray[np.intp]) -> Floats:
    return np.asarray(COMBO_SETS[own, None] & COMBO_SETS[other] == 0, np.float32)


def _margins(runouts: Runouts, own: NDArray[np.intp], other: NDArray[np.intp]) -> Floats:
    """`[hand, opponent's hand]`: the chance of winning less that of losing."""
    equity = runouts.hands(own, other).equity
    if equity is not None:
        return equity
    ranks = runouts.all_ranks[0].astype(np.int64)
    return np.asarray(np.sign(ranks[own, None] - ranks[other]) * _apart(own, other), np.float32)
