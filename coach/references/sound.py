"""Sound play through a whole hand. Each street takes its ranges from the one before."""

from dataclasses import replace
from functools import lru_cache

from coach.advice import Advice, Reference
from coach.references import preflop, street
from coach.references.rounds import Round, first_to_act
from coach.references.solver import Solver
from coach.references.trees import CHEAP, SKETCHED, Plans, is_clear
from coach.situation import Situation
from holdem.cards import Cards
from holdem.hand import Street
from holdem.rules import Move
from strategy.ranges import Range


class SoundPlay:
    """Remembers its latest solutions, so use one for each hand. One thread at a time."""

    def __init__(self, plans: Plans = CHEAP) -> None:
        """`plans` are for a verdict that a sketch leaves in doubt."""
        self._solver, self._finer = Solver(SKETCHED), Solver(plans)
        self._ranges = lru_cache(maxsize=8)(self._ranges_at)
        self._round = lru_cache(maxsize=4)(self._round_from)

    def advise(self, situation: Situation, played: Move | None = None) -> Advice:
        """A legal `played` move is among the options."""
        advice = self._advise(situation, played)
        if advice.reference is not Reference.SOLVER or situation.street is Street.RIVER:
            return advice
        if played and is_clear(advice.options, advice.option_for(played), situation.pot_in_play):
            return advice
        start = situation.at_start_of(situation.street)
        return self._finer.advise(start, self._ranges(start), situation, played) or advice

    def reply(self, situation: Situation, hero: int, hero_hole: Cards) -> dict[Move, float]:
        """The mix of the hero's opponent, in a solution that holds the hero's hand."""
        seats = tuple(
            seat._replace(hole=hero_hole if place == hero else ())
            for place, seat in enumerate(situation.hand.seats)
        )
        view = replace(situation, hand=replace(situation.hand, seats=seats), seat=hero)
        if situation.street is Street.PREFLOP:
            return preflop.round_of(situation, None).reply(situation, hero)
        start = view.at_start_of(situation.street)
        if advice := self._by_the_solver(start, situation, None):
            return {option.move: option.frequency for option in advice.options}
        return self._round_at(start, situation).reply(situation, hero)

    def round_of(self, situation: Situation, played: Move | None) -> Round:
        """The round that advises wherever the solver for two players does not."""
        if situation.street is Street.PREFLOP:
            return preflop.round_of(situation, played)
        return self._round_at(situation.at_start_of(situation.street), situation)

    def _advise(self, asked: Situation, played: Move | None) -> Advice:
        if asked.street is Street.PREFLOP:
            return preflop.advise(asked, played)
        advice = self._by_the_solver(asked.at_start_of(asked.street), asked, played)
        return advice or self.round_of(asked, played).advise(asked, played, Reference.STREET)

    def _by_the_solver(
        self, start: Situation, asked: Situation, played: Move | None
    ) -> Advice | None:
        if _turns_on_money(asked):
            return None
        return self._solver.advise(start, self._ranges(start), asked, played)

    def _round_at(self, start: Situation, asked: Situation) -> Round:
        return self._round(start, first_to_act(asked.hand, asked.street, asked.seat))

    def _ranges_at(self, start: Situation) -> dict[int, Range]:
        hand, previous = start.hand, Street(len(start.hand.board) - 3)
        if previous is Street.PREFLOP:
            ranges = preflop.ranges_after(start)
        else:
            before = start.at_start_of(previous)
            ranges = self._solver.ranges_after(before, self._ranges(before), hand) or self._round(
                before, first_to_act(hand, previous, start.seat)
            ).ranges_after(hand, start.seat)
        return {seat: hands.without(hand.board) for seat, hands in ranges.items()}

    def _round_from(self, start: Situation, first: int) -> Round:
        return street.round_from(start, self._ranges(start), first)


def _turns_on_money(situation: Situation) -> bool:
    """Whether the prizes matter more than the later streets, which only the solver plays out:
    on the river, and once a pot-sized bet would be all-in."""
    betting = situation.betting
    is_shallow = situation.effective_stack - betting.top <= betting.pot + betting.to_call
    return situation.stakes.prizes.counts_money and (is_shallow or situation.street is Street.RIVER)
