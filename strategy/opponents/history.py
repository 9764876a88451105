"""A hand as an onlooker saw it, laid out for C."""

import ctypes

from holdem.betting import MAX_SEATS, Betting, pack_actions
from holdem.errors import UsageError
from holdem.hand import Hand
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.features import street_boards
from strategy.strength.holding import load_strengths

_replay = Kernel("betting_replay", None, POINTER, POINTER, INT)
_turn = Kernel("betting_turn", None, POINTER, INT, INT)


class History(ctypes.Structure):
    """The `History` of history.h. `game` holds the images from earlier hands, and the hero."""

    _fields_ = (
        ("start", Betting),
        ("boards", UINT64 * 4),
        ("actions", POINTER),
        ("action_count", INT),
        ("shown", ctypes.c_uint16 * MAX_SEATS),
    )

    def __init__(self, hand: Hand, game: Betting | None = None) -> None:
        load_strengths()
        self.hand = hand
        self._actions = pack_actions(hand.actions, len(hand.seats))
        start = (game.copy() if game else Betting()).start(hand)
        super().__init__(
            start, street_boards(hand), self._actions.buffer_info()[0], len(hand.actions)
        )
        for place, seat in enumerate(hand.seats):
            if len(seat.shown_ranks) == 2:
                if not 0 <= min(seat.shown_ranks) <= max(seat.shown_ranks) < 13:
                    raise UsageError(f"hand {hand.id}: {seat.shown_ranks} are not ranks")
                self.shown[place] = 1 << seat.shown_ranks[0] | 1 << seat.shown_ranks[1]

    def end(self) -> Betting:
        """The betting after the last action, with the images that the next hand starts from."""
        betting: Betting = self.start.copy()
        _replay(ctypes.byref(betting), self.actions, self.action_count)
        return betting

    def turn_of(self, seat: int) -> Betting:
        """The betting as that seat is asked to act, on the street that the board shows."""
        betting = self.end()
        if not 0 <= seat < betting.seats or not betting.live >> seat & 1:
            raise UsageError(f"hand {self.hand.id}: seat {seat} cannot be asked to act")
        _turn(ctypes.byref(betting), seat, max(len(self.hand.board) - 2, 0))
        return betting

    @property
    def address(self) -> int:
        return ctypes.addressof(self)
