"""The styles of the contest's open rounds. Each function draws one member of its style."""

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.charts import equity_chart
from arena.sparring.conditions import FLOP, FREE, POSTFLOP, PREFLOP, RAISED, RIVER, UNRAISED
from arena.sparring.dials import Dials
from arena.sparring.rules import ALL_IN, MIN_RAISE, Play, Rule, bet, blinds, call, fold, only, pots


def shover(dials: Dials) -> SparringBot:
    """Shoves above an equity threshold, and otherwise folds."""
    if dials.sometimes(0.5):
        before, after = c.strength >= dials.share(0.56, 0.72), c.strength >= dials.share(0.65, 0.92)
    else:
        before, after = c.equity_edge >= dials.number(1.2, 1.7), c.equity >= dials.share(0.5, 0.85)
    rules = [bet(ALL_IN, PREFLOP, before), bet(ALL_IN, POSTFLOP, after)]
    return SparringBot("shover", rules, dials.trials())


def limper(dials: Dials) -> SparringBot:
    """Limps or calls down to one threshold, and shoves above another."""
    measure, ease = dials.pick((c.strength, 0.0), (c.equity, 0.15))
    rules = [
        bet(ALL_IN, PREFLOP, c.chart <= dials.scale(0.01, 0.08)),
        call(PREFLOP, c.chart <= dials.share(0.25, 0.7), c.to_call <= dials.scale(1.2, 5)),
        call(PREFLOP, c.chart <= dials.scale(0.05, 0.3)),
        bet(ALL_IN, POSTFLOP, measure >= dials.share(0.8, 0.95) - ease),
        call(POSTFLOP, measure >= dials.share(0.45, 0.75) - ease),
    ]
    return SparringBot("limper", rules, dials.trials())


def tight(dials: Dials) -> SparringBot:
    """Plays a chart that widens with position, and makes a continuation bet."""
    early, per_seat = dials.share(0.06, 0.16), dials.share(0.01, 0.035)
    in_chart = c.chart + per_seat * c.position <= early + 6 * per_seat
    premium, size = dials.scale(0.02, 0.05), pots(dials.scale(0.45, 0.9))
    preflop = [
        bet(ALL_IN, c.raises >= 2, c.chart <= premium),
        bet(pots(dials.scale(0.7, 1.3)), RAISED, c.chart <= premium),
        bet(blinds(dials.number(1.2, 3))._replace(plus=c.callers), UNRAISED, in_chart),
        call(c.chart <= dials.share(0.07, 0.16), c.commitment <= dials.scale(0.1, 0.35)),
        call(c.to_call <= 0.5, c.chart <= dials.share(0.25, 0.6)),
    ]
    postflop = [
        bet(size, c.strength >= dials.share(0.88, 0.96)),
        bet(size, FREE, c.TOP_PAIR),
        bet(size, FREE, FLOP, c.LED_LAST_STREET, chance=dials.share(0.55, 1)),
        call(c.TOP_PAIR, c.strength - dials.share(0.05, 0.25) * c.commitment >= 0.65),
        call(c.STRONG_DRAW, c.price <= dials.share(0.22, 0.35)),
        call(c.PAIR, c.bet_to_pot <= dials.scale(0.2, 0.6)),
    ]
    rules = [*only(PREFLOP, preflop), *only(POSTFLOP, postflop)]
    return SparringBot("tight", rules, chart=equity_chart(dials.pick(2, 3, 5)))


def min_raiser(dials: Dials) -> SparringBot:
    """Min-raises or calls by heads-up equity, however many are in the pot."""
    strength = c.strength + dials.share(0, 0.06) * c.noise
    wariness, calling = dials.share(0, 0.25), dials.share(0.42, 0.58)
    patient = c.own_raises < dials.pick(1, 2, 3, 100)
    rules = [
        bet(MIN_RAISE, PREFLOP, strength >= calling + dials.share(0.04, 0.15), patient),
        bet(MIN_RAISE, POSTFLOP, strength >= calling + dials.share(0.1, 0.33), patient),
        call(strength - wariness * c.commitment >= calling),
    ]
    return SparringBot("min-raiser", rules)


def station(dials: Dials) -> SparringBot:
    """Sees cheap flops, and calls with any made hand."""
    rules = [
        call(PREFLOP, c.chart <= dials.share(0.45, 1), c.to_call <= dials.scale(2, 12)),
        call(dials.pick(c.PAIR, c.category >= 1)),
        call(PREFLOP, c.chart <= dials.scale(0.04, 0.25)),
        call(c.STRONG_DRAW, c.commitment <= dials.share(0, 0.6)),
    ]
    if dials.sometimes(0.5):
        rules.insert(0, bet(pots(dials.scale(0.25, 1)), c.TOP_PAIR, c.category >= dials.pick(2, 3)))
    return SparringBot("station", rules)


def failed(dials: Dials) -> SparringBot:
    """Folds for ever, even when checking is free, as a bot that the tester has failed."""
    return SparringBot("failed", [Rule(Play.FOLD)])


