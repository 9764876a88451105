"""Played hands and games, kept as C wrote them until somebody wants a `Hand`."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from struct import Struct
from typing import NamedTuple, Self

from holdem.betting import MAX_SEATS, pack_actions
from holdem.cards import Cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Rules
from holdem.system.native import INT
from knockouts.rule import Elimination, confiscations, eliminations

ACTION = Struct("5i")
CARDS_DEALT = 2 * MAX_SEATS + 5


class Deal(ctypes.Structure):
    """The `Deal` of fast.h."""

    _fields_ = (
        *((name, INT) for name in ("seats", "round", "button")),
        *((name, INT) for name in ("small_blind_seat", "big_blind_seat", "small_blind", "ante")),
        ("stacks", INT * MAX_SEATS),
        ("cards", ctypes.c_uint8 * CARDS_DEALT),
    )


@lru_cache(maxsize=8192)
def _action(fields: tuple[int, ...]) -> Action:
    seat, street, kind, amount, paid = fields
    return Action(seat, Street(street), Kind(kind), amount, paid)


def unpack_actions(log: bytes) -> Iterable[Action]:
    return map(_action, ACTION.iter_unpack(log))


class Record(NamedTuple):
    """A finished hand."""

    deal: Deal
    log: bytes
    """The actions, as C's `Action[]`."""
    payouts: Sequence[int]
    failed: frozenset[int] = frozenset()
    """The seats that folded because the tester had failed them."""

    @classmethod
    def of(cls, hand: Hand) -> Self:
        """The record of a contest hand that shows every card."""
        posts = {action.kind: action for action in hand.actions if action.kind.is_forced}
        small, big = posts[Kind.SMALL_BLIND], posts[Kind.BIG_BLIND]
        ante = posts[Kind.ANTE].paid if Kind.ANTE in posts else 0
        seats = hand.seats
        deal = Deal(len(seats), int(hand.id), hand.button, small.seat, big.seat, small.paid, ante)
        deal.stacks = tuple(seat.stack for seat in seats)
        deal.cards = deck_of(hand)
        failed = frozenset(place for place, seat in enumerate(seats) if seat.failed)
        return cls(deal, pack_actions(hand.actions, len(seats)).tobytes(), hand.payouts, failed)

    def hand(self, game: str, names: Sequence[str]) -> Hand:
        """The hand with everybody's cards."""
        deal, count = self.deal, len(names)
        cards, actions = tuple(deal.cards), tuple(unpack_actions(self.log))
        live = {seat for seat in range(count) if deal.stacks[seat]}
        live -= {action.seat for action in actions if action.kind is Kind.FOLD}
        seats = []
        for seat, (name, stack) in enumerate(zip(names, deal.stacks[:count], strict=True)):
            hole = cards[2 * seat : 2 * seat + 2]
            shown = (max(hole) // 4, min(hole) // 4) if len(live) > 1 and seat in live else ()
            seats.append(Seat(name, stack, hole, shown, seat in self.failed))
        board, big_blind = cards[2 * count : 2 * count + 5], 2 * deal.small_blind
        return Hand(
            game, str(deal.round), tuple(seats), deal.button, big_blind, actions, board,
            tuple(self.payouts),
        )  # fmt: skip


def deck_of(hand: Hand) -> Cards:
    """The cards of a hand in the order of the deal: two for each seat, then the board."""
    return (*(card for seat in hand.seats for card in seat.hole), *hand.board)


@dataclass(frozen=True)
class Game:
    id: str
    names: tuple[str, ...]
    """In seat order."""
    rules: Rules
    records: Sequence[Record]
    final_stacks: tuple[int, ...]
    """After any closing confiscation."""
    bots_seed: int | None = None
    """What the sparring bots drew from, if the fast table dealt the game."""

    @cached_property
    def hands(self) -> list[Hand]:
        """Every hand, with everybody's cards."""
        return [record.hand(self.id, self.names) for record in self.records]

    def eliminations(self) -> list[Elimination]:
        """In order. Only the hands that somebody did not outlast are unpacked."""
        seats = len(self.names)
        stacks = [record.deal.stacks[:seats] for record in self.records]
        emptied = [list(chips).count(0) for chips in (*stacks, self.final_stacks)]
        found = []
        for record, before, after in zip(self.records, emptied, emptied[1:], strict=False):
            if after > before:
                hand = record.hand(self.id, self.names)
                found += eliminations(hand) + confiscations(hand, self.rules)
        return found
