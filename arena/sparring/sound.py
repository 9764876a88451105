"""Sound poker without a solver: value bets with bluffs beside them, and defence by the price."""

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.charts import linear_chart
from arena.sparring.conditions import FLOP, FREE, POSTFLOP, PREFLOP, RIVER, UNRAISED
from arena.sparring.dials import Dials
from arena.sparring.rules import ALL_IN, Rule, bet, blinds, call, fold, only, pots


def sound_postflop(dials: Dials) -> list[Rule]:
    """Each raise before and each opponent asks for a better hand. A draw stands in for one."""
    small, large = pots(dials.scale(0.33, 0.55), 0.1), pots(dials.scale(0.65, 1), 0.1)
    heads_up, tightness = c.opponents <= 1, dials.number(-0.03, 0.03)
    value = c.strength - 0.035 * c.opponents - 0.02 * c.street >= 0.68 + tightness
    monster = c.strength - 0.022 * c.raises - 0.008 * c.opponents >= 0.9 + tightness / 2
    pressure = (
        0.45 * c.price + 0.035 * c.aggressor_raises + 0.03 * c.opponents + 0.08 * c.commitment
    )
    rules = [
        call(
            monster,
            c.street <= 2,
            c.raises <= 1,
            c.opponents <= 2,
            c.mood <= dials.share(0.15, 0.3),
        ),
        bet(ALL_IN, monster, c.depth <= 1.5),
        bet(large, monster),
        bet(small, FREE, FLOP, value, chance=dials.share(0.7, 0.9)),
        bet(large, FREE, c.street >= 2, value, chance=dials.share(0.7, 0.9)),
        bet(small, FREE, FLOP, c.LED_LAST_STREET, c.opponents <= 2, chance=dials.share(0.3, 0.5)),
        bet(large, FREE, c.STRONG_DRAW, c.opponents <= 2, chance=dials.share(0.4, 0.6)),
        bet(
            small,
            FREE,
            heads_up,
            c.behind <= 0,
            c.street <= 2,
            c.made <= 0,
            chance=dials.share(0.2, 0.35),
        ),
        bet(large, FREE, RIVER, heads_up, c.strength <= 0.3, chance=dials.share(0.2, 0.35)),
        bet(
            large,
            c.raises.equals(1),
            c.STRONG_DRAW,
            c.commitment <= 0.15,
            chance=dials.share(0.15, 0.3),
        ),
        call(c.strength - pressure >= 0.36 + tightness),
        call(c.strength >= 0.93),
        call(c.STRONG_DRAW, c.price + 0.08 * c.street <= 0.44),
        call(FLOP, heads_up, c.price <= 0.26, c.strength + 0.15 * c.straight_outs >= 0.47),
    ]
    return only(POSTFLOP, rules)


def polar_postflop(dials: Dials) -> list[Rule]:
    """Bets small and often on the flop, and then large with the best hands and the worst.

    It has no part in any training.
    """
    small, huge = pots(dials.scale(0.25, 0.36)), pots(dials.scale(0.9, 1.5))
    few, later = c.opponents <= 2, c.street >= 2
    edge = c.strength - 0.025 * c.opponents - 0.03 * c.aggressor_raises
    pressure = 0.55 * c.price + 0.012 * c.street + 0.07 * c.commitment
    rules = [
        call(FREE, FLOP, c.behind >= 1, c.column("led_last_street") <= 0, few, chance=0.85),
        bet(small, FREE, FLOP, c.opponents <= 1, chance=dials.share(0.55, 0.75)),
        bet(pots(0.5), FREE, FLOP, edge >= 0.7),
        bet(huge, FREE, later, edge >= dials.share(0.82, 0.86), chance=0.8),
        bet(pots(0.5), FREE, later, edge >= 0.7, chance=0.65),
        bet(huge, FREE, later, few, c.STRONG_DRAW, chance=dials.share(0.35, 0.6)),
        bet(huge, FREE, RIVER, c.opponents <= 1, c.strength <= 0.25, chance=dials.share(0.25, 0.4)),
        bet(pots(0.8), c.RAISED, edge >= 0.85, chance=0.7),
        bet(
            pots(0.8),
            c.raises.equals(1),
            FLOP,
            c.flush_draw + c.straight_outs >= 1,
            few,
            c.commitment <= 0.1,
            chance=0.22,
        ),
        call(edge - pressure >= dials.share(0.3, 0.36)),
        call(c.strength >= 0.93),
        call(c.STRONG_DRAW, c.price + 0.08 * c.street <= 0.45),
    ]
    return only(POSTFLOP, rules)


def regular(dials: Dials) -> SparringBot:
    """Raises or folds by a chart that widens toward the button, and then plays soundly."""
    width, opening = dials.scale(0.8, 1.3), blinds(dials.number(1.1, 2))._replace(plus=c.callers)
    reraise, premium = pots(dials.scale(0.8, 1.2)), c.chart <= dials.scale(0.025, 0.045)
    opens = zip((0, 1, 2, 3, 8), (0.44, 0.3, 0.23, 0.18, 0.13), strict=True)
    cheap, big_blind = c.to_call <= 4, c.column("big_blind") >= 1
    preflop = [
        bet(ALL_IN, c.column("effective") <= 12, c.raises <= 1, c.chart <= 0.2 * width),
        bet(ALL_IN, premium, c.raises >= 3),
        bet(reraise, premium, c.RAISED),
        *(
            bet(opening, UNRAISED, c.position <= seats, c.chart + 0.03 * c.callers <= width * share)
            for seats, share in opens
        ),
        bet(opening, UNRAISED, c.opponents <= 1, c.chart <= 0.4 * width),
        call(UNRAISED, c.to_call <= 0.5, c.chart <= 0.65 * width),
        call(UNRAISED, c.callers >= 1, c.chart <= 0.25 * width),
        bet(
            reraise,
            c.raises.equals(1),
            cheap,
            c.chart <= 0.2 * width,
            chance=dials.share(0.15, 0.35),
        ),
        call(c.raises.equals(1), big_blind, c.chart + 0.1 * c.to_call <= 0.65 * width),
        call(c.chart + 0.012 * c.to_call - 0.05 * c.own_raises <= 0.16 * width),
        call(c.chart <= 0.05 * width, c.raises <= 2),
    ]
    chart = linear_chart(low=0.6, pair=dials.number(8, 11), suited=dials.number(2, 3), gap=-0.3)
    rules = [*only(PREFLOP, preflop), fold(PREFLOP), *sound_postflop(dials)]
    return SparringBot("regular", rules, chart=chart)
