"""Games laid out as columns, and written to the store many at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from duckdb import DuckDBPyConnection

from holdem.hand import Action
from replays.game import Game
from replays.results.reckoning import results_of
from replays.store.betting import faced
from replays.store.hand_rows import HandRows, Row
from replays.store.layout import TABLES, listed, script

GAME_TABLES = ("games", "results", "statements", "tournaments", "eliminations", "bounties")
"""Those that `Batch.add_game` fills."""

_NEW_SEATS = """CREATE OR REPLACE TEMP TABLE new_seats AS
    SELECT * EXCLUDE (cards) REPLACE (failed::BOOLEAN AS failed,
        ($1::JSON::VARCHAR[])[player + 1] AS player,
        ($2::JSON::VARCHAR[])[position + 1] AS position),
        ($3::JSON::VARCHAR[])[cards + 1] AS hole, ($4::JSON::VARCHAR[])[cards + 1] AS hand_class,
        ($5::JSON::VARCHAR[])[cards + 1] AS shown_ranks
    FROM coded_seats"""


class Batch:
    def __init__(self) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self._batched: list[HandRows] = []
        self._hand_numbers: list[int] = []

    def __len__(self) -> int:
        return len(self._hand_numbers)

    def add_game(self, number: int, game: Game, hand_numbers: Mapping[str, int]) -> None:
        """The rows that depend on the whole game, and so change when more of it is imported."""
        about = (game.room, game.series, game.title, game.source, game.started)
        self._rows["games"].append((number, game.key, game.id, *about))
        self._rows["results"] += [(number, *e) for e in game.entrants if e.chips is not None]
        for out in game.eliminations:
            fatal = hand_numbers[out.hand] if out.by else None
            row = (number, fatal, out.hand, out.victim, out.by, out.cause, out.returned)
            self._rows["eliminations"].append(row)
        if game.summaries:
            told = sorted(msgspec.json.encode(each).decode() for each in game.summaries)
            self._rows["statements"] += [(number, each) for each in told]
            for hand, setting in zip(game.hands, game.settings, strict=True):
                paid = [(number, hand_numbers[hand.id], *each) for each in setting.bounties]
                self._rows["bounties"] += paid
        self._rows["tournaments"] += [(number, *e.as_row().values()) for e in results_of(game)]

    def add_hands(self, game_number: int, hand_numbers: Sequence[int], hands: HandRows) -> None:
        self._batched.append(hands)
        self._hand_numbers += hand_numbers
        for table, rows in hands.rows.items():
            game = (game_number,) if table == "hands" else ()
            self._rows[table] += [(hand_numbers[place], *game, *row) for place, row in rows]

    def write(self, database: DuckDBPyConnection) -> None:
        for table, rows in self._rows.items():
            if rows:
                _insert(database, table, rows)
        if self._hand_numbers:
            self._stage_actions(database)
            self._stage_seats(database)
            database.execute(script("derive.sql"))

    def _stage_actions(self, database: DuckDBPyConnection) -> None:
        fields = np.concatenate([hands.actions for hands in self._batched]).T.copy()
        columns = self._numbered("step", (hands.steps for hands in self._batched))
        columns["think"] = np.concatenate([hands.think for hands in self._batched])
        columns |= dict(zip(Action._fields, fields, strict=True))
        database.register("new_actions", columns | faced(columns))

    def _stage_seats(self, database: DuckDBPyConnection) -> None:
        batched = self._batched
        columns = self._numbered("seat", (hands.seats for hands in batched))
        chips = np.concatenate([hands.chips for hands in batched]).T.copy()
        columns |= dict(zip(("stack", "payout", "failed"), chips, strict=True))
        players, columns["player"] = _coded(hands.names for hands in batched)
        positions, columns["position"] = _coded(hands.positions for hands in batched)
        holdings, columns["cards"] = _coded(hands.holdings for hands in batched)
        cards = zip(*([part or None for part in each.split(" ")] for each in holdings), strict=True)
        database.register("coded_seats", columns)
        words = [msgspec.json.encode(each).decode() for each in (players, positions, *cards)]
        database.execute(_NEW_SEATS, words)

    def _numbered(self, name: str, parts: Iterable[Sequence[int]]) -> dict[str, Any]:
        """Given each hand's count of rows: the hand's number for each row, and its place there."""
        counts = np.fromiter(chain.from_iterable(parts), np.int64)
        places = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        return {"hand_no": np.repeat(self._hand_numbers, counts), name: places}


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


def _insert(database: DuckDBPyConnection, table: str, rows: Sequence[Row]) -> None:
    """Each column goes over as one JSON parameter, which is far faster than a row at a time."""
    columns = ", ".join(f"unnest(?::JSON::{kind}[])" for kind in TABLES[table].values())
    encoded = [msgspec.json.encode(column).decode() for column in zip(*rows, strict=True)]
    database.execute(f"INSERT INTO {table} ({listed(table)}) SELECT {columns}", encoded)


def _coded(parts: Iterable[Iterable[Any]]) -> tuple[list[Any], Any]:
    """The different values, and the place of each value among them."""
    values = list(chain.from_iterable(parts))
    codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    return list(codes), np.fromiter(map(codes.__getitem__, values), np.int32, len(values))
