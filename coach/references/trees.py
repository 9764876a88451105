"""The solver's tree for one street of a real hand: cheap, and holding the sizes that were bet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.verdicts import BLUNDER_COST, MISTAKE_COST, RatedMove, main_play, margin_in
from holdem.cards import Cards, combo_index
from holdem.hand import Street
from strategy.ranges import Range
from strategy.solver import IP, OOP, Action, Size, Sizing, Solution, Spot, solve
from strategy.solver.tree import Node
from strategy.strength.holding import bucket_combos

SAME_SIZE = 2.0
"""A played size takes the place of the nearest usual one, if it is within this factor."""
MOST_WORK = 26_000_000
"""For one iteration. A whole solve then takes a second or two."""
HANDS_OF_OVERHEAD = 60


class Later(NamedTuple):
    """How finely the later streets are played out, and for how long the tree is then solved."""

    sizings: tuple[Sizing, ...]
    runouts: tuple[int | None, ...]
    most_iterations: int


@dataclass(frozen=True)
class Plan:
    """How a street is solved."""

    sizing: Sizing
    later: tuple[Later, ...]
    """From the finest down. The first that fits in `MOST_WORK` is taken, or else the last."""
    most_hands: int
    """In each range."""
    target: float
    """Exploitability, in percent of the pot."""

    def solve(self, spot: Spot) -> Solution:
        """Solve the first street's sizes of a spot, with this plan's later streets."""
        for later in self.later:
            chosen = replace(spot, sizings=(spot.sizings[0], *later.sizings), runouts=later.runouts)
            if _work(chosen) <= MOST_WORK:
                break
        return solve(chosen, self.target, max_iterations=later.most_iterations)


Plans = Mapping[Street, Plan]

_TWO_BETS, _ONE_BET = Sizing.parse("33%,75%", "75%", 1), Sizing.parse("75%")
_TURN, _RIVER = replace(_TWO_BETS, max_raises=2), Sizing.parse("33%,75%,150%", "75%,allin", 3)
_AFTER_FLOP = (
    Later((_TWO_BETS, _ONE_BET), (None, 13), 110),
    Later((_ONE_BET,), (None, 13), 70),
    Later((_ONE_BET,), (None, 4), 45),
)
_AFTER_TURN = (
    Later((_TWO_BETS,), (None,), 150),
    Later((Sizing.parse("66%", "100%", 1),), (None,), 150),
)
CHEAP: Plans = {
    Street.FLOP: Plan(_TWO_BETS, _AFTER_FLOP, most_hands=160, target=0.3),
    Street.TURN: Plan(_TURN, _AFTER_TURN, most_hands=300, target=0.4),
    Street.RIVER: Plan(_RIVER, (Later((), (None,), 1500),), most_hands=1326, target=0.05),
}
SKETCHED: Plans = {
    Street.FLOP: Plan(_TWO_BETS, (Later((_ONE_BET,), (16, 4), 40),), most_hands=160, target=0.7),
    Street.TURN: Plan(_TURN, (Later((_ONE_BET,), (None,), 70),), most_hands=200, target=0.4),
    Street.RIVER: CHEAP[Street.RIVER],
}
"""In a fraction of the time: enough for the ranges that a street leaves, or a clear verdict."""
CLEAR = 0.025
"""A sketch's EVs are seldom wrong by this share of the pot, or by twice that for a poor action."""


def is_clear(options: Sequence[RatedMove], played: RatedMove, pot: float) -> bool:
    """Whether a finer solve would hardly change a sketch's verdict. The pot is in big blinds."""
    main, doubt = main_play(options), CLEAR * pot
    if played == main:
        return all(each.ev < main.ev - doubt for each in options if each != main)
    borders = margin_in(pot), MISTAKE_COST, BLUNDER_COST
    lost = main.ev - played.ev
    return (
        not played.frequency and lost > 0 and all(abs(lost - each) > 2 * doubt for each in borders)
    )


def _work(spot: Spot) -> int:
    """The last street's decisions on all its boards, times the hands: what an iteration costs."""
    unseen = range(52 - len(spot.board), 47, -1)
    boards = math.prod(count or most for count, most in zip(spot.runouts, unseen, strict=False))
    hands = np.count_nonzero(spot.oop.weights) + np.count_nonzero(spot.ip.weights)
    rows = sum(spot.tree().extent.table_rows(len(unseen), player) for player in (OOP, IP))
    return int(rows * boards * (hands + HANDS_OF_OVERHEAD))


def with_line(spot: Spot, line: Sequence[Action]) -> Spot:
    """The spot whose tree holds `line`, and a re-raise if the line has a raise to answer.

    Two sizes that are nearly the same would split a frequency at random, so the usual one goes.
    A line that is in the tree already changes nothing, and the spot's solution can be used again.
    """
    sizing, *later = spot.sizings
    raises = sum(action.is_wager for action in line) - 1
    if sizing.max_raises is not None and raises >= sizing.max_raises:
        sizing = replace(sizing, max_raises=raises + 1)
    wagers, faced, held = 0, 0.0, 0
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
