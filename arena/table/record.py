"""Played hands and games, kept as C wrote them until somebody wants a `Hand`."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from struct import Struct
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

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


class Record(ctypes.Structure):
    """The `Record` of fast.h: a finished hand, whose actions are in its game's log."""

    _fields_ = (
        ("deal", Deal),
        *((name, INT * MAX_SEATS) for name in ("payouts", "stacks")),
        *((name, INT) for name in ("end", "failed")),
    )

    @classmethod
    def of(cls, hand: Hand, end: int) -> Self:
        """The record of a contest hand that shows every card."""
        posts = {action.kind: action for action in hand.actions if action.kind.is_forced}
        small, big = posts[Kind.SMALL_BLIND], posts[Kind.BIG_BLIND]
        ante = posts[Kind.ANTE].paid if Kind.ANTE in posts else 0
        seats = hand.seats
        deal = Deal(len(seats), int(hand.id), hand.button, small.seat, big.seat, small.paid, ante)
        deal.stacks = tuple(seat.stack for seat in seats)
        deal.cards = deck_of(hand)
        failed = sum(seat.failed << place for place, seat in enumerate(seats))
        return cls(deal, hand.payouts, tuple(hand.final_stacks), end, failed)

    def hand(self, game: str, names: Sequence[str], log: bytes) -> Hand:
        """The hand with everybody's cards, given its own part of the log."""
        deal, count = self.deal, len(names)
        cards, actions = tuple(deal.cards), tuple(unpack_actions(log))
        live = {seat for seat in range(count) if deal.stacks[seat]}
        live -= {action.seat for action in actions if action.kind is Kind.FOLD}
        seats = []
        for seat, (name, stack) in enumerate(zip(names, deal.stacks[:count], strict=True)):
            hole = cards[2 * seat : 2 * seat + 2]
            shown = (max(hole) // 4, min(hole) // 4) if len(live) > 1 and seat in live else ()
            seats.append(Seat(name, stack, hole, shown, bool(self.failed >> seat & 1)))
        board, big_blind = cards[2 * count : 2 * count + 5], 2 * deal.small_blind
        return Hand(
            game, str(deal.round), tuple(seats), deal.button, big_blind, actions, board,
            tuple(self.payouts[:count]),
        )  # fmt: skip


def deck_of(hand: Hand) -> Cards:
    """The cards of a hand in the order of the deal: two for each seat, then the board."""
    return (*(card for seat in hand.seats for card in seat.hole), *hand.board)


@dataclass(frozen=True)
class PlayedGame:
    id: str
    names: tuple[str, ...]
    """In seat order."""
    rules: Rules
    records: "ctypes.Array[Record]"
    log: bytes
    """The actions of all the hands, as C's `Action[]`."""
    final_stacks: tuple[int, ...]
    """After any closing confiscation."""
    bots_seed: int | None = None
    """What the sparring bots drew from, if the fast table dealt the game."""

    @classmethod
    def of(cls, hands: Sequence[Hand], rules: Rules, final_stacks: tuple[int, ...]) -> Self:
        """A game that another table dealt."""
        names = tuple(seat.name for seat in hands[0].seats)
        ends = accumulate(len(hand.actions) for hand in hands)
        records = (Record * len(hands))(*map(Record.of, hands, ends))
        log = b"".join(pack_actions(hand.actions, len(names)).tobytes() for hand in hands)
        return cls(hands[0].game, names, rules, records, log, final_stacks)

    @cached_property
    def hands(self) -> list[Hand]:
        """Every hand, with everybody's cards."""
        return [self._hand(index) for index in range(len(self.records))]

    def eliminations(self) -> list[Elimination]:
        """In order. Only the hands that somebody did not outlast are looked at."""
        stacks = column(self.records, Deal.stacks.offset, np.int32, len(self.names))
        is_left = np.vstack([stacks, self.final_stacks]) > 0
        found = []
        for index in np.flatnonzero((is_left[:-1] > is_left[1:]).any(axis=1)).tolist():
            if plain := self._plain_knockouts(index, is_left[index + 1].tolist()):
                found += plain
            else:
                hand = self._hand(index)
                found += eliminations(hand) + confiscations(hand, self.rules)
        return found

    def players_ahead(self) -> list[int]:
        """How many finished ahead of each seat: by final chips, then by who went out later.

        Of those who go out together, whoever began that hand with more chips is ahead. A player
        whom the blinds remove has outlasted the victims of the hand before.
        """
        stacks = column(self.records, Deal.stacks.offset, np.int32, len(self.names))
        finishes = []
        for seat, dealt in enumerate(np.count_nonzero(stacks, axis=0).tolist()):
            finish = [self.final_stacks[seat]]
            if not self.final_stacks[seat] and dealt:
                last = self.records[dealt - 1]
                finish += [dealt, last.stacks[seat], last.deal.stacks[seat]]
            finishes.append(finish)
        return [sum([other > finish for other in finishes]) for finish in finishes]

    def _plain_knockouts(self, index: int, is_left: list[bool]) -> list[Elimination]:
        """Where one player took every pot and the blinds then took nobody. Otherwise none."""
        record, names = self.records[index], self.names
        paid = tuple(name for name, chips in zip(names, record.payouts[:], strict=False) if chips)
        if len(paid) > 1 or [chips > 0 for chips in record.stacks[: len(names)]] != is_left:
            return []
        rows = zip(names, record.deal.stacks[:], is_left, strict=False)
        number = str(record.deal.round)
        return [
            Elimination(self.id, number, name, paid) for name, had, left in rows if had and not left
        ]

    def _hand(self, index: int) -> Hand:
        start, record = self.records[index - 1].end if index else 0, self.records[index]
        return record.hand(
            self.id, self.names, self.log[start * ACTION.size : record.end * ACTION.size]
        )


def column(
    records: "ctypes.Array[Record]", offset: int, kind: DTypeLike, width: int
) -> NDArray[Any]:
    """A view of one of the arrays in every record's deal, as `[record, place]`."""
    strides = (ctypes.sizeof(Record), np.dtype(kind).itemsize)
    return np.ndarray((len(records), width), kind, memoryview(records), offset, strides)
