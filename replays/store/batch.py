"""Games laid out as columns, and written to the store many at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import astuple
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from typing import Any

import msgspec
import numpy as np
from duckdb import DuckDBPyConnection

from holdem.cards import CLASS_NAMES, RANKS, Cards, class_index, format_cards
from holdem.hand import Action, Hand, Seat
from holdem.pots import PotError
from knockouts.tally import attempts
from replays.game import Game, Played
from replays.reports.expectation import all_in_expectations
from replays.reports.narrative import UNCALLED, at_showdown, board_seen, made_hand, told_pots
from replays.reports.positions import positions
from replays.results.result import Result

Row = tuple[object, ...]
GAME_TABLES = ("games", "results", "statements", "tournaments", "eliminations", "bounties")
"""Those that `Batch.add_game` fills."""

_NEW_SEATS = """CREATE OR REPLACE TEMP TABLE new_seats AS
    SELECT * EXCLUDE (cards) REPLACE (failed::BOOLEAN AS failed,
        ($1::JSON::VARCHAR[])[player + 1] AS player,
        ($2::JSON::VARCHAR[])[position + 1] AS position),
        ($3::JSON::VARCHAR[])[cards + 1] AS hole, ($4::JSON::VARCHAR[])[cards + 1] AS hand_class,
        ($5::JSON::VARCHAR[])[cards + 1] AS shown_ranks
    FROM coded_seats"""


def script(name: str) -> str:
    return files("replays.store").joinpath(name).read_text("utf-8")


class Batch:
    def __init__(self) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self._hands: dict[int, Hand] = {}
        self._think: list[float | None] = []
        self._showdowns: list[tuple[int, list[int]]] = []

    def __len__(self) -> int:
        return len(self._hands)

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
        if result := Result.of(game):
            self._rows["tournaments"].append((number, *astuple(result)))

    def add_hand(self, game_number: int, number: int, played: Played) -> None:
        hand, setting, eliminated = played
        self._hands[number] = hand
        self._think += setting.think or (None,) * len(hand.actions)
        put_in = hand.contributions
        *_, called, most = sorted((0, *put_in))
        about = (hand.id, setting.time, setting.stage, hand.variant, hand.button, hand.big_blind)
        board, pot = format_cards(board_seen(hand)), sum(put_in) - most + called
        self._rows["hands"].append((number, game_number, *about, board, pot))
        self._rows["attempts"] += [(number, *attempt) for attempt in attempts(hand, eliminated)]
        if shown := at_showdown(hand):
            self._showdowns.append((number, shown))
        elif hand.payouts[winner := put_in.index(most)] == sum(put_in):  # Everybody else folded.
            self._rows["pots"].append((number, "pot", pot, 0, called, (winner,)))
            if most > called:
                self._rows["pots"].append(
                    (number, UNCALLED, most - called, called, most, (winner,))
                )
            return
        # A hand in which nobody busts is kept even if its payouts fit several divisions.
        with suppress(PotError):
            floor = 0
            for name, chips, cap, _, winners in told_pots(hand):
                self._rows["pots"].append((number, name, chips, floor, cap, winners))
                floor = cap

    def write(self, database: DuckDBPyConnection) -> None:
        for number, seats in self._showdowns:
            hand = self._hands[number]
            expected = all_in_expectations(hand)
            self._rows["showdowns"] += [
                (number, seat, made_hand(hand, seat) or None, *expected.get(seat, (None, None)))
                for seat in seats
            ]
        for table, rows in self._rows.items():
            if rows:
                _insert(database, table, rows)
        if self._hands:
            self._write_play(database)

    def _write_play(self, database: DuckDBPyConnection) -> None:
        """Seats and actions are many, so they go over as arrays of numbers."""
        hands = self._hands.values()
        actions = _matrix((hand.actions for hand in hands), len(Action._fields))
        database.register(
            "new_actions",
            {
                **self._numbered("step", [len(hand.actions) for hand in hands]),
                **dict(zip(Action._fields, actions, strict=True)),
                "think": np.array(self._think, float),
            },
        )
        seats: list[Seat] = [seat for hand in hands for seat in hand.seats]
        names, stacks, holes, ranks, failed = zip(*seats, strict=True)
        players, player_codes = _coded(names)
        places, position_codes = _coded([name for hand in hands for name in positions(hand)])
        holdings, holding_codes = _coded(list(zip(holes, ranks, strict=True)))
        database.register(
            "coded_seats",
            {
                **self._numbered("seat", [len(hand.seats) for hand in hands]),
                "player": player_codes,
                "position": position_codes,
                "cards": holding_codes,
                "stack": np.array(stacks, np.int64),
                "failed": np.array(failed),
                "payout": np.fromiter(chain.from_iterable(h.payouts for h in hands), np.int64),
            },
        )
        words = (players, places, *zip(*map(_holding, holdings), strict=True))
        database.execute(_NEW_SEATS, [msgspec.json.encode(each).decode() for each in words])
        database.execute(script("derive.sql"))

    def _numbered(self, name: str, counts: Sequence[int]) -> dict[str, Any]:
        """The hand's number for each row, and the row's place in its hand."""
        firsts = np.cumsum(counts) - counts
        places = np.arange(sum(counts)) - np.repeat(firsts, counts)
        return {"hand_no": np.repeat(list(self._hands), counts), name: places}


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
    types = [row[1] for row in database.execute(f"DESCRIBE {table}").fetchall()]
    columns = ", ".join(f"unnest(?::JSON::{kind}[])" for kind in types)
    encoded = [msgspec.json.encode(column).decode() for column in zip(*rows, strict=True)]
    database.execute(f"INSERT INTO {table} SELECT {columns}", encoded)


def _matrix(groups: Iterable[Iterable[Sequence[int]]], width: int) -> Any:
    """A column for each field of the records."""
    values = np.fromiter(chain.from_iterable(chain.from_iterable(groups)), np.int64)
    return np.ascontiguousarray(values.reshape(-1, width).T)


def _coded(values: Sequence[Any]) -> tuple[list[Any], Any]:
    """The different values, and the place of each value among them."""
    codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    return list(codes), np.fromiter(map(codes.__getitem__, values), np.int32, len(values))


@lru_cache(maxsize=1 << 13)
def _holding(known: tuple[Cards, tuple[int, ...]]) -> tuple[str | None, ...]:
    cards, ranks = known
    hand_class = CLASS_NAMES[class_index(*cards)] if len(cards) == 2 else None
    return format_cards(cards) or None, hand_class, "".join(RANKS[rank] for rank in ranks) or None
