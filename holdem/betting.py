"""The betting state of a hand: whose turn it is, and what they may do. The rules are in C."""

import ctypes
from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Self

from holdem.errors import UsageError
from holdem.hand import Action, Hand, Kind, Street
from holdem.rules import Move, Offer
from holdem.system.native import FLOAT, INT, POINTER, Kernel

MAX_SEATS = 10
MAX_CHIPS = 2**29
NOBODY = -1

_new_game = Kernel("betting_new_game", None, POINTER)
_start = Kernel("betting_start", None, POINTER, INT, POINTER, INT, INT, INT)
_replay = Kernel("betting_replay", None, POINTER, POINTER, INT)
_pass = Kernel("betting_pass", None, POINTER, INT)
_turn = Kernel("betting_turn", None, POINTER, INT, INT)
_settle = Kernel("betting_settle", None, POINTER, POINTER, POINTER)


class Betting(ctypes.Structure):
    """The `Betting` of betting.h, which describes the fields. Treat them as read-only.

    One object follows one game, so that each seat's `image` carries from hand to hand.
    """

    _fields_ = (
        *((name, INT) for name in ("seats", "button", "big_blind", "round")),
        *((name, INT) for name in ("small_blind_seat", "big_blind_seat", "street", "to_act")),
        *((name, INT) for name in ("top", "step", "pot", "dealt", "live", "active", "acted")),
        *((name, INT * MAX_SEATS) for name in ("stack", "bet", "put_in")),
        *((name, INT) for name in ("aggressor", "previous_aggressor", "callers", "checks")),
        ("raises", ctypes.c_uint8 * 4),
        *((name, ctypes.c_uint8 * MAX_SEATS) for name in ("street_raises", "hand_raises")),
        ("line", ctypes.c_uint8 * 4 * MAX_SEATS),
        *((name, FLOAT * MAX_SEATS) for name in ("image", "raise_image", "fold_image")),
        ("hero", INT),
    )

    def __init__(self, hero: int = NOBODY) -> None:
        super().__init__(to_act=NOBODY)
        _new_game(ctypes.byref(self))
        self.hero = hero if 0 <= hero < MAX_SEATS else NOBODY

    @classmethod
    def after(cls, hand: Hand, seat: int | None = None) -> Self:
        """The state after a hand's actions so far; see `follow`."""
        return cls().follow(hand, seat)

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)

    def start(self, hand: Hand) -> Self:
        """Seat the players of `hand`, before any of its actions."""
        stacks = [seat.stack for seat in hand.seats]
        if not 2 <= len(stacks) <= MAX_SEATS or not 0 <= hand.button < len(stacks):
            raise UsageError(f"hand {hand.id}: needs 2 to {MAX_SEATS} seats, one with the button")
        if min(stacks) < 0 or sum(stacks) > MAX_CHIPS or not 0 < hand.big_blind <= MAX_CHIPS:
            raise UsageError(f"hand {hand.id}: stacks and blinds must total 1 to {MAX_CHIPS:,}")
        round_number = int(hand.id) if hand.id.isdecimal() and len(hand.id) < 6 else 0
        chips = (INT * len(stacks))(*stacks)
        _start(ctypes.byref(self), len(stacks), chips, hand.button, hand.big_blind, round_number)
        return self

    def follow(self, hand: Hand, seat: int | None = None) -> Self:
        """Replay `hand`. The turn then goes to `seat`, on the street that the board shows.

        Without a seat, the contest's rules say whose turn it is.
        """
        self.start(hand)
        packed = pack_actions(hand.actions, self.seats)
        _replay(ctypes.byref(self), packed.buffer_info()[0], len(hand.actions))
        if seat is not None:
            if not 0 <= seat < self.seats or not self.live >> seat & 1 or len(hand.board) > 5:
                raise UsageError(f"hand {hand.id}: seat {seat} cannot be asked to act")
            _turn(ctypes.byref(self), seat, max(len(hand.board) - 2, 0))
        elif hand.actions:
            antes = hand.actions[0].kind is Kind.ANTE and self.street == Street.PREFLOP
            if antes and self.big_blind_seat != NOBODY:
                self.acted |= 1 << self.big_blind_seat
            _pass(ctypes.byref(self), hand.actions[-1].seat)
        return self

    @property
    def offer(self) -> Offer:
        if self.to_act == NOBODY:
            raise UsageError("the betting is over")
        reach = self.stack[self.to_act] + self.bet[self.to_act]
        if reach <= self.top:
            return Offer(reach, -1, -1)
        return Offer(self.top, min(self.top + self.step, reach), reach)

    @property
    def to_call(self) -> int:
        return int(self.offer.call - self.bet[self.to_act])

    @property
    def live_seats(self) -> list[int]:
        return [seat for seat in range(self.seats) if self.live >> seat & 1]

    def play(self, move: Move) -> Action:
        """Make a legal move, pass the turn on, and return the record of it."""
        if not self.offer.allows(move):
            raise UsageError(f"{move.kind.name.lower()} {move.amount} is not in {self.offer}")
        seat = self.to_act
        paid = 0 if move.kind is Kind.FOLD else move.amount - self.bet[seat]
        action = Action(seat, Street(self.street), move.kind, move.amount, paid)
        _replay(ctypes.byref(self), (INT * len(action))(*action), 1)
        _pass(ctypes.byref(self), seat)
        return action

    def settle(self, ranks: Sequence[int]) -> tuple[int, ...]:
        """Each seat's payout, given each seat's hand rank."""
        if len(ranks) != self.seats:
            raise UsageError(f"{len(ranks)} ranks for {self.seats} seats")
        payouts = (INT * self.seats)()
        _settle(ctypes.byref(self), (ctypes.c_uint32 * self.seats)(*ranks), payouts)
        return tuple(payouts)


def pack_actions(actions: Sequence[Action], seats: int) -> "array[int]":
    """Checked actions, laid out as C's `Action[]`."""
    reached = Street.PREFLOP
    for seat, street, kind, amount, paid in actions:
        chips_fit = 0 <= amount <= MAX_CHIPS and 0 <= paid <= MAX_CHIPS
        if not (0 <= seat < seats and 0 <= street <= 3 and 0 <= kind <= 5 and chips_fit):
            raise UsageError(f"impossible action: seat {seat} pays {paid} to make {amount}")
        if street < reached:
            raise UsageError(f"impossible action: seat {seat} acts on an earlier street")
        reached = street
    return array("i", chain.from_iterable(actions))
