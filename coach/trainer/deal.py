"""A hand being played out in the trainer. The same deal and moves always play on alike."""

import random
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from coach.advice import Advice
from coach.grading import advise
from coach.references import population, push_fold
from coach.references.search import Search
from coach.references.solver import Solver
from coach.situation import Situation
from holdem.betting import NOBODY, Betting
from holdem.cards import Cards
from holdem.hand import Hand, Street
from holdem.ranking import Ranking, rank
from holdem.rules import Move


@dataclass(frozen=True)
class Deal:
    """Deals that follow from one another share a solver, so work on one at a time."""

    hand: Hand
    """The actions so far, with every hole card and all five of the board."""
    hero: int
    seed: int
    ranking: Ranking = Ranking.STANDARD
    solver: Solver = field(default_factory=Solver, compare=False)

    @cached_property
    def betting(self) -> Betting:
        return Betting.after(self.hand)

    @property
    def is_over(self) -> bool:
        return bool(self.betting.to_act == NOBODY)

    @property
    def situation(self) -> Situation:
        """Of the player to act."""
        seat = self.betting.to_act
        board = self.hand.board_on(Street(self.betting.street))
        return Situation(self._showing({seat}, board), seat, self.ranking)

    def advice(self) -> Advice:
        return advise(self.situation, solver=self.solver)

    def after(self, situation: Situation, move: Move) -> Self:
        return replace(self, hand=replace(self.hand, actions=situation.after(move).actions))

    def mix(self) -> dict[Move, float]:
        """How the player to act plays: by an equilibrium if there is one, or else as a stranger."""
        situation, hero_hole = self.situation, self.hand.seats[self.hero].hole
        if self.hero not in self.hand.folded and (
            solved := self.solver.reply(situation, self.hero, hero_hole)
        ):
            return solved
        if short := push_fold.advise(situation):
            return {option.move: option.frequency for option in short.options}
        return {move: population.chance_of(situation, move) for move in Search(situation).moves()}

    def after_one_of(self, mix: dict[Move, float]) -> Self:
        dice = random.Random(f"{self.seed}/{len(self.hand.actions)}")
        return self.after(self.situation, dice.choices([*mix], [*mix.values()])[0])

    def played_on(self) -> Self:
        """At the hero's next turn, or at the end."""
        deal = self
        while not deal.is_over and deal.betting.to_act != self.hero:
            deal = deal.after_one_of(deal.mix())
        return deal

    def seen(self) -> Hand:
        """What the hero sees. At the end, that is the payouts and the cards of all who stayed."""
        if not self.is_over:
            return self._showing({self.hero}, self.hand.board_on(Street(self.betting.street)))
        seats, board = self.hand.seats, self.hand.board
        payouts = self.betting.settle([rank((*seat.hole, *board), self.ranking) for seat in seats])
        return replace(self._showing({self.hero, *self.betting.live_seats}, board), payouts=payouts)

    def _showing(self, shown: set[int], board: Cards) -> Hand:
        seats = tuple(
            seat if place in shown else seat._replace(hole=())
            for place, seat in enumerate(self.hand.seats)
        )
        return replace(self.hand, seats=seats, board=board)
