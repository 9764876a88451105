"""One round of a real hand's betting, in the terms of `strategy.preflop`'s solver.

That solver takes any number of players, and counts prize money. Its amounts are in big blinds,
and run on from one street to the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from coach.advice import Advice, Chart, Reference, Response, options_of, response_of, without_noise
from coach.situation import Situation
from holdem.cards import combo_index
from holdem.errors import FeltedError
from holdem.hand import Hand, Kind, Street
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.preflop import CALL, FOLD, Action, Lines, Solution, Table
from strategy.preflop.table import Line
from strategy.ranges import Range


def seated(start: Situation, first: int) -> tuple[tuple[int, ...], Table]:
    """The seats that were dealt in, clockwise from the first to act, and their table."""
    hand, prizes = start.hand, start.stakes.prizes
    clockwise = [(first + step) % len(hand.seats) for step in range(len(hand.seats))]
    order = tuple(seat for seat in clockwise if hand.seats[seat].stack)
    antes, bets = [0] * len(hand.seats), [0] * len(hand.seats)
    for action in hand.actions:
        (antes if action.kind is Kind.ANTE else bets)[action.seat] += action.paid
    stacks, dead, live = (
        tuple(chips[seat] / hand.big_blind for seat in order)
        for chips in ([seat.stack for seat in hand.seats], antes, bets)
    )
    last = max(order, key=lambda seat: (seat - hand.button - 1) % len(hand.seats))
    bounties = prizes.bounties and tuple(prizes.bounties[seat] for seat in order)
    return order, Table(stacks, dead, live, order.index(last), replace(prizes, bounties=bounties))


def first_to_act(hand: Hand, street: Street, otherwise: int) -> int:
    chosen = (each for each in hand.actions if each.street == street and not each.kind.is_forced)
    return next((action.seat for action in chosen), otherwise)


@dataclass(frozen=True, eq=False)
class Round:
    street: Street
    order: tuple[int, ...]
    """The hand's seat at each of the table's."""
    lines: Lines
    classes: NDArray[np.intp]
    """The class of each of `COMBOS`."""
    shapes: Mapping[int, Doubles]
    """For each seat, each combo's weight for a unit of its class's."""

    def line(self, hand: Hand) -> Line:
        """The round's choices so far. Some records also ask players who have none."""
        steps, betting = [], self.lines.start
        for seat, street, kind, amount, _ in hand.actions:
            is_asked = self.order.index(seat) in betting.waiting
            if street == self.street and is_asked and not kind.is_forced:
                self._require_turn(hand, seat, betting.waiting)
                steps.append(betting.legal(self.action(Move(kind, amount), hand.big_blind)))
                betting = betting.after(steps[-1])
        return tuple(steps)

    def action(self, move: Move, big_blind: int) -> Action:
        if move.kind is not Kind.RAISE:
            return FOLD if move.kind is Kind.FOLD else CALL
        return Action("raise", self._earlier_bets + move.amount / big_blind)

    def ranges_after(self, hand: Hand) -> dict[int, Range]:
        """The live seats' ranges after this round's actions in `hand`."""
        by_class = self.lines.ranges(self.line(hand))
        live = (seat for seat in self.order if seat not in hand.folded)
        return {seat: self._range(seat, by_class[self.order.index(seat)]) for seat in live}

    def advise(self, situation: Situation, played: Move | None, reference: Reference) -> Advice:
        hand, line = situation.hand, self.line(situation.hand)
        betting = self.lines.followed(line)[1]
        self._require_turn(hand, situation.seat, betting.waiting)
        asked = played and betting.legal(self.action(played, hand.big_blind))
        is_free_fold = asked == FOLD and not betting.to_call
        solution = self.lines.solution(line, None if is_free_fold else asked)
        decision = solution.decision()
        moves = [
            played if played and action == asked else self._move(situation, action)
            for action in decision.actions
        ]
        evs = decision.gains
        frequencies = without_noise(decision.frequencies, evs, betting.pot + betting.to_call)
        actions = dict(zip(moves, decision.actions, strict=True))
        if is_free_fold:
            moves.insert(0, Move(Kind.FOLD))
            frequencies, evs = (np.insert(each, 0, 0, axis=1) for each in (frequencies, evs))
        ranges = {
            seat: self._range(seat, decision.ranges[self.order.index(seat)])
            for seat in situation.opponents
        }

        def response(move: Move) -> Response:
            return response_of(situation, ranges, ranges | self._answers(solution, actions[move]))

        @cache
        def chart() -> Chart:
            weights = self._range(situation.seat, decision.ranges[betting.seat]).weights
            return Chart(weights / weights.sum(), frequencies[self.classes], evs[self.classes])

        own = self.classes[combo_index(*situation.hole)]
        options = options_of(situation, moves, frequencies[own], evs[own])
        counts_money = betting.table.prizes.counts_money
        return Advice(situation, reference, options, ranges, response, chart, counts_money)

    @property
    def _earlier_bets(self) -> float:
        return self.lines.start.top if self.street else 0

    def _answers(self, solution: Solution, wager: Action) -> dict[int, Range]:
        """What each opponent stays in with, if those before have folded."""
        answers, line = {}, [wager]
        while (answer := solution.find(line)) and answer.actions[0] == FOLD:
            seat, staying = answer.betting.seat, (1 - answer.frequencies[:, 0]).clip(0)
            answers[self.order[seat]] = self._range(self.order[seat], answer.ranges[seat] * staying)
            line.append(FOLD)
        return answers

    def _range(self, seat: int, by_class: Doubles) -> Range:
        return Range(by_class[self.classes] * self.shapes[seat])

    def _move(self, situation: Situation, action: Action) -> Move:
        if not action.is_wager:
            return situation.legal(Move(Kind.FOLD if action == FOLD else Kind.CALL))
        chips = round((action.amount - self._earlier_bets) * situation.hand.big_blind)
        return situation.legal(Move(Kind.RAISE, chips))

    def _require_turn(self, hand: Hand, seat: int, waiting: tuple[int, ...]) -> None:
        if waiting[:1] != (self.order.index(seat),):
            name = hand.seats[seat].name
            raise FeltedError(f"hand {hand.id}: {name} acts out of turn")
