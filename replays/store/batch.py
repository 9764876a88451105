"""Games laid out as columns, and written to the store many at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files

import msgspec
from duckdb import DuckDBPyConnection

from holdem.cards import CLASS_NAMES, RANKS, Cards, class_index, format_cards
from holdem.hand import ANTE, Action, Hand, Kind, Seat
from knockouts.rule import Cause
from knockouts.tally import attempts
from replays.game import Game, Played
from replays.reports.narrative import board_seen

Row = tuple[object, ...]
Columns = Sequence[Sequence[object]]

_NEW_SEATS = {
    "hand_no": "INTEGER",
    "seat": "TINYINT",
    "position": "VARCHAR",
    "payout": "BIGINT",
    "player": "VARCHAR",
    "stack": "BIGINT",
    "failed": "BOOLEAN",
    "hole": "VARCHAR",
    "hand_class": "VARCHAR",
    "shown_ranks": "VARCHAR",
}
_NEW_ACTIONS = {
    "hand_no": "INTEGER",
    "step": "INTEGER",
    "think": "DOUBLE",
    "seat": "TINYINT",
    "street": "INTEGER",
    "kind": "INTEGER",
    "amount": "BIGINT",
    "paid": "BIGINT",
}


def script(name: str) -> str:
    return files("replays.store").joinpath(name).read_text("utf-8")


class Batch:
    def __init__(self) -> None:
        tables = ("games", "results", "summaries", "hands", "eliminations", "attempts")
        self._rows: dict[str, list[Row]] = {table: [] for table in tables}
        self._seats: list[Seat] = []
        self._seat_columns: tuple[list[object], ...] = ([], [], [], [])
        self._actions: list[Action] = []
        self._action_columns: tuple[list[object], ...] = ([], [], [])

    def __len__(self) -> int:
        return len(self._rows["hands"])

    def add_game(self, number: int, game: Game) -> None:
        about = (game.room, game.series, game.title, game.source, game.started)
        self._rows["games"].append((number, game.key, game.id, *about))
        results = [each for each in game.entrants if each.chips is not None]
        self._rows["results"] += [(number, *each) for each in results]
        self._rows["eliminations"] += [
            (number, None, out.hand, out.victim, (), out.cause, False)
            for out in game.eliminations
            if out.cause is Cause.BLINDS
        ]

    def add_summary(self, number: int, game: Game) -> None:
        if told := game.summary:
            money = (told.currency, told.buy_in, told.entrants, told.place, told.payout)
            self._rows["summaries"].append((number, told.player, *money))

    def add_hand(self, game_number: int, number: int, played: Played) -> None:
        hand, setting, eliminated = played
        *_, called, most = sorted(put_in := [0, *hand.contributions])
        about = (hand.id, setting.time, setting.stage, hand.variant, hand.button, hand.big_blind)
        board, pot = format_cards(board_seen(hand)), sum(put_in) - most + called
        self._rows["hands"].append((number, game_number, *about, board, pot))
        for out in eliminated:
            row = (game_number, number, out.hand, out.victim, out.by, out.cause, out.returned)
            self._rows["eliminations"].append(row)
        self._rows["attempts"] += [(number, *attempt) for attempt in attempts(hand, eliminated)]

        seats, steps = len(hand.seats), len(hand.actions)
        self._seats += hand.seats
        _extend(self._seat_columns, [number] * seats, range(seats), _positions(hand), hand.payouts)
        self._actions += hand.actions
        think = setting.think or (None,) * steps
        _extend(self._action_columns, [number] * steps, range(steps), think)

    def write(self, database: DuckDBPyConnection) -> None:
        for table, rows in self._rows.items():
            if rows:
                types = {row[0]: row[1] for row in database.execute(f"DESCRIBE {table}").fetchall()}
                _load(database, f"INSERT INTO {table}", types, list(zip(*rows, strict=True)))
        if not self._seats:
            return
        names, stacks, holes, ranks, failed = zip(*self._seats, strict=True)
        cards = (map(_hole, holes), map(_hand_class, holes), map(_ranks, ranks))
        seats = (*self._seat_columns, names, stacks, failed, *map(list, cards))
        actions = (*self._action_columns, *zip(*self._actions, strict=True))
        _load(database, "CREATE OR REPLACE TEMP TABLE new_seats AS", _NEW_SEATS, seats)
        _load(database, "CREATE OR REPLACE TEMP TABLE new_actions AS", _NEW_ACTIONS, actions)
        database.execute(script("derive.sql"))


@contextmanager
def writing_behind(database: DuckDBPyConnection) -> Iterator[Callable[[Batch], None]]:
    """Yield a function that writes a batch on another core, while the next one is read."""
    with ThreadPoolExecutor(1) as thread:
        writing = thread.submit(lambda: None)

        def write(batch: Batch) -> None:
            nonlocal writing
            writing.result()
            writing = thread.submit(batch.write, database)

        yield write
        writing.result()


def _extend(columns: Sequence[list[object]], *more: Sequence[object]) -> None:
    for column, values in zip(columns, more, strict=True):
        column += values


def _load(database: DuckDBPyConnection, verb: str, types: Mapping[str, str], data: Columns) -> None:
    """Each column goes over as one JSON parameter, which is far faster than a row at a time."""
    columns = ", ".join(f"unnest(?::JSON::{kind}[]) AS {name}" for name, kind in types.items())
    encoded = [msgspec.json.encode(column).decode() for column in data]
    database.execute(f"{verb} SELECT {columns}", encoded)


@lru_cache(maxsize=4096)
def _hole(cards: Cards) -> str | None:
    return format_cards(cards) or None


@lru_cache(maxsize=4096)
def _hand_class(cards: Cards) -> str | None:
    return CLASS_NAMES[class_index(*cards)] if len(cards) == 2 else None


@lru_cache(maxsize=4096)
def _ranks(ranks: tuple[int, ...]) -> str | None:
    return "".join(RANKS[rank] for rank in ranks) or None


def _positions(hand: Hand) -> tuple[str | None, ...]:
    blinds = []
    for action in hand.actions:
        if action.kind < ANTE:
            break
        if action.kind is not ANTE:
            blinds.append((action.seat, action.kind))
    return _name_seats(tuple([seat.stack > 0 for seat in hand.seats]), hand.button, tuple(blinds))


@lru_cache(maxsize=1 << 14)
def _name_seats(
    dealt: tuple[bool, ...], button: int, blinds: tuple[tuple[int, Kind], ...]
) -> tuple[str | None, ...]:
    """The blinds are whoever posted them. The others are named backwards from the button."""
    named = {seat: kind.name.lower().replace("_", " ") for seat, kind in blinds}
    backwards = ((button - step) % len(dealt) for step in range(len(dealt)))
    others = [seat for seat in backwards if dealt[seat] and seat not in named]
    named |= dict(zip(others, ("button", "cutoff", "middle", "middle"), strict=False))
    return tuple(named.get(seat, "early") if dealt[seat] else None for seat in range(len(dealt)))
