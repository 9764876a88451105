"""A decision as the file of progress keeps it."""

import hashlib
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from coach.money import MysteryPurse
from coach.situation import Purse, Situation, Stakes
from holdem.cards import format_cards, parse_cards
from holdem.errors import UsageError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.ranking import Ranking
from strategy.icm import Prizes

Count = Annotated[int, Meta(ge=0)]


class SavedPurse(Struct, frozen=True):
    payouts: tuple[float, ...]
    bounties: tuple[float, ...]
    sign: str
    bounties_in_big_blinds: bool
    mystery: bool

    @classmethod
    def of(cls, purse: Purse) -> Self:
        amounts = purse.payouts, purse.bounties, purse.sign, purse.bounties_in_big_blinds
        return cls(*amounts, mystery=isinstance(purse, MysteryPurse))

    def purse(self) -> Purse:
        kind = MysteryPurse if self.mystery else Purse
        return kind(self.payouts, self.bounties, self.sign, self.bounties_in_big_blinds)


class SavedSituation(Struct, frozen=True):
    """A `Situation`, in a form that stays the same whatever becomes of the classes behind it."""

    game: str
    hand: str
    seats: tuple[tuple[str, Count], ...]
    button: Count
    big_blind: Count
    actions: tuple[tuple[Count, Street, Kind, Count, Count], ...]
    seat: Count
    hole: str
    board: str
    ranking: Ranking
    payouts: tuple[float, ...]
    bounties: tuple[float, ...]
    """These and the payouts are as the solver takes them."""
    currency: str | None
    purse: SavedPurse | None = None

    @classmethod
    def of(cls, situation: Situation) -> Self:
        hand, stakes = situation.hand, situation.stakes
        seats = tuple((seat.name, seat.stack) for seat in hand.seats)
        table = hand.game, hand.id, seats, hand.button, hand.big_blind, hand.actions, situation.seat
        cards = format_cards(situation.hole), format_cards(hand.board), situation.ranking
        prizes = stakes.prizes.payouts, stakes.prizes.bounties
        purse = SavedPurse.of(stakes.purse) if stakes.purse else None
        return cls(*table, *cards, *prizes, stakes.currency, purse)

    @property
    def key(self) -> str:
        """The same for one decision, whatever its stakes are taken to be."""
        table = self.game, self.hand, self.seats, self.actions, self.seat, self.hole, self.board
        return hashlib.sha256(msgspec.json.encode(table)).hexdigest()[:16]

    def situation(self) -> Situation:
        cards = parse_cards(self.hole + self.board)
        purse = self.purse.purse() if self.purse else None
        counts = {len(self.bounties), len(purse.bounties) if purse else 0}
        if len(self.hole) != 4 or counts - {0, len(self.seats)}:
            raise UsageError("a saved mistake is damaged")
        seats = tuple(
            Seat(name, stack, cards[:2] * (place == self.seat))
            for place, (name, stack) in enumerate(self.seats)
        )
        actions = tuple(Action(*each) for each in self.actions)
        hand = Hand(self.game, self.hand, seats, self.button, self.big_blind, actions, cards[2:])
        stakes = Stakes(Prizes(self.payouts, self.bounties), self.currency, purse)
        return Situation(hand, self.seat, self.ranking, stakes)
