"""Bots that pick on the hero, as a rival might after a night with its replays.

Each plays a competent style against everybody else. Against the hero it adds a fixed counter, or
one that follows the hero's recent frequencies. `HELD_OUT` has no part in any training.
"""

from collections.abc import Callable
from dataclasses import replace

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.conditions import FLOP, FREE, HERO_BET, HERO_LIVE, POSTFLOP, PREFLOP, RIVER
from arena.sparring.dials import Dials
from arena.sparring.entrants import calculator, tight, trapper
from arena.sparring.rules import ALL_IN, MIN_RAISE, Rule, bet, call, fold, only, pots
from arena.sparring.sound import regular

Counter = Callable[[Dials], list[Rule]]


def _calls_lighter(dials: Dials) -> list[Rule]:
    return [
        call(
            HERO_BET,
            POSTFLOP,
            c.strength - dials.share(0.1, 0.3) * c.commitment >= dials.share(0.42, 0.6),
        ),
        call(
            HERO_BET,
            PREFLOP,
            c.chart <= dials.share(0.2, 0.5),
            c.commitment <= dials.scale(0.08, 0.25),
        ),
        call(HERO_BET, PREFLOP, c.chart <= dials.scale(0.05, 0.15)),
    ]


def _raises_for_value(dials: Dials) -> Rule:
    size = pots(dials.scale(0.7, 1.3))
    return bet(size, HERO_BET, POSTFLOP, c.strength - 0.04 * c.raises >= dials.share(0.76, 0.88))


def raiser(dials: Dials) -> list[Rule]:
    """Raises the hero's bets with anything, once, and calls it down lighter."""
    size = dials.pick(MIN_RAISE, pots(dials.scale(0.5, 1.3)), pots(dials.scale(0.5, 1.3)))
    once = HERO_BET, c.own_raises <= 0, c.commitment <= dials.scale(0.08, 0.3)
    return [
        _raises_for_value(dials),
        bet(size, POSTFLOP, *once, chance=dials.share(0.3, 1)),
        bet(size, PREFLOP, *once, c.chart <= dials.share(0.15, 0.8), chance=dials.share(0.3, 1)),
        *_calls_lighter(dials),
    ]


def sheriff(dials: Dials) -> list[Rule]:
    """Checks to the hero and calls it down."""
    waits = call(HERO_LIVE, POSTFLOP, FREE, c.behind >= 1, c.mood <= dials.share(0.4, 1))
    return [waits, _raises_for_value(dials), *_calls_lighter(dials)]


def watcher(dials: Dials) -> list[Rule]:
    """Calls lighter while the hero bets often, and raises while it folds to raises."""
    often, folds = c.aggressor_image >= dials.share(0.3, 0.5), c.fold_image >= dials.share(0.4, 0.6)
    size, cheap = pots(dials.scale(0.6, 1.2)), c.commitment <= dials.scale(0.1, 0.25)
    return [
        _raises_for_value(dials),
        bet(size, HERO_BET, folds, cheap, c.own_raises <= 0, chance=dials.share(0.3, 0.8)),
        *only(often, _calls_lighter(dials)),
    ]


def floater(dials: Dials) -> list[Rule]:
    """Calls the hero's first bet with anything, and takes the pot when it slows down."""
    size, few = pots(dials.scale(0.6, 1.1)), c.opponents <= dials.pick(1, 2)
    called = c.column("last_street_move") >= 2
    return [
        bet(size, HERO_BET, c.street >= 2, c.strength - 0.03 * c.raises >= dials.share(0.8, 0.88)),
        call(HERO_BET, FLOP, few, c.price <= dials.share(0.28, 0.36), chance=dials.share(0.6, 1)),
        bet(size, HERO_LIVE, FREE, few, called, chance=dials.share(0.6, 1)),
        bet(
            size,
            HERO_BET,
            c.street >= 2,
            few,
            c.own_raises <= 0,
            c.commitment <= 0.15,
            chance=dials.share(0.2, 0.5),
        ),
        *_calls_lighter(dials),
    ]


def squeezer(dials: Dials) -> list[Rule]:
    """Attacks the hero's limps, re-raises it while it opens often, and keeps firing."""
    size, loose = pots(dials.scale(0.9, 1.5)), c.raise_image >= dials.share(0.1, 0.25)
    return [
        bet(ALL_IN, HERO_BET, PREFLOP, c.raises >= 3, c.chart <= dials.scale(0.05, 0.12)),
        bet(
            size,
            HERO_BET,
            PREFLOP,
            loose,
            c.raises <= 1,
            c.commitment <= 0.2,
            c.chart <= dials.share(0.25, 0.6),
        ),
        bet(
            size, HERO_LIVE, PREFLOP, c.UNRAISED, c.callers >= 1, c.chart <= dials.share(0.25, 0.6)
        ),
        bet(
            pots(dials.scale(0.5, 0.8)),
            HERO_LIVE,
            FREE,
            c.LED_LAST_STREET,
            c.opponents <= 2,
            chance=dials.share(0.5, 0.9),
        ),
        _raises_for_value(dials),
        *_calls_lighter(dials),
    ]


def jammer(dials: Dials) -> list[Rule]:
    """Shoves over the hero's bets with a fair hand or a draw, more often the more it folds."""
    worth_it, eagerness = (
        c.depth <= dials.scale(4, 10),
        0.3 * c.fold_image + 0.2 * c.aggressor_image,
    )
    return [
        bet(
            ALL_IN, HERO_BET, POSTFLOP, worth_it, c.strength + eagerness >= dials.number(0.92, 1.05)
        ),
        bet(ALL_IN, HERO_BET, POSTFLOP, worth_it, c.STRONG_DRAW, chance=dials.share(0.4, 0.9)),
        bet(
            ALL_IN,
            HERO_BET,
            PREFLOP,
            worth_it,
            c.chart - 0.2 * c.raise_image <= dials.scale(0.03, 0.1),
        ),
        bet(
            pots(1),
            HERO_BET,
            RIVER,
            c.raises <= 1,
            c.price <= 0.28,
            c.made <= 0,
            chance=dials.share(0.2, 0.6),
        ),
        *_calls_lighter(dials),
    ]


def turncoat(dials: Dials) -> list[Rule]:
    """Raises the hero with anything, and in some rounds of every game only with the goods."""
    first = dials.number(5, 30)
    honest = [
        bet(pots(dials.scale(0.7, 1.3)), HERO_BET, POSTFLOP, c.strength >= dials.share(0.8, 0.88)),
        call(HERO_BET, POSTFLOP, c.strength - 0.2 * c.commitment >= dials.share(0.52, 0.62)),
        fold(HERO_BET, POSTFLOP),
    ]
    return [
        *only(c.round_number.between(first, first + dials.number(12, 22)), honest),
        *raiser(dials),
    ]


TRAINED_ON: tuple[Counter, ...] = (raiser, sheriff, watcher)
HELD_OUT: tuple[Counter, ...] = (floater, squeezer, jammer, turncoat)


def with_counter(bot: SparringBot, counter: Counter, dials: Dials) -> SparringBot:
    return replace(bot, name=counter.__name__, rules=[*counter(dials), *bot.rules])


def ambusher(counter: Counter, dials: Dials) -> SparringBot:
    return with_counter(dials.pick(regular, tight, calculator, trapper)(dials), counter, dials)
