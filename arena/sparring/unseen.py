"""The held-out families, which measure how play carries over to strangers.

Only the `unseen` field may import this file. Whoever fits or tunes the bot should not read it.
"""

import numpy as np

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.charts import Chart, class_shapes
from arena.sparring.conditions import FACING_BET, FREE, POSTFLOP, PREFLOP, RAISED, UNRAISED, column
from arena.sparring.dials import Dials
from arena.sparring.rules import ALL_IN, RaiseSize, Rule, bet, blinds, call, fold, only, pots
from arena.sparring.styles import Family, Style
from learning.clones.units import Unit

_waiting, _checks, _gap = column("waiting"), column("checks"), column("gap")
_board_suited, _board_connected = column("board_suited"), column("board_connected")
_board_pairs, _story = column("board_category"), column("aggressor_raises")
_effective = column("effective")
_BEFORE_RIVER = c.street <= 2


def _by_phase(preflop: list[Rule], postflop: list[Rule]) -> list[Rule]:
    return [*only(PREFLOP, preflop), *only(POSTFLOP, postflop)]


def _chen_points() -> Chart:
    """Bill Chen's count for starting hands."""
    high, low, suited = class_shapes()
    card = np.array([1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 10])[high]
    gap = high - low - 1
    unpaired = card + 2 * suited - np.array([0, 1, 2, 4, 5])[np.clip(gap, 0, 4)]
    unpaired += (gap <= 1) & (high < 10)
    return np.array(np.ceil(np.where(high == low, np.maximum(2 * card, 5), unpaired)), np.float32)


def alder(dials: Dials) -> SparringBot:
    """Never estimates equity: counts points, counts outs, and reads the board for danger."""
    opening, implied = dials.number(5, 7), dials.number(0.02, 0.1)
    preflop = [
        bet(RaiseSize.exactly(Unit.BETS, dials.number(2.5, 3.5)), c.chart - 2 * c.raises >= 10),
        bet(blinds(dials.number(1.5, 2.5)), UNRAISED, c.chart - 0.35 * _waiting >= opening),
        call(c.chart - dials.number(0.12, 0.25) * c.to_call >= dials.number(6.5, 8)),
        call(c.chart >= 12),
        call(c.to_call <= 1, c.chart - 2 * c.to_call >= dials.number(2, 4)),
    ]
    danger = 0.5 * _board_suited + 0.35 * _board_connected + 1.1 * _board_pairs
    safety = c.category - danger
    protecting = RaiseSize(
        Unit.POTS, 0, dials.number(0.1, 0.3), 0.13 * (_board_suited + _board_connected)
    )
    outs = 7.5 * c.flush_draw + 4 * c.straight_outs
    postflop = [
        bet(protecting, c.TOP_PAIR, safety >= dials.number(0.6, 1.2)),
        bet(protecting, c.TOP_PAIR, c.raises <= 1, safety >= 0, c.commitment <= 0.25),
        bet(protecting, FREE, c.TOP_PAIR, safety >= -1.4),
        bet(
            protecting,
            FREE,
            _board_suited <= 2,
            _board_connected <= 2,
            _waiting <= 1,
            c.mood <= 0.5,
        ),
        bet(protecting, outs >= 11, c.FLOP, c.raises <= 1, chance=dials.share(0.3, 0.8)),
        call(c.TOP_PAIR, safety >= 0),
        call(c.TOP_PAIR, safety >= -1.5, c.price + 0.2 * c.commitment <= dials.share(0.33, 0.45)),
        call(c.FLOP, 0.03 * outs - c.price >= -implied, outs >= 4),
        call(c.TURN, 0.02 * outs - c.price >= -implied, outs >= 4),
        call(c.PAIR, c.price + 0.06 * column("overcards") + 0.02 * c.opponents <= 0.38),
    ]
    return SparringBot("alder", _by_phase(preflop, postflop), chart=_chen_points())


