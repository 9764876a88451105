"""Bots assembled at random from the parts that contest entrants write, for fitting models on.

A bot measures its hand with some yardstick, and wants a higher level of it to bet, to raise, and
to call as the bet grows. Habits such as bluffs, slow play and mistakes come on top.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.charts import (
    Chart,
    chen_points,
    class_shapes,
    equity_chart,
    linear_chart,
    top_shares,
)
from arena.sparring.conditions import FACING_BET, FREE, POSTFLOP, PREFLOP, UNRAISED, Span, Sum
from arena.sparring.dials import Dials
from arena.sparring.rules import (
    ALL_IN,
    MAX_TERMS,
    MIN_RAISE,
    RaiseSize,
    Rule,
    bet,
    blinds,
    call,
    fold,
    only,
    pots,
)
from learning.clones.units import Unit

_SHARES = (0, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Yardstick:
    """A measure of a hand, with roughly the value that each of the top `_SHARES` reaches."""

    measure: Sum
    marks: tuple[float, ...]

    def top(self, share: float) -> Span:
        return self.measure >= float(np.interp(share, _SHARES, self.marks))

    def tilted(self, dials: Dials, tilts: "Sequence[Tilt]") -> "Yardstick":
        """The same measure, with a few other things counted in."""
        measure, shift, spread = self.measure, 0.0, self.marks[3] - self.marks[5]
        for column, usual, least, most in tilts:
            if dials.sometimes(0.25) and len(measure.terms) < MAX_TERMS - 1:
                weight = spread * dials.number(least, most)
                measure, shift = measure + weight * column, shift + weight * usual
        return Yardstick(measure, tuple(mark + shift for mark in self.marks))

    def blurred(self, amount: float) -> "Yardstick":
        """The same measure, as a small sample would misjudge it."""
        return Yardstick(
            self.measure + amount * (self.marks[3] - self.marks[5]) * c.noise, self.marks
        )


Tilt = tuple[Sum, float, float, float]
"""A column, its usual value, and the least and most that a unit of it may count for."""
PREFLOP_TILTS: tuple[Tilt, ...] = (
    (c.position, 3.5, -0.12, 0),
    (c.callers, 1, -0.15, 0.15),
    (c.column("dealt"), 7, -0.15, 0),
    (c.column("suited"), 0.3, 0, 0.6),
    (c.column("big_blind"), 0.1, 0, 0.8),
    (c.raises, 0.4, -0.5, 0),
)
POSTFLOP_TILTS: tuple[Tilt, ...] = (
    (c.flush_draw, 0.05, 0, 0.7),
    (c.straight_outs, 0.15, 0, 0.4),
    (c.made, 0.7, 0, 0.4),
    (c.column("board_suited"), 2.1, -0.25, 0),
    (c.column("board_category"), 0.3, -0.3, 0.5),
    (c.column("preflop_strength"), 0.55, 0, 3),
    (c.opponents, 2, -0.2, 0),
    (c.column("dealt"), 7, -0.06, 0),
    (c.street, 1.8, -0.25, 0.15),
    (c.behind, 1, -0.15, 0),
)

_HEADS_UP_BEFORE = Yardstick(c.strength, (0.85, 0.79, 0.69, 0.63, 0.57, 0.5, 0.42, 0.2))
_HEADS_UP_AFTER = Yardstick(c.strength, (0.99, 0.97, 0.94, 0.85, 0.7, 0.48, 0.3, 0))
CHART = Yardstick(-1 * c.chart, (-0.005, *(-share for share in _SHARES[1:])))
_MULTIWAY_AFTER = Yardstick(c.equity, (0.97, 0.93, 0.85, 0.68, 0.45, 0.25, 0.12, 0))
BEFORE_THE_FLOP = (
    *(_HEADS_UP_BEFORE, _HEADS_UP_BEFORE, CHART, CHART, CHART, CHART, CHART),
    Yardstick(c.equity, (0.7, 0.55, 0.42, 0.3, 0.22, 0.16, 0.11, 0)),
    Yardstick(c.equity_edge, (2.4, 2, 1.7, 1.42, 1.16, 0.95, 0.76, 0.3)),
)
AFTER_THE_FLOP = (
    *(_HEADS_UP_AFTER, _HEADS_UP_AFTER, _HEADS_UP_AFTER, *[_MULTIWAY_AFTER] * 3),
    Yardstick(c.equity_edge, (1.98, 1.93, 1.85, 1.65, 1.3, 0.85, 0.5, 0)),
    Yardstick(c.made + 0.5 * c.category, (4.5, 4, 3.4, 2.5, 1.5, 0.6, 0.2, -1)),
    Yardstick(c.made + 0.5 * c.category + c.flush_draw, (4.5, 4, 3.4, 2.5, 1.3, 0.6, 0.2, -1)),
    Yardstick(c.category, (5, 4, 3, 2, 1, 0.6, 0.2, -1)),
)


def draw_yardsticks(dials: Dials) -> tuple[Yardstick, Yardstick]:
    """For before the flop, and for after it."""
    before, after = dials.pick(*BEFORE_THE_FLOP), dials.pick(*AFTER_THE_FLOP)
    if dials.sometimes(0.5):
        return before.tilted(dials, PREFLOP_TILTS), after.tilted(dials, POSTFLOP_TILTS)
    return before, after


def generic(dials: Dials) -> SparringBot:
    before, after = draw_yardsticks(dials)
    if dials.sometimes(0.4):
        blur = dials.scale(0.05, 0.4)
        before, after = before.blurred(blur), after.blurred(blur)
    size = draw_size(dials)
    opening = size if dials.sometimes(0.5) else draw_size(dials)
    rules = [
        *draw_habits(dials, size),
        *only(PREFLOP, _preflop(dials, before, opening)),
        fold(PREFLOP),
        *draw_bluffs(dials, size if dials.sometimes(0.7) else draw_size(dials)),
    ]
    if dials.sometimes(0.35):
        for street in (c.FLOP, c.TURN, c.RIVER):
            rules += only(street, _postflop(dials, after, size))
    else:
        rules += _postflop(dials, after, size)
    sampled = dials.sometimes(0.7) and any(name[:6] == "equity" for name, _ in after.measure.terms)
    return SparringBot("generic", rules, dials.trials() if sampled else 0, draw_chart(dials))


def draw_chart(dials: Dials) -> Chart:
    """By equity, by Chen's count or by a home-made one, often with likes and dislikes on top."""
    higher, lower, suited = class_shapes()
    home_made = linear_chart(
        low=dials.number(0.1, 1),
        pair=dials.number(3, 20),
        suited=dials.pick(0, dials.number(0, 3), dials.number(2, 7)),
        gap=-dials.scale(0.1, 2),
    )
    by_equity = equity_chart(dials.pick(1, 2, 4, 8, 8))
    chart = dials.pick(by_equity, by_equity, home_made, home_made, top_shares(chen_points()))
    kinds = (
        higher == lower,
        higher == 12,
        lower >= 8,
        suited,
        suited & (higher - lower <= 2),
        higher >= 10,
    )
    scores = dials.pick(0, dials.scale(0.01, 0.1)) * dials.rng.normal(size=len(chart)) - np.sqrt(
        chart
    )
    for kind in kinds:
        if dials.sometimes(0.15):
            scores += dials.number(-0.1, 0.4) * kind * np.sqrt(chart)
    return top_shares(scores)


