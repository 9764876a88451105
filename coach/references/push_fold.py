"""The push-or-fold equilibrium, for short stacks before the flop."""

from typing import NamedTuple

import numpy as np

from coach.advice import Advice, Chart, Reference, Response, fold_chance, options_of
from coach.situation import Situation
from holdem.cards import COMBOS, combo_index
from holdem.hand import Kind, Street
from holdem.rules import Move
from strategy.equity.matchup import MAX_PLAYERS
from strategy.push_fold.equilibrium import Equilibrium, solve_push_fold
from strategy.push_fold.game import LEAST_STACK, MOST_ALL_IN
from strategy.ranges import COMBO_CLASSES, Range

SHORT = 12
"""The deepest effective stack, in big blinds, at which play is taken to be all-in or fold."""
DEEPEST = 25
"""Deeper stacks behind are cut to this. It hardly changes how they treat a short stack."""
COMMITTED = 0.5
"""A raise of this share of the effective stack is as good as all-in."""
TARGET = 0.001


class Table(NamedTuple):
    """A situation in the terms of the push-or-fold game."""

    order: list[int]
    """The seats in their order of play, from the first that has not folded."""
    all_in: tuple[int, ...]
    """The places in that order that are all-in already."""


def advise(situation: Situation, played: Move | None = None) -> Advice | None:
    """None unless the earlier actions and the played one are all folds and short all-ins."""
    table = _table(situation)
    if table is None or not (played is None or _fits(situation, played)):
        return None
    solved, (order, all_in) = _solve(situation, table.order), table
    place = order.index(situation.seat)
    decision = solved.decision(place, all_in)
    shares, gains = decision.frequencies, decision.evs - decision.fold_ev
    chart = Chart(
        np.full(len(COMBOS), 1 / len(COMBOS)),
        np.c_[1 - shares, shares][COMBO_CLASSES],
        np.c_[np.zeros_like(gains), gains][COMBO_CLASSES],
    )
    ranges = {seat: Range.full() for seat in situation.opponents}
    for count, shover in enumerate(all_in):
        ranges[order[shover]] = solved.decision(shover, all_in[:count]).range

    def response(_: Move) -> Response:
        if all_in:
            return Response(0, ranges[order[all_in[-1]]])
        folds, continuing = 1.0, np.zeros(len(COMBOS))
        for caller in range(place + 1, len(order)):
            calls = solved.decision(caller, [place]).range
            continuing += folds * calls.weights
            folds *= fold_chance(Range.full(), calls, situation)
        return Response(folds, Range(continuing))

    shove = situation.legal(Move(Kind.RAISE, situation.effective_stack))
    if all_in and played is not None and played.kind is not Kind.FOLD:
        shove = played
    own = combo_index(*situation.hole)
    options = options_of(
        situation, (Move(Kind.FOLD), shove), chart.frequencies[own], chart.evs[own]
    )
    return Advice(situation, Reference.PUSH_FOLD, options, ranges, response, lambda: chart)


def _fits(situation: Situation, played: Move) -> bool:
    if played.kind is Kind.CALL:
        return bool(situation.betting.raises[Street.PREFLOP]) or not situation.can_wager
    return played.kind is Kind.FOLD or played.amount >= COMMITTED * situation.effective_stack


def _table(situation: Situation) -> Table | None:
    hand, betting = situation.hand, situation.betting
    short = SHORT * hand.big_blind
    if situation.street or situation.effective_stack > short or not betting.to_call:
        return None
    count = len(hand.seats)
    clockwise = ((betting.big_blind_seat + step + 1) % count for step in range(count))
    order = [seat for seat in clockwise if hand.seats[seat].stack]
    blinds = [each.seat for each in hand.actions if each.kind > Kind.ANTE]
    earlier = situation.moves_so_far
    turns = [*(action.seat for action in earlier), situation.seat]
    if sorted(blinds) != sorted(order[-2:]) or turns != order[: len(turns)]:
        return None
    entered = [action.seat for action in earlier if action.kind is not Kind.FOLD]
    for seat in entered:
        stake = min(situation.reach(seat), max(situation.reach(s) for s in order if s != seat))
        if betting.bet[seat] < COMMITTED * stake or stake > DEEPEST * hand.big_blind:
            return None
    order = order[order.index([*entered, situation.seat][0]) :]
    if len(entered) >= MOST_ALL_IN or not 2 <= len(order) <= MAX_PLAYERS:
        return None
    return Table(order, tuple(map(order.index, entered)))


def _solve(situation: Situation, order: list[int]) -> Equilibrium:
    """The antes are dead money whoever paid them, so they are spread over the players left."""
    hand = situation.hand
    antes, small_blind = (
        sum(action.paid for action in hand.actions if action.kind is kind) / hand.big_blind
        for kind in (Kind.ANTE, Kind.SMALL_BLIND)
    )
    ante = antes / len(order)
    behind = (min(situation.reach(seat) / hand.big_blind, DEEPEST) for seat in order)
    stacks = [max(stack + ante, LEAST_STACK) for stack in behind]
    return solve_push_fold(stacks, ante=ante, small_blind=min(small_blind, 1), target=TARGET)
