"""The solver's tree for one street of a real hand: cheap, and holding the sizes that were bet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from holdem.cards import Cards, combo_index
from holdem.hand import Street
from strategy.ranges import Range
from strategy.solver import Action, Size, Sizing, Solution, Spot, solve
from strategy.solver.tree import Node
from strategy.strength.holding import bucket_combos

SAME_SIZE = 2.0
"""A played size takes the place of the nearest usual one, if it is within this factor."""


@dataclass(frozen=True)
class Plan:
    """How a street is solved."""

    sizings: tuple[Sizing, ...]
    runouts: tuple[int | None, ...]
    most_hands: int
    """In each range."""
    target: float
    """Exploitability, in percent of the pot."""
    most_iterations: int

    def solve(self, spot: Spot) -> Solution:
        return solve(spot, self.target, max_iterations=self.most_iterations)


Plans = Mapping[Street, Plan]

_FLOP = Sizing.parse("33%,75%", "75%", 1), Sizing.parse("66%")
_TURN = Sizing.parse("33%,75%", "75%", 2), Sizing.parse("66%", "100%", 1)
_RIVER = (Sizing.parse("33%,75%,150%", "75%,allin", 3),)
CHEAP: Plans = {
    Street.FLOP: Plan(_FLOP, (16, 4), most_hands=160, target=0.7, most_iterations=120),
    Street.TURN: Plan(_TURN, (None,), most_hands=300, target=0.4, most_iterations=150),
    Street.RIVER: Plan(_RIVER, (None,), most_hands=1326, target=0.05, most_iterations=1500),
}


def with_line(spot: Spot, line: Sequence[Action]) -> Spot:
    """The spot whose tree holds `line`, and a re-raise if the line has a raise to answer.

    Two sizes that are nearly the same would split a frequency at random, so the usual one goes.
    A line that is in the tree already changes nothing, and the spot's solution can be used again.
    """
    sizing, *later = spot.sizings
    raises = sum(action.is_wager for action in line) - 1
    if sizing.max_raises is not None and raises >= sizing.max_raises:
        sizing = replace(sizing, max_raises=raises + 1)
    wagers, faced, held = 0, 0, 0
    for place, action in enumerate(line):
        if not action.is_wager:
            continue
        usual = _node(replace(spot, sizings=(sizing,), runouts=(1,), line=(*line[:place],)))
        if all(each.amount != action.amount for each in usual.actions):
            held = place + 1
            size = Size(100 * (action.amount - faced) / (spot.pot + 2 * faced), "%")
            if action.amount < spot.stack and wagers == 0:
                sizing = replace(sizing, bets=_swap(sizing.bets, size))
            elif action.amount < spot.stack and wagers == 1:
                sizing = replace(sizing, raises=_swap(sizing.raises, size))
        wagers, faced = wagers + 1, action.amount
    return replace(spot, sizings=(sizing, *later), line=(*line[:held],))


def _node(spot: Spot) -> Node:
    """Where the spot's line leads, in a tree of this street alone."""
    node = replace(spot, sizings=(spot.sizings[0], Sizing())).tree()
    for action in spot.line:
        node = node.children[node.find(action)]
    return node


def _swap(sizes: tuple[Size, ...], played: Size) -> tuple[Size, ...]:
    def distance(size: Size) -> float:
        return abs(math.log(size.number / played.number))

    nearest = min(sizes, key=distance)
    if distance(nearest) > math.log(SAME_SIZE):
        return sizes
    return tuple(played if size == nearest else size for size in sizes)


def thinned(hands: Range, board: Cards, most: int, keep: Cards = ()) -> Range:
    """About `most` of a range's hands, which stand for the rest. `keep` is always among them.

    The sample is evenly spaced through the hands in order of strength, so each kind of hand keeps
    its share. A hand's chance of being kept follows its weight.
    """
    weights = hands.without(board).weights
    weights = weights / weights.sum()
    if np.count_nonzero(weights) > most:
        step = 1 / most
        for _ in range(8):
            step *= np.minimum(weights / step, 1).sum() / most
        order = _by_strength(board)
        marks = np.floor(np.cumsum(np.minimum(weights / step, 1)[order]) + 0.5)
        kept = np.zeros(len(weights), bool)
        kept[order] = np.diff(marks, prepend=0) > 0
        weights = np.maximum(weights, step) * kept
    if keep:
        own = combo_index(*keep)
        weights[own] = max(weights[own], 0.01 * weights.max())
    return Range(weights / weights.max())


def stand_ins(sample: Range, board: Cards) -> NDArray[np.intp]:
    """For each of `COMBOS`: itself if it is in a thinned range, or else the nearest that is."""
    order = _by_strength(board)
    kept = np.flatnonzero(sample.weights[order])
    nearest = np.searchsorted((kept[:-1] + kept[1:]) / 2, np.argsort(order))
    return order[kept[nearest]]


def _by_strength(board: Cards) -> NDArray[np.intp]:
    return np.argsort(bucket_combos(board), kind="stable")
