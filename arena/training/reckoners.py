"""Bots that sample their equity and weigh it against the price, as most serious entrants do.

Before the flop that gives a play unlike any chart's: kings with a weak kicker fold to a full table,
and anything limps behind three others.
"""

from collections.abc import Iterator

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.conditions import POSTFLOP, PREFLOP, Span, Sum
from arena.sparring.dials import Dials
from arena.sparring.generic import draw_bluffs, draw_chart, draw_habits, draw_size
from arena.sparring.rules import ALL_IN, Play, Rule, bet, call, fold, only


def reckoner(dials: Dials) -> SparringBot:
    size = draw_size(dials)
    rules = [
        *(draw_habits(dials, size) if dials.sometimes(0.5) else ()),
        *only(PREFLOP, [*_before_the_flop(dials), fold()]),
        *(draw_bluffs(dials, size) if dials.sometimes(0.5) else ()),
    ]
    for streets in (c.FLOP, c.TURN, c.RIVER) if dials.sometimes(0.25) else (POSTFLOP,):
        rules += only(streets, _after_the_flop(dials))
    if dials.sometimes(0.1):
        rules.append(Rule(Play.FOLD))
    trials = dials.pick(0, dials.trials() // 2, dials.trials())
    return SparringBot("reckoner", rules, trials, draw_chart(dials))


def _worth_it(dials: Dials, equity: Sum, least: float, most: float) -> Span:
    """The equity beats the price by a margin, which may grow with the chips or the raises."""
    cost = dials.scale(0.6, 1.7) * dials.pick(c.price, c.raw_price)
    for fear, most_weight in ((c.commitment, 0.4), (c.raises, 0.07), (c.invested, 0.3)):
        if dials.sometimes(0.3):
            cost += dials.number(0, most_weight) * fear
    return equity - cost >= dials.number(least, most)


def _raises(dials: Dials, strong: Span, stronger: Span) -> Iterator[Rule]:
    limit = dials.pick(c.own_raises < dials.pick(1, 2, 100), c.raises < dials.pick(1, 2, 3))
    affordable = c.commitment <= dials.pick(1, dials.scale(0.05, 0.5))
    if dials.sometimes(0.6):
        chance = dials.pick(1, 1, dials.share(0.3, 0.9))
        yield bet(dials.pick(ALL_IN, draw_size(dials), draw_size(dials)), stronger, chance=chance)
    chance = dials.pick(1, 1, dials.share(0.3, 0.9))
    yield bet(draw_size(dials), strong, limit, affordable, chance=chance)


def _before_the_flop(dials: Dials) -> Iterator[Rule]:
    blur = dials.pick(0, dials.scale(0.01, 0.07), dials.scale(0.01, 0.07))
    equity, edge = c.equity + blur * c.noise, c.equity_edge + 6 * blur * c.noise
    level, step = dials.number(0, 1), dials.number(0.15, 0.6)
    measure, weakest, spread = dials.pick(
        *[(edge, 1.05, 0.7)] * 3,
        (equity, 0.22, 0.35),
        (equity - dials.number(0.3, 1) * c.price, 0, 0.25),
        (equity - c.price + 0.03 * c.opponents, 0.05, 0.2),
        (-1 * c.chart, -0.25, 0.15),
    )
    strong, stronger = (measure >= weakest + spread * each for each in (level, level + step))
    yield from _raises(dials, strong, stronger)
    if dials.sometimes(0.7):
        yield call(c.chart <= dials.scale(0.02, 0.3), c.to_call <= dials.scale(1, 60))
    if dials.sometimes(0.4):
        yield call(edge >= dials.number(0.8, 1.4), c.to_call <= dials.scale(1, 12))
    if dials.sometimes(0.85):
        limit = c.commitment <= dials.pick(1, dials.scale(0.03, 0.5))
        yield call(_worth_it(dials, equity, -0.14, 0.05), limit)
    yield call(stronger)


def _after_the_flop(dials: Dials) -> Iterator[Rule]:
    share = dials.pick(0, 0, dials.share(0.2, 1))
    equity = (1 - share) * c.equity + share * c.strength
    level, step = dials.number(0, 1), dials.number(0.15, 0.6)
    measure, weakest, spread = dials.pick(
        *[(equity, 0.4 + 0.15 * share, 0.35)] * 2,
        (c.equity_edge, 1.1, 0.55),
        (equity - dials.number(0.3, 1.2) * c.price, 0.35, 0.35),
        (equity + 0.06 * c.opponents - 0.05 * c.raises, 0.55, 0.3),
    )
    strong, stronger = (measure >= weakest + spread * each for each in (level, level + step))
    yield from _raises(dials, strong, stronger)
    if dials.sometimes(0.25):
        yield call(c.STRONG_DRAW, c.price <= dials.share(0.2, 0.4))
    yield call(_worth_it(dials, equity, -0.05, 0.35))
    yield call(c.strength >= dials.share(0.85, 0.97))
