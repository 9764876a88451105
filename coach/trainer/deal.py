"""A hand being played out in the trainer. The same deal and moves always play on alike."""

import random
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from coach.advice import Advice
from coach.references.sound import SoundPlay
from coach.situation import CHIPS, Situation, Stakes
from holdem.betting import NOBODY, Betting
from holdem.cards import Cards
from holdem.hand import Hand, Kind, Street
from holdem.ranking import Ranking, rank
from holdem.rules import Move


@dataclass(frozen=True)
class PracticeHand:
    """Deals that follow from one another share their solutions, so work on one at a time."""

    hand: Hand
    """The actions so far, with every hole card and all five of the board."""
    hero: int
    seed: int
    ranking: Ranking = Ranking.STANDARD
    stakes: Stakes = CHIPS
    play: SoundPlay = field(default_factory=SoundPlay, compare=False)

    @cached_property
    def betting(self) -> Betting:
        return Betting.after(self.hand)

    @property
    def is_over(self) -> bool:
        return bool(self.betting.to_act == NOBODY)

    @property
    def is_heros_turn(self) -> bool:
        return bool(self.betting.to_act == self.hero) and self.situation.has_choice

    @property
    def situation(self) -> Situation:
        """Of the player to act."""
        seat = self.betting.to_act
        board = self.hand.board_on(Street(self.betting.street))
        return Situation(self._showing({seat}, board), seat, self.ranking, self.stakes)

    def advice(self) -> Advice:
        return self.play.advise(self.situation)

    def after(self, situation: Situation, move: Move) -> Self:
        return replace(self, hand=replace(self.hand, actions=situation.after(move).actions))

    def mix(self) -> dict[Move, float]:
        """How the player to act plays. Once the hero is out, the hand is just checked down."""
        situation = self.situation
        if not situation.has_choice or (situation.street and self.hero in self.hand.folded):
            return {situation.legal(Move(Kind.CALL)): 1}
        return self.play.reply(situation, self.hero, self.hand.seats[self.hero].hole)

    def after_one_of(self, mix: dict[Move, float]) -> Self:
        dice = random.Random(f"{self.seed}/{len(self.hand.actions)}")
        return self.after(self.situation, dice.choices([*mix], [*mix.values()])[0])

    def played_on(self) -> Self:
        """At the hero's next turn, or at the end."""
        deal = self
        while not (deal.is_over or deal.is_heros_turn):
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