def draw_size(dials: Dials) -> RaiseSize:
    """A way to size raises. Those that grow with the hand give it away, as many bots do."""
    pot_share = pots(dials.pick(0.33, 0.5, 0.5, 0.66, 0.75, 1, 1))
    return dials.pick(
        *(pot_share, pot_share, MIN_RAISE, MIN_RAISE, MIN_RAISE),
        pots(dials.scale(0.25, 2), dials.share(0, 0.5)),
        pots(dials.scale(0.4, 1), dials.share(0, 0.3)),
        RaiseSize.exactly(Unit.BARE_POTS, dials.scale(0.4, 1.5)),
        blinds(dials.pick(1.5, 2, 2, 3, 4, 6)),
        RaiseSize.exactly(Unit.MIN_RAISES, dials.pick(1.5, 2, 2, 3)),
        RaiseSize.exactly(Unit.STACKS, dials.scale(0.04, 0.4)),
        RaiseSize(Unit.LEGAL_RANGE, 0, dials.scale(0.03, 0.5)),
        RaiseSize(Unit.POTS, -0.3, -0.2, dials.scale(1, 2.5) * c.strength),
        RaiseSize(Unit.STACKS, -0.05, -0.05, dials.scale(0.15, 0.7) * c.equity),
    )


def _value_raises(dials: Dials, hand: Yardstick, size: RaiseSize, share: float) -> list[Rule]:
    """Raises with the top `share`, fewer after each raise, and perhaps more with a monster."""
    rules, narrowing = [], dials.pick(1, dials.share(0.15, 0.7), dials.share(0.15, 0.7))
    monster = hand.top(share * dials.share(0.1, 0.5))
    if dials.sometimes(0.25):
        rules.append(call(monster, c.street <= 2, c.raises <= 1, c.mood <= dials.share(0.2, 0.9)))
    if dials.sometimes(0.45):
        rules.append(bet(dials.pick(ALL_IN, ALL_IN, pots(dials.scale(0.8, 3))), monster))
    limit = c.own_raises < dials.pick(1, 1, 2, 100, 100)
    affordable = c.commitment <= dials.pick(1, dials.scale(0.05, 0.5))
    chance = dials.pick(1, 1, dials.share(0.4, 0.95))
    return [
        *rules,
        bet(size, UNRAISED, hand.top(share), chance=chance),
        bet(size, c.raises <= 1, hand.top(share * narrowing), affordable, chance=chance),
        bet(size, hand.top(share * narrowing**2), limit, affordable, chance=chance),
    ]


