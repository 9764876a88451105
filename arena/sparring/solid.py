"""`solid`: the preflop equilibrium, and sound poker after the flop.

The charts are solved by `scripts/make_solid.py` for each spot of a grid, at a table of nine. A spot
with fewer players is the same one after folds.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import inf, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.conditions import Span, Sum
from arena.sparring.dials import Dials
from arena.sparring.rules import ALL_IN, Play, Rule, blinds, fold, pots
from arena.sparring.sound import polar_postflop, sound_postflop
from holdem.system.arrays import Floats
from learning.forest import lookup_tree
from strategy.features import feature_names

CHARTS_FILE = Path(__file__).with_name("solid.npz")
SEATS = 9
SMALL_BLIND, BIG_BLIND = SEATS - 2, SEATS - 1
DEPTHS = (12, 25, 50, 100)
BETS = (2.3, 4.5, 9, 20, 45, 100)
SURELY = 12.0
"""Log-odds."""


class ChartKey(NamedTuple):
    depth: int
    """The effective stack, in big blinds."""
    seat: int
    """In the order of play."""
    raises: int
    """Two stands for more too."""
    own: int
    """What this seat did before: nothing, a call or a raise."""
    size: float
    """The bet faced, in big blinds. In an unraised pot, the number of limpers."""


def spots() -> Iterator[ChartKey]:
    for depth, seat in product(DEPTHS, range(SEATS)):
        yield from (
            ChartKey(depth, seat, 0, 0, limpers)
            for limpers in range(seat == BIG_BLIND, min(seat, 2) + 1)
        )
        sizes = [*(bet for bet in BETS if bet < 0.6 * depth), depth]
        yield from (ChartKey(depth, seat, 1, 0, size) for size in sizes if seat)
        yield from (ChartKey(depth, seat, 1, 1, size) for size in sizes if seat < BIG_BLIND)
        yield from (ChartKey(depth, seat, 2, 0, size) for size in sizes[1:] if seat > 1)
        yield from (ChartKey(depth, seat, 2, own, size) for own in (1, 2) for size in sizes[1:])


def _nearest(column: Sum, value: float, grid: list[float]) -> Span:
    """Where `value` is the nearest of the grid, by ratio."""
    below = max((each for each in grid if each < value), default=0)
    above = min((each for each in grid if each > value), default=inf)
    return column.between(sqrt(below * value), sqrt(value * above))


def _conditions(spot: ChartKey, sizes: list[float]) -> tuple[Span, ...]:
    seat = 20 * c.column("small_blind") + 40 * c.column("big_blind") + c.position
    seats = {SMALL_BLIND: seat.between(20, 39), BIG_BLIND: seat >= 40, 0: seat.between(6, 19)}
    own = c.column("street_move")
    return (
        seats.get(spot.seat, seat.equals(SMALL_BLIND - 1 - spot.seat)),
        _nearest(c.column("effective") + c.column("own_bet"), spot.depth, [*DEPTHS]),
        c.raises.between(spot.raises, spot.raises if spot.raises < 2 else inf),
        own.equals(spot.own + 1) if spot.own else own <= 1,
        _nearest(c.to_call + c.column("own_bet"), spot.size, sizes)
        if spot.raises
        else c.callers.between(spot.size, spot.size if spot.size < max(sizes) else inf),
    )


@cache
def _charts() -> Floats:
    """As `[spot, play, class]`: how often to shove, to raise and to call, in 255ths."""
    with np.load(CHARTS_FILE) as stored:
        charts: Floats = stored["charts"] / np.float32(255)
    return charts


def chart_rules(charts: Floats) -> list[Rule]:
    grid, column, rules = list(spots()), feature_names().index("bucket"), []
    sizes: dict[tuple[float, ...], list[float]] = {}
    for spot in grid:
        sizes.setdefault(spot[:-1], []).append(spot.size)
    left = 1 - np.cumsum(charts, axis=1) + charts
    chances = (charts / left.clip(1e-3)).clip(1e-9, 1 - 1e-7)
    log_odds = np.log(chances / (1 - chances)).clip(-SURELY, SURELY)
    for spot, by_play in zip(grid, log_odds, strict=True):
        conditions = _conditions(spot, sizes[spot[:-1]])
        size = pots(1 if spot.raises < 2 else 0.6) if spot.raises or spot.size else blinds(1.3)
        plays = (Play.RAISE, ALL_IN), (Play.RAISE, size), (Play.CALL, size)
        rules += [
            Rule(play, conditions, size=amount, forest=lookup_tree(column, row))
            for (play, amount), row in zip(plays, by_play, strict=True)
            if row.max() > -SURELY
        ]
    return rules


@cache
def _equilibrium() -> list[Rule]:
    return chart_rules(_charts())


def solid(dials: Dials) -> SparringBot:
    """After the flop half of them bet mostly for value, and half with polar sizes."""
    postflop = dials.pick(sound_postflop, polar_postflop)(dials)
    return SparringBot("solid", [*postflop, fold(c.POSTFLOP), *_equilibrium()])


def imperfect_solid(dials: Dials) -> SparringBot:
    """For training: the charts with each play made more or less tempting. It is never polar."""
    tempting = np.array([[dials.scale(0.3, 3)] for _ in range(3)], np.float32)
    blur = dials.scale(0.003, 0.05)
    charts = (_charts() + blur * _charts().mean(axis=0)) * tempting
    folds = (1 - _charts().sum(axis=1, keepdims=True)).clip(0) + blur
    charts = np.round(charts / (charts.sum(axis=1, keepdims=True) + folds), 2)
    return SparringBot("solid", [*sound_postflop(dials), fold(c.POSTFLOP), *chart_rules(charts)])