def birch(dials: Dials) -> SparringBot:
    """Imitates an equilibrium: polarised bets of several sizes, and defence by frequency."""
    width, blur = dials.number(0.8, 1.3), dials.share(0.02, 0.06)
    rank = c.chart + 0.03 * c.noise
    opens = rank + 0.045 * width * _waiting <= 0.46 * width
    preflop = [
        bet(pots(1), c.chart <= 0.025),
        bet(RaiseSize(Unit.BLINDS, 1.2, 1.6, c.callers), UNRAISED, opens, c.to_call > 0),
        bet(pots(1), c.raises <= 1, c.chart <= 0.055, c.commitment <= 0.25),
        bet(pots(1), c.raises.equals(1), c.chart.between(0.2, 0.26), c.commitment <= 0.06),
        call(rank + 0.9 * c.price <= 0.5 * width, c.commitment <= 0.1),
        call(c.chart + 0.1 * c.commitment <= 0.135),
    ]
    hand, small, large = c.strength + blur * c.noise, pots(0.33), pots(dials.scale(0.8, 1.5))
    # Folding a share `price` of a uniform range leaves a bluff nothing; crowds share the duty.
    defence = hand - dials.number(0.6, 0.85) * c.price - 0.035 * (c.opponents + c.street)
    postflop = [
        call(FREE, _waiting >= 1, _BEFORE_RIVER, chance=dials.share(0.15, 0.35)),
        bet(large, hand - 0.035 * c.raises >= 0.89),
        bet(
            large, FREE, c.RIVER, c.strength <= 0.25, c.opponents <= 2, chance=dials.share(0.2, 0.4)
        ),
        bet(large, c.STRONG_DRAW, c.made <= 0, c.raises <= 1, c.commitment <= 0.15, chance=0.35),
        bet(small, FREE, hand - 0.04 * c.opponents >= dials.share(0.6, 0.7)),
        bet(small, FREE, c.FLOP, c.opponents <= 2, chance=dials.share(0.2, 0.45)),
        call(defence - 0.1 * c.commitment >= dials.share(0.28, 0.36)),
        call(c.strength >= 0.93),
        call(c.STRONG_DRAW, c.price <= 0.3),
    ]
    return SparringBot("birch", _by_phase(preflop, postflop))


def cedar(dials: Dials) -> SparringBot:
    """Plans by stack-to-pot ratio: speculates when deep, then commits or keeps the pot small."""
    set_odds, drawing_odds = dials.number(10, 16), dials.number(20, 30)
    shrinking = RaiseSize(Unit.STACKS, dials.number(0.07, 0.1), 0.12, 0.02 * c.callers)
    preflop = [
        bet(ALL_IN, c.chart <= dials.scale(0.03, 0.06), RAISED, c.depth <= 5),
        bet(shrinking, c.chart <= 0.03, RAISED),
        bet(blinds(dials.number(2, 3.5)), UNRAISED, column("low") >= dials.pick(8, 9)),
        call(_gap <= 0, _effective - set_odds * c.to_call >= 0),
        call(column("suited") >= 1, _gap <= 2, _effective - drawing_odds * c.to_call >= 0),
        call(column("suited") >= 1, column("high") >= 12, _effective - 18 * c.to_call >= 0),
        call(c.chart <= 0.09, c.to_call <= 5),
        call(c.chart <= 0.045),
    ]
    committed = c.strength - dials.number(0.018, 0.03) * c.depth - 0.02 * c.opponents
    growing = RaiseSize(Unit.POTS, 0.25, 0.4, 0.04 * c.depth + 0.1 * c.street)
    postflop = [
        bet(ALL_IN, c.depth <= dials.number(1.2, 2.2), committed >= dials.share(0.7, 0.77)),
        bet(ALL_IN, c.depth <= 2.5, c.STRONG_DRAW, c.FLOP, c.opponents <= 2, c.price <= 0.33),
        bet(growing, committed >= 0.76),
        bet(growing, c.strength >= 0.94),
        bet(pots(0.5), FREE, c.strength >= 0.72, column("own_hand_raises") <= 1),
        bet(pots(0.5), FREE, c.QUIET_LAST_STREET, c.street >= 2, _waiting <= 0, c.depth >= 3),
        call(c.strength >= 0.68, c.invested + c.commitment <= dials.share(0.22, 0.35)),
        call(c.strength - 0.15 * c.commitment >= 0.74),
        call(c.STRONG_DRAW, _effective + c.pot - dials.number(6, 9) * c.to_call >= 0),
    ]
    return SparringBot("cedar", _by_phase(preflop, postflop))


