"""The hand that the fast table is playing, as C holds it. A `Hand` is made only on demand."""

from collections.abc import Sequence
from functools import cached_property

from arena.table.record import ACTION, Record, unpack_actions
from holdem.betting import Betting
from holdem.cards import Cards
from holdem.hand import Hand, Seat, Street
from holdem.player import Turn

_BOARD_SIZES = tuple(street.board_size for street in Street)


class RunningHand:
    def __init__(self, game: str, names: Sequence[str], record: Record, betting: Betting) -> None:
        self.record, self.deal, self.betting = record, record.deal, betting
        self.log = b""
        """Its actions so far, as C's `Action[]`."""
        self._game, self._names = game, names

    @cached_property
    def cards(self) -> Cards:
        return tuple(self.deal.cards)

    @property
    def posts_size(self) -> int:
        """How much of the log the antes and blinds take."""
        antes = self.betting.dealt.bit_count() if self.deal.ante else 0
        return int(antes + 2) * ACTION.size

    def hole(self, seat: int) -> Cards:
        return self.cards[2 * seat : 2 * seat + 2]

    def board(self, street: int) -> Cards:
        start = 2 * len(self._names)
        return self.cards[start : start + _BOARD_SIZES[street]]

    def turn(self) -> Turn:
        """That of the seat to act, showing only its own cards."""
        deal, seat, failed = self.deal, self.betting.to_act, self.record.failed
        stacks = deal.stacks[: deal.seats]
        seats = tuple(
            Seat(
                name, stack, self.hole(seat) if place == seat else (), (), bool(failed >> place & 1)
            )
            for place, (name, stack) in enumerate(zip(self._names, stacks, strict=True))
        )
        actions, board = tuple(unpack_actions(self.log)), self.board(self.betting.street)
        big_blind = 2 * deal.small_blind
        hand = Hand(self._game, str(deal.round), seats, deal.button, big_blind, actions, board)
        return Turn(hand, seat, self.betting.offer)

    @cached_property
    def finished(self) -> Hand:
        """With everybody's cards. Ask for it only once the hand is over."""
        return self.record.hand(self._game, self._names, self.log)
