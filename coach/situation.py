"""A player's turn, holding only what they could know."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from holdem.betting import Betting
from holdem.cards import Cards
from holdem.hand import Action, Hand, Kind, Street
from holdem.ranking import Ranking
from holdem.rules import Move

_BEFORE_THE_BLINDS = ("BTN", "CO", "HJ", "LJ")


@dataclass(frozen=True)
class Situation:
    hand: Hand
    """The hand so far, showing no hole cards but this seat's."""
    seat: int
    ranking: Ranking = Ranking.STANDARD

    @classmethod
    def before(cls, hand: Hand, index: int, ranking: Ranking = Ranking.STANDARD) -> Self:
        """Just before `hand.actions[index]`."""
        return cls(hand.before(index), hand.actions[index].seat, ranking)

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
        """A legal move's verb, and its label."""
        if move.kind is Kind.FOLD:
            return "fold", "fold"
        if move.kind is Kind.CALL:
            to_call = self.betting.to_call
            return ("call", f"call {to_call:,}") if to_call else ("check", "check")
        if move.amount >= self.effective_stack:
            return "all-in", f"all-in {move.amount:,}"
        if self.betting.top:
            return "raise", f"raise to {move.amount:,}"
        return "bet", f"bet {move.amount:,}"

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


def positions(hand: Hand) -> dict[int, str]:
    """The position of each seat that was dealt in, such as `BB` or `CO`."""
    blinds = {Kind.SMALL_BLIND: "SB", Kind.BIG_BLIND: "BB"}
    named: dict[int, str] = {}
    for action in hand.actions:
        if action.kind in blinds and blinds[action.kind] not in named.values():
            named[action.seat] = blinds[action.kind]
    count = len(hand.seats)
    backwards = ((hand.button - step) % count for step in range(count))
    rest = [seat for seat in backwards if hand.seats[seat].stack and seat not in named]
    early = (f"UTG+{n}" if n else "UTG" for n in range(len(rest) - len(_BEFORE_THE_BLINDS)))
    return named | dict(zip(rest, (*_BEFORE_THE_BLINDS, *reversed([*early])), strict=False))
