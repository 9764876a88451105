"""Bots with no plan: each kind of spot has thresholds of its own, as in code that grew by patches.

They teach the action model to believe what it has counted, even where no style would predict it.
"""

from collections.abc import Iterator

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.conditions import FACING_BET, FREE, POSTFLOP, PREFLOP, Span
from arena.sparring.dials import Dials
from arena.sparring.generic import (
    CHART,
    Yardstick,
    draw_chart,
    draw_size,
    draw_yardsticks,
)
from arena.sparring.rules import ALL_IN, Play, RaiseSize, Rule, bet, call, only

Spot = tuple[Span, ...]


def patchwork(dials: Dials) -> SparringBot:
    """Half of them do not notice whether there is a bet to call, like many first attempts."""
    before, after = draw_yardsticks(dials)
    if dials.sometimes(0.07):
        after = CHART
    if dials.sometimes(0.55):
        blur = dials.scale(0.06, 1.2)
        before, after = before.blurred(blur), after.blurred(blur)
    size, rules = draw_size(dials), []
    giving_up = dials.pick(Play.FOLD, Play.CHECK_OR_FOLD, Play.CHECK_OR_FOLD)
    for_raising = draw_yardsticks(dials) if dials.sometimes(0.25) else (before, after)
    for phase, *hands in zip((PREFLOP, POSTFLOP), (before, after), for_raising, strict=True):
        playing, raising = dials.scale(0.08, 1.3), dials.scale(0.02, 1.2)
        variety = dials.scale(1.1, 2.5)
        patches: list[Rule] = []
        for spot, tightening in _spots(dials):
            if dials.sometimes(0.15):
                size = draw_size(dials)
            calls = playing * tightening * dials.scale(1 / variety, variety)
            raises = calls * raising * dials.scale(1 / variety, variety)
            patches += _patch(dials, spot, hands, size, calls, raises)
            patches.append(Rule(giving_up, spot))
        rules += only(phase, patches)
    sampled = any(name.startswith("equity") for name, _ in after.measure.terms)
    return SparringBot("patchwork", rules, dials.trials() // 2 if sampled else 0, draw_chart(dials))


def _spots(dials: Dials) -> Iterator[tuple[Spot, float]]:
    """From the most particular spot to every spot, each with how much of its range stays."""
    pressure, least, most = dials.pick(
        *[(c.to_call, 1, 30), (c.commitment, 0.02, 0.9), (c.column("top"), 1, 30)] * 2,
        *[(c.raw_price, 0.12, 0.45), (c.price, 0.12, 0.45), (c.raw_pot, 4, 60)],
        (c.invested, 0.03, 0.6),
    )
    cliffs = sorted(dials.scale(least, most) for _ in range(dials.pick(0, 1, 1, 2, 3)))
    step = dials.share(0.15, 0.8)
    for steps, cliff in reversed(list(enumerate(cliffs, 1))):
        yield (FACING_BET, pressure > cliff), step**steps
    particular: tuple[Spot, ...] = (
        (c.own_raises >= 1,),
        (c.raises >= 2,),
        (c.stack <= dials.scale(5, 45),),
        (c.stack >= dials.scale(55, 150),),
        (c.round_number >= dials.number(10, 48),),
        (c.opponents <= dials.pick(1, 2, 3),),
        (c.position <= dials.pick(0, 1, 2, 3),),
        (c.column("dealt") <= dials.pick(3, 4, 6),),
        (c.RIVER,),
        (c.FLOP,),
        (c.HERO_BET,),
    )
    yield from ((spot, 1) for spot in particular if dials.sometimes(0.13))
    if dials.sometimes(0.5):
        yield (dials.pick(FREE, c.UNRAISED),), 1.5
    yield (), 1


def _patch(
    dials: Dials, spot: Spot, hands: list[Yardstick], size: RaiseSize, calls: float, raises: float
) -> Iterator[Rule]:
    calling, hand = hands
    if dials.sometimes(0.15):
        yield bet(
            dials.pick(ALL_IN, draw_size(dials)), *spot, hand.top(raises * dials.share(0.1, 0.6))
        )
    if dials.sometimes(0.85):
        chance = dials.pick(1, 1, dials.share(0.2, 0.95))
        yield bet(size, *spot, hand.top(min(raises, calls)), chance=chance)
    if dials.sometimes(0.15):
        yield bet(size, *spot, c.commitment <= dials.scale(0.05, 2), chance=dials.scale(0.03, 0.5))
    yield call(*spot, calling.top(calls), chance=dials.pick(1, 1, 1, dials.share(0.6, 0.98)))
    if dials.sometimes(0.15):
        yield call(*spot, chance=dials.scale(0.05, 0.6))
