"""A player's turn, holding only what they could know."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from holdem.betting import Betting
from holdem.cards import Cards
from holdem.hand import Action, Hand, Kind, Street
from holdem.ranking import Ranking
from holdem.rules import Move
from strategy.icm import Prizes


@dataclass(frozen=True)
class Purse:
    """The prizes and bounties as the player knows them. These are the ones to show."""

    payouts: tuple[float, ...] = ()
    """First place first."""
    bounties: tuple[float, ...] = ()
    """What knocking out each of the hand's seats pays. Of a mystery bounty, the mean."""
    sign: str = ""
    """Of the money, such as `$`."""
    bounties_in_big_blinds: bool = False

    def prize(self, amount: float) -> str:
        """
        >>> Purse(sign="$").prize(1250), Purse(sign="€").prize(2.5), Purse().prize(50)
        ('$1,250', '€2.50', '50')
        """
        return self.sign + f"{amount:,.2f}".removesuffix(".00")

    def bounty(self, seat: int) -> str:
        amount = self.bounties[seat]
        return f"{amount:g} big blinds" if self.bounties_in_big_blinds else self.prize(amount)


@dataclass(frozen=True)
class Stakes:
    """What a hand is played for."""

    prizes: Prizes = field(default_factory=Prizes)
    """As the solver takes them, which may be adjusted. The bounties follow the hand's seats."""
    currency: str | None = None
    """In a cash game, the sign of the money whose cents the chips are."""
    purse: Purse | None = None
    """The real amounts behind `prizes`, where they differ."""

    @property
    def shown(self) -> Purse:
        """The amounts to tell the player."""
        prizes = self.prizes
        return self.purse or Purse(prizes.payouts, prizes.bounties, bounties_in_big_blinds=True)

    def written(self, chips: int) -> str:
        """
        >>> Stakes().written(1250), Stakes(currency="$").written(1250)
        ('1,250', '$12.50')
        """
        return f"{self.currency}{chips / 100:,.2f}" if self.currency else f"{chips:,}"


CHIPS = Stakes()


@dataclass(frozen=True)
class Situation:
    hand: Hand
    """The hand so far, showing no hole cards but this seat's."""
    seat: int
    ranking: Ranking = Ranking.STANDARD
    stakes: Stakes = CHIPS

    @classmethod
    def before(
        cls, hand: Hand, index: int, ranking: Ranking = Ranking.STANDARD, stakes: Stakes = CHIPS
    ) -> Self:
        """Just before `hand.actions[index]`."""
        return cls(hand.before(index), hand.actions[index].seat, ranking, stakes)

    @cached_property
    def betting(self) -> Betting:
        return Betting.after(self.hand, self.seat)

    @property
    def hole(self) -> Cards:
        """The higher card first."""
        return tuple(sorted(self.hand.seats[self.seat].hole, reverse=True))

    @property
    def street(self) -> Street:
        return Street(self.betting.street)

    @property
    def opponents(self) -> list[int]:
        """The others who have not folded, clockwise from the player."""
        others = (seat for seat in self.betting.live_seats if seat != self.seat)
        return sorted(others, key=lambda seat: (seat - self.seat) % len(self.hand.seats))

    @property
    def all_in(self) -> list[int]:
        """The opponents who have no chips left."""
        return [seat for seat in self.opponents if not self.betting.stack[seat]]

    @property
    def moves_so_far(self) -> list[Action]:
        """This street's actions, without the blinds and antes."""
        actions = (action for action in self.hand.actions if action.street == self.street)
        return [action for action in actions if not action.kind.is_forced]

    def reach(self, seat: int) -> int:
        """The most that a seat can have in on this street."""
        return int(self.betting.stack[seat] + self.betting.bet[seat])

    @property
    def effective_stack(self) -> int:
        """The most that the player can be made to put in on this street."""
        return min(self.reach(self.seat), max(map(self.reach, self.opponents), default=0))

    @property
    def pot_in_play(self) -> float:
        """The pot after a call, in big blinds."""
        return int(self.betting.pot + self.betting.to_call) / self.hand.big_blind

    @property
    def can_wager(self) -> bool:
        """Whether anybody could answer a bet or a raise."""
        return self.effective_stack > int(self.betting.top)

    @property
    def has_choice(self) -> bool:
        """Some records ask a player who is all-in, or who has nobody left to bet against."""
        return bool(self.opponents) and (self.can_wager or self.betting.to_call > 0)

    def legal(self, move: Move) -> Move:
        """The legal move that does what `move` does. Chips that nobody can match are left out."""
        if move.kind is Kind.RAISE and not (self.can_wager and move.amount > self.betting.top):
            move = Move(Kind.CALL)
        return self.betting.offer.nearest(
            move._replace(amount=min(move.amount, self.effective_stack))
        )

    def name(self, move: Move) -> tuple[str, str]:
        """A move's verb, and its label."""
        written, to_call = self.stakes.written, self.betting.to_call
        if move.kind is Kind.FOLD:
            return "fold", "fold"
        if move.kind is Kind.CALL or move.amount <= self.betting.top:
            return ("call", f"call {written(to_call)}") if to_call else ("check", "check")
        if move.amount in (self.effective_stack, self.reach(self.seat)):
            return "all-in", f"all-in {written(move.amount)}"
        if self.betting.top:
            return "raise", f"raise to {written(move.amount)}"
        return "bet", f"bet {written(move.amount)}"

    def at_start_of(self, street: Street) -> Self:
        """The same player's view before a street's first choice, whoever was to make it."""
        actions = (
            each for each in self.hand.actions if each.street < street or each.kind.is_forced
        )
        hand = replace(self.hand, actions=(*actions,), board=self.hand.board_on(street))
        return replace(self, hand=hand)

    def after(self, move: Move) -> Hand:
        """The hand once the player has made a legal move."""
        return replace(self.hand, actions=(*self.hand.actions, self.betting.copy().play(move)))

    @property
    def kind(self) -> str:
        """The kind of spot, by which habits are counted."""
        raises = self.betting.raises[self.street]
        if self.street is Street.PREFLOP:
            unraised = "after limpers" if self.betting.callers else "first in"
            facing = (unraised, "facing a raise", "facing a re-raise")
        else:
            unbet = "checked to" if self.betting.checks else "first to act"
            facing = (unbet, "facing a bet", "facing a raise")
        return f"{self.street.name.lower()}, {facing[min(raises, 2)]}"
