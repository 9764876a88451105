"""One round of a real hand's betting, in the terms of `strategy.betting_round`.

That solver takes any number of players, and counts prize money. Its amounts are in big blinds,
and run on from one street to the next.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from coach.advice import (
    Advice,
    Chart,
    Defenders,
    MoneyParts,
    NotGradedError,
    Reference,
    Response,
    options_of,
    without_noise,
)
from coach.situation import Situation
from holdem.cards import Cards, combo_index
from holdem.errors import FeltedError
from holdem.hand import Hand, Kind, Street
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.betting_round.answers import Answers, answers_to
from strategy.betting_round.lines import Lines
from strategy.betting_round.solution import Solution
from strategy.betting_round.table import CALL, FOLD, Action, Line, RoundBetting, Table
from strategy.icm import Prizes
from strategy.ranges import Range

MOST_DEFENDERS = 12
"""Of the sets of opponents that may stay in against a wager, so many are told to Ask why."""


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
                steps.append(self._action(betting, Move(kind, amount), hand.big_blind))
                betting = betting.after(steps[-1])
        return tuple(steps)

    def ranges_after(self, hand: Hand, hero: int) -> dict[int, Range]:
        """The live seats' ranges after this round's actions in `hand`."""
        by_class = self.lines.ranges(self.line(hand), self.order.index(hero))
        live = (seat for seat in self.order if seat not in hand.folded)
        return {seat: self.range_of(seat, by_class[self.order.index(seat)]) for seat in live}

    def reply(self, situation: Situation, hero: int) -> dict[Move, float]:
        """The mix of the player to act, as the hero's values and ranges have it."""
        decision = self.lines.play(self._line_to(situation), self.order.index(hero))
        mix = dict.fromkeys((self._move(situation, each) for each in decision.actions), 0.0)
        shares = decision.frequencies[self._class_of(situation.hole)]
        for action, share in zip(decision.actions, shares.tolist(), strict=True):
            mix[self._move(situation, action)] += share
        return mix

    def solution(self, situation: Situation, played: Move | None) -> Solution:
        """All that `advise` says comes from this."""
        line = self._line_to(situation)
        return self.lines.solution(line, self._asked(situation, line, played))

    def advise(self, situation: Situation, played: Move | None, reference: Reference) -> Advice:
        line = self._line_to(situation)
        asked = self._asked(situation, line, played)
        decision = self.lines.decision(line, asked)
        if decision.doubt:
            raise NotGradedError(decision.doubt)
        betting, actions = decision.betting, decision.actions
        moves = [
            played if played and each == asked else self._move(situation, each) for each in actions
        ]
        places = {move: place for place, move in enumerate(moves)}
        is_free_fold = played is not None and asked is None
        if is_free_fold:
            moves.insert(0, Move(Kind.FOLD))

        def by_move(by_action: Doubles) -> Doubles:
            return np.insert(by_action, 0, 0, axis=1) if is_free_fold else by_action

        def response(move: Move, hole: Cards) -> Response:
            return self._response(self.solution(situation, played), places[move], hole)

        def money_parts(hole: Cards) -> MoneyParts:
            counted = Prizes(), Prizes(bounties=betting.table.prizes.bounties)
            return MoneyParts(*(gains_for(each)[self._class_of(hole)].tolist() for each in counted))

        @cache
        def gains_for(prizes: Prizes) -> Doubles:
            if prizes == betting.table.prizes:
                return evs
            return by_move(self.solution(situation, played).counting(prizes).decision().gains)

        @cache
        def chart() -> Chart:
            weights = self.range_of(situation.seat, decision.ranges[betting.seat]).weights
            return Chart(weights / weights.sum(), frequencies[self.classes], evs[self.classes])

        pot, own = betting.pot + betting.to_call, self._class_of(situation.hole)
        frequencies = by_move(without_noise(decision.frequencies, decision.gains, pot))
        evs = by_move(decision.gains)
        ranges = {
            seat: self.range_of(seat, decision.ranges[self.order.index(seat)])
            for seat in situation.opponents
        }
        options = options_of(situation, moves, frequencies[own], evs[own])
        parts = money_parts if betting.table.prizes.counts_money else None
        return Advice(situation, reference, options, ranges, response, chart, parts)

    @property
    def _earlier_bets(self) -> float:
        return self.lines.start.top if self.street else 0

    def _class_of(self, hole: Cards) -> int:
        return int(self.classes[combo_index(*hole)])

    def _line_to(self, situation: Situation) -> Line:
        line = self.line(situation.hand)
        self._require_turn(situation.hand, situation.seat, self.lines.followed(line)[1].waiting)
        return line

    def _asked(self, situation: Situation, line: Line, played: Move | None) -> Action | None:
        """The action that must be in the tree. A fold where a check is free never is."""
        betting = self.lines.followed(line)[1]
        if played is None or (played.kind is Kind.FOLD and not betting.to_call):
            return None
        return self._action(betting, played, situation.hand.big_blind)

    def _action(self, betting: RoundBetting, move: Move, big_blind: int) -> Action:
        """A wager that is the menu's to the nearest chip is the menu's own."""
        if move.kind is not Kind.RAISE:
            return FOLD if move.kind is Kind.FOLD else CALL
        amount, menu = self._earlier_bets + move.amount / big_blind, self.lines.menu
        for usual in (*menu.first_actions(betting), *menu.actions(betting)):
            if usual.is_wager and self.chips(usual, big_blind) == move.amount:
                return usual
        return betting.legal(Action("raise", amount))

    def chips(self, wager: Action, big_blind: int) -> int:
        return round((wager.amount - self._earlier_bets) * big_blind)

    def _response(self, solution: Solution, place: int, hole: Cards) -> Response:
        answers = answers_to(solution, place, self._class_of(hole))
        defenders = [
            Defenders(
                chance, [self.range_of(self.order[seat], held) for seat, held in staying.items()]
            )
            for chance, staying, _ in _likely(answers)
        ]
        folds = sum(each.chance for each in answers if not each.staying)
        return Response(folds, defenders, sum(each.chance for each in answers if each.is_raised))

    def range_of(self, seat: int, by_class: Doubles) -> Range:
        return Range(by_class[self.classes] * self.shapes[seat])

    def _move(self, situation: Situation, action: Action) -> Move:
        if not action.is_wager:
            return situation.legal(Move(Kind.FOLD if action == FOLD else Kind.CALL))
        return situation.legal(Move(Kind.RAISE, self.chips(action, situation.hand.big_blind)))

    def _require_turn(self, hand: Hand, seat: int, waiting: tuple[int, ...]) -> None:
        if waiting[:1] != (self.order.index(seat),):
            name = hand.seats[seat].name
            raise FeltedError(f"hand {hand.id}: {name} acts out of turn")


def _likely(answers: Sequence[Answers]) -> list[Answers]:
    """The answers in which somebody stays. Of many, an even sample stands for them all."""
    called = sorted((each for each in answers if each.staying), key=lambda each: len(each.staying))
    if len(called) <= MOST_DEFENDERS:
        return called
    reached = np.cumsum([each.chance for each in called])
    step = reached[-1] / MOST_DEFENDERS
    drawn = Counter(np.searchsorted(reached, (np.arange(MOST_DEFENDERS) + 0.5) * step).tolist())
    return [called[place]._replace(chance=times * step) for place, times in drawn.items()]