def _calls(dials: Dials, hand: Yardstick, widest: float, tightest: float) -> list[Rule]:
    """Calls with fewer hands as the bet grows: at a cliff, in a few steps, or smoothly."""
    pressure, small, large = dials.pick(
        *[(c.to_call, 1, 25), (c.commitment, 0.03, 0.6)] * 2,
        *[(c.bet_to_pot, 0.3, 1.6), (c.invested + c.commitment, 0.06, 0.7)],
    )
    steps = dials.pick(1, 1, 2, 3, 6)
    limits = sorted(dials.scale(small, large) for _ in range(steps))
    shares = np.geomspace(widest, min(tightest, widest), steps + 1).tolist()
    tiers = zip(shares, [*limits, np.inf], strict=True)
    return [call(hand.top(share), pressure <= limit) for share, limit in tiers]


def _preflop(dials: Dials, hand: Yardstick, size: RaiseSize) -> list[Rule]:
    playing = min(dials.scale(0.1, 1.1), 1)
    raising = playing * dials.pick(1, dials.share(0.3, 0.8), *[dials.scale(0.03, 0.4)] * 2)
    rules = _value_raises(dials, hand, size, min(raising, 0.5)) if dials.sometimes(0.9) else []
    if dials.sometimes(0.3):
        early = c.position.between(dials.pick(3, 4, 5), 6)
        rules.insert(0, fold(early, c.chart > max(0.05, playing * dials.share(0.3, 0.7))))
    if dials.sometimes(0.25):
        unopened = c.callers <= dials.pick(0, 1, 9)
        late = c.column("waiting") <= dials.pick(1, 2, 3)
        rules.append(bet(size, UNRAISED, unopened, late, chance=dials.share(0.2, 1)))
    if dials.sometimes(0.4):
        rules.append(call(c.to_call <= 0.5))
    rules.append(call(UNRAISED, hand.top(playing)))
    if dials.sometimes(0.2):
        margin = c.equity - dials.pick(c.price, c.raw_price)
        return [*rules, call(margin >= dials.number(-0.08, 0.12)), call(c.chart <= 0.02)]
    widest = playing * dials.pick(1, dials.share(0.2, 0.8))
    return rules + _calls(dials, hand, widest, dials.scale(0.015, 0.2))