def maniac(dials: Dials) -> SparringBot:
    """Bets and raises with almost anything, and seldom lets go."""
    size, wildness = pots(dials.scale(0.6, 2), dials.share(0, 0.5)), dials.share(0.45, 0.9)
    rules = [
        bet(ALL_IN, chance=dials.share(0, 0.06)),
        bet(size, c.strength >= dials.share(0.58, 0.78)),
        bet(size, UNRAISED, chance=wildness),
        bet(size, c.commitment <= dials.scale(0.1, 0.5), chance=wildness * dials.share(0.3, 0.7)),
        call(c.strength - dials.share(0.1, 0.3) * c.commitment >= dials.share(0.25, 0.45)),
        call(c.STRONG_DRAW),
    ]
    return SparringBot("maniac", rules)


def stabber(dials: Dials) -> SparringBot:
    """Limps most hands, bets at pots that nobody has claimed, and gives up to resistance."""
    stab = pots(dials.scale(0.35, 0.8), dials.share(0, 0.15))
    preflop = [
        bet(pots(dials.scale(0.7, 2)), c.chart <= dials.scale(0.015, 0.05)),
        call(UNRAISED, c.chart <= dials.share(0.55, 1)),
        call(c.chart <= dials.share(0.08, 0.3), c.to_call <= dials.scale(2, 6)),
    ]
    postflop = [
        bet(pots(dials.scale(0.6, 1.2)), c.strength >= dials.share(0.88, 0.96)),
        bet(
            stab,
            FREE,
            c.opponents <= dials.pick(2, 3, 4, 9),
            c.invested <= dials.scale(0.08, 0.4),
            chance=dials.share(0.7, 1),
        ),
        call(c.strength - dials.share(0.2, 0.4) * c.price >= dials.share(0.62, 0.76)),
    ]
    return SparringBot("stabber", [*only(PREFLOP, preflop), *only(POSTFLOP, postflop)])


def trapper(dials: Dials) -> SparringBot:
    """Checks its good hands in order to raise, and calls down those who bet often."""
    strong, size = c.strength >= dials.share(0.8, 0.9), pots(dials.scale(0.6, 1.3), 0.1)
    frequent = c.aggressor_image >= dials.share(0.38, 0.55)
    premium = c.chart <= dials.scale(0.025, 0.05)
    preflop = [
        call(UNRAISED, premium, c.position >= 3, chance=dials.share(0.4, 0.9)),
        bet(size, premium),
        call(c.chart <= dials.share(0.2, 0.45), c.to_call <= dials.scale(1.5, 4)),
        call(c.chart <= dials.share(0.06, 0.12), c.commitment <= dials.scale(0.15, 0.5)),
    ]
    postflop = [
        call(FREE, c.behind >= 1, c.street <= 2, c.mood <= dials.share(0.7, 1)),
        bet(size, FREE, strong),
        bet(size, c.strength >= dials.share(0.94, 0.98)),
        bet(size, c.raises <= 1, strong, c.commitment <= 0.3, chance=dials.share(0.6, 1)),
        bet(size, c.raises.equals(1), frequent, c.commitment <= 0.1, chance=dials.share(0.1, 0.3)),
        call(frequent, c.strength - 0.25 * c.commitment >= dials.share(0.42, 0.58)),
        call(c.strength - 0.2 * c.commitment - 0.3 * c.price >= dials.share(0.56, 0.68)),
        call(c.STRONG_DRAW, c.price <= 0.3),
    ]
    return SparringBot("trapper", [*only(PREFLOP, preflop), *only(POSTFLOP, postflop)])


def calculator(dials: Dials) -> SparringBot:
    """Weighs its equity against the pot odds, discounted for the strength that a bet shows."""
    size, respect = pots(dials.scale(0.5, 1), dials.share(0, 0.25)), dials.share(0.06, 0.13)
    preflop = [
        bet(size, c.chart <= dials.scale(0.02, 0.04)),
        bet(size, UNRAISED, c.equity_edge >= dials.number(1.2, 1.5)),
        call(UNRAISED, c.equity_edge >= dials.number(0.95, 1.2)),
        call(c.commitment <= dials.scale(0.06, 0.15), c.equity_edge >= dials.number(1.2, 1.45)),
        call(c.strength - 0.12 * c.commitment >= dials.share(0.6, 0.65)),
    ]
    postflop = [
        bet(size, c.equity - 0.04 * c.raises >= dials.share(0.74, 0.85)),
        bet(size, FREE, c.equity + 0.07 * c.opponents >= dials.share(0.62, 0.76)),
        bet(size, FREE, c.STRONG_DRAW, c.opponents <= 3, chance=dials.share(0.2, 0.7)),
        bet(size, FREE, c.behind <= 0, c.opponents <= 2, chance=dials.share(0.1, 0.4)),
        fold(RIVER, c.made <= 0, c.price >= 0.15),
        call(c.equity_margin - respect * c.raises - dials.share(0.15, 0.3) * c.commitment >= 0.08),
    ]
    rules = [*only(PREFLOP, preflop), *only(POSTFLOP, postflop)]
    return SparringBot("calculator", rules, dials.trials())


ENTRANTS = {
    "shover": shover,
    "limper": limper,
    "tight": tight,
    "min-raiser": min_raiser,
    "station": station,
    "failed": failed,
    "maniac": maniac,
    "stabber": stabber,
    "trapper": trapper,
    "calculator": calculator,
}
