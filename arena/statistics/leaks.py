"""The hero's leaks in a simulation, as `analyse` would find them in its replays.

They are summed in C from the table's records, since a `Hand` costs more to make than to play.
A test holds the sums to `find_leaks`, and `benchmarks/table.py` races the two.
"""

import ctypes
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from arena.table.record import ACTION, PlayedGame, Record
from holdem.betting import MAX_SEATS
from holdem.cards import format_cards
from holdem.errors import UsageError
from holdem.positions import positions
from holdem.system.arrays import Doubles
from holdem.system.native import INT, POINTER, Kernel
from replays.reports.leaks import ENDINGS, Flow, Leaks, Loss
from replays.reports.narrative import board_seen
from replays.reports.positions import POSITIONS, STREETS, group_of

ROWS = (*range(MAX_SEATS), *POSITIONS, *STREETS, *ENDINGS)
"""A `Flow` for each player as an opponent, and then for each of the other splits."""
FLOW_SIZE = 7

_audit_game = Kernel("audit_game", None, POINTER, POINTER, INT, ctypes.c_char_p)


class _Audit(ctypes.Structure):
    _fields_ = (
        ("flows", POINTER),
        ("players", INT * MAX_SEATS),
        *((name, INT) for name in ("hero", "ranking", "worst_net", "worst_hand")),
    )


class LeakMeter:
    """Follows the first of some players through one series."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.flows = np.zeros((len(ROWS), FLOW_SIZE))
        self.worst_net = 0
        self._worst: tuple[str, tuple[str, ...], bytes, bytes, int] | None = None
        """The costliest hand, packed, since few are ever looked at."""

    def measure(self, game: PlayedGame, seating: Sequence[int]) -> None:
        """`seating` has the player in each seat."""
        if not sorted(seating) == list(range(len(self.names))) == list(range(len(game.names))):
            raise UsageError(f"game {game.id}: {list(seating)} does not seat each player once")
        hero = seating.index(0)
        audit = _Audit(self.flows.ctypes.data, tuple(seating), hero, game.rules.ranking)
        audit.worst_net = self.worst_net
        _audit_game(ctypes.byref(audit), game.records, len(game.records), game.log)
        if audit.worst_net < self.worst_net:
            record, self.worst_net = game.records[audit.worst_hand], audit.worst_net
            start = game.records[audit.worst_hand - 1].end if audit.worst_hand else 0
            log = game.log[start * ACTION.size : record.end * ACTION.size]
            self._worst = game.id, game.names, bytes(record), log, hero

    def costliest(self) -> list[Loss]:
        if self._worst is None:
            return []
        game, names, record, log, seat = self._worst
        hand = Record.from_buffer_copy(record).hand(game, names, log)
        street = STREETS[max(action.street for action in hand.actions if action.seat == seat)]
        cards = format_cards(hand.seats[seat].hole), format_cards(board_seen(hand))
        net = self.worst_net, self.worst_net / hand.big_blind
        position = group_of(positions(hand)[seat]) or ""
        return [Loss(0, game, hand.id, position, *cards, street, *net, None)]


def leaks_of(meters: Sequence[LeakMeter]) -> Leaks:
    """Without the all-ins, and with only the one costliest hand."""
    by_series = np.array([meter.flows for meter in meters])
    against: dict[str, Doubles] = defaultdict(lambda: np.zeros((len(meters), FLOW_SIZE)))
    for number, meter in enumerate(meters):
        for name, row in zip(meter.names, meter.flows, strict=False):
            against[name][number] = row
    rivals = sorted(_flows(against).items(), key=lambda pair: (pair[1].chips.net, pair[0]))
    rows = dict(zip(ROWS, by_series.swapaxes(0, 1), strict=True))
    position, street, ending = (
        _flows({name: rows[name] for name in names}) for names in (POSITIONS, STREETS, ENDINGS)
    )
    total = Flow.of_series(np.sum([rows[name] for name in ENDINGS], axis=0))
    costliest = min(meters, key=lambda meter: meter.worst_net).costliest()
    return Leaks(total, dict(rivals), position, street, ending, costliest=costliest)


def _flows(rows: Mapping[str, Doubles]) -> dict[str, Flow]:
    """Each name has a row for every series. Those that had no hand are left out."""
    return {name: Flow.of_series(each) for name, each in rows.items() if each[:, 0].any()}