def damson(dials: Dials) -> SparringBot:
    """Plays the player: believes a consistent story, and attacks one that shows weakness."""
    size, nerve = pots(dials.scale(0.55, 0.85), 0.2), dials.share(0.25, 0.55)
    preflop = [
        bet(pots(1), c.chart <= 0.03),
        bet(pots(1.1), c.raises.equals(1), c.callers >= 1, c.to_call <= 3, c.chart <= 0.3 * nerve),
        bet(pots(1), UNRAISED, c.callers >= 1, _waiting <= 3, c.chart <= 0.6 * nerve),
        bet(pots(0.7), UNRAISED, c.callers <= 0, c.chart + 0.09 * _waiting <= 0.45 + nerve / 2),
        bet(pots(0.8), UNRAISED, c.chart <= 0.1),
        call(c.chart + 0.02 * (c.position + c.to_call) + 0.04 * _story <= 0.33),
        call(c.chart - 0.05 * c.aggressor_image <= 0.035),
    ]
    doubted = c.strength - dials.number(0.05, 0.08) * _story + 0.3 * c.aggressor_image
    cheap_duel = (c.opponents <= 1, c.commitment <= 0.12, _story <= 2)
    postflop = [
        bet(size, c.strength - 0.025 * _story >= 0.88, c.raises <= 2),
        bet(size, FREE, c.strength + 0.03 * _checks - 0.04 * _waiting >= 0.68),
        bet(size, FREE, c.LED_LAST_STREET, column("board_high") >= 10, c.opponents <= 2, c.FLOP),
        bet(size, FREE, _checks >= 1, _waiting <= 0, c.opponents <= 2, c.mood <= 1.4 * nerve),
        bet(size, FACING_BET, c.bet_to_pot <= 0.36, *cheap_duel, chance=nerve),
        call(c.FLOP, c.behind <= 0, c.bet_to_pot <= 0.7, *cheap_duel, c.mood <= nerve),
        call(
            doubted - 0.4 * c.price >= dials.share(0.56, 0.64),
            c.strength - 0.4 * c.commitment >= 0.45,
        ),
        call(c.strength >= 0.92),
        call(c.STRONG_DRAW, c.price <= 0.28),
    ]
    return SparringBot("damson", _by_phase(preflop, postflop))


def elm(dials: Dials) -> SparringBot:
    """Plays the scoreboard: changes gear with its stack and the rounds left, betting by risk."""
    short, rich = c.stack <= dials.number(11, 17), c.stack >= dials.number(60, 80)
    chasing = c.round_number - dials.number(0.3, 0.5) * c.stack >= dials.number(22, 30)
    preflop = [
        bet(ALL_IN, short, UNRAISED, c.chart + 0.035 * _waiting + 0.012 * c.stack <= 0.55),
        bet(ALL_IN, short, c.chart <= 0.09),
        fold(short),
        bet(ALL_IN, c.pot - 0.16 * _effective >= 0, c.chart <= 0.08, c.raises <= 1),
        bet(pots(0.9), c.chart <= 0.03),
        bet(pots(0.7), UNRAISED, chasing, c.chart <= dials.share(0.25, 0.4)),
        bet(pots(0.7), UNRAISED, rich, c.chart + 0.03 * _waiting <= dials.share(0.35, 0.5)),
        bet(pots(0.7), UNRAISED, c.chart <= 0.12),
        call(c.equity_edge - dials.number(2, 3.5) * c.commitment >= 1.05),
        call(c.chart <= 0.045),
    ]
    # As in Kelly's rule, the share of the stack at risk grows with the edge.
    boldness = dials.number(0.45, 0.8)
    stake = RaiseSize(Unit.STACKS, -0.4 * boldness, -0.35 * boldness, boldness * c.equity)
    edge = c.equity_margin - dials.number(0.3, 0.45) * c.commitment
    postflop = [
        bet(ALL_IN, short, c.equity >= 0.62),
        bet(stake, c.equity - 0.06 * c.raises >= 0.76),
        bet(pots(0.6), FREE, c.equity >= 0.52),
        bet(pots(0.6), FREE, rich, c.opponents <= 2, c.mood <= dials.share(0.4, 0.8)),
        call(chasing, edge >= 0.08),
        call(edge - 0.03 * c.street >= dials.share(0.1, 0.2)),
        call(c.equity >= 0.86),
    ]
    return SparringBot("elm", _by_phase(preflop, postflop), dials.trials())


UNSEEN_STYLES: dict[str, Style] = {
    build.__name__: Family(build) for build in (alder, birch, cedar, damson, elm)
}