def _postflop(dials: Dials, hand: Yardstick, size: RaiseSize) -> list[Rule]:
    betting = dials.scale(0.05, 0.55)
    rules = _value_raises(dials, hand, size, betting) if dials.sometimes(0.95) else []
    if dials.sometimes(0.3):
        rules.append(call(c.STRONG_DRAW, c.price <= dials.share(0.2, 0.42)))
    if dials.sometimes(0.15):
        rules.append(
            call(c.aggressor_image >= dials.share(0.4, 0.65), hand.top(dials.share(0.3, 0.6)))
        )
    if dials.sometimes(0.6):
        return rules + _calls(dials, hand, dials.scale(0.12, 0.8), dials.scale(0.025, 0.3))
    price = dials.pick(c.price, c.raw_price)
    margin = dials.pick(c.equity, c.equity, c.strength) - dials.scale(0.8, 2.2) * price
    caution = dials.pick(0, dials.share(0.1, 0.4))
    worth_it = margin - caution * c.commitment >= dials.number(-0.05, 0.25)
    return [*rules, call(worth_it), call(c.strength >= 0.95)]


def draw_bluffs(dials: Dials, size: RaiseSize) -> list[Rule]:
    """After the flop: bets in spots chosen without regard to the made hand."""
    spots = (
        (0.25, (FREE, c.opponents <= dials.pick(1, 2, 3, 9))),
        (0.25, (FREE, c.LED_LAST_STREET, c.street <= dials.pick(1, 1, 2, 3))),
        (0.2, (FREE, c.behind <= dials.pick(0, 0, 1))),
        (0.1, (FREE, c.QUIET_LAST_STREET, c.street >= dials.pick(2, 3))),
        (0.2, (c.STRONG_DRAW, c.raises <= dials.pick(0, 0, 1))),
        (0.05, (c.raises.equals(1), c.bet_to_pot <= dials.scale(0.15, 0.55))),
    )
    rules = [
        bet(size, *spot, chance=min(dials.scale(0.12, 1.5), 1))
        for popularity, spot in spots
        if dials.sometimes(popularity)
    ]
    return only(POSTFLOP, rules)


def draw_habits(dials: Dials, size: RaiseSize) -> list[Rule]:
    """What overrides the cards on any street, each with the share of bots that do it."""
    short, late = c.stack <= dials.scale(4, 15), c.round_number >= dials.number(35, 49)
    habits = (
        (0.25, bet(ALL_IN, PREFLOP, short, c.chart <= dials.scale(0.12, 0.7))),
        (0.05, bet(ALL_IN, PREFLOP, late, c.stack <= 40, c.chart <= dials.scale(0.15, 0.6))),
        (0.05, fold(PREFLOP, c.stack >= dials.scale(65, 150), c.chart > dials.scale(0.02, 0.1))),
        (0.15, call(FACING_BET, c.invested >= dials.share(0.3, 0.7))),
        (0.2, call(FACING_BET, c.price <= dials.scale(0.05, 0.2), c.strength < 0.6)),
        (0.15, bet(size, c.commitment <= dials.scale(0.1, 1), chance=dials.scale(0.01, 0.2))),
        (0.15, call(c.commitment <= dials.scale(0.1, 2), chance=dials.scale(0.02, 0.35))),
        (0.08, fold(chance=dials.scale(0.02, 0.2))),
    )
    return [rule for popularity, rule in habits if dials.sometimes(popularity)]
