"""Opening a store, importing into it, and getting hands back out."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from holdem.cards import RANKS, parse_cards
from holdem.errors import FeltedError, unknown_version, unreadable
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.system.atomic import replacing
from replays.files.garbage import collecting_rarely
from replays.game import CONTEST, Game
from replays.store.batch import Batch, script, writing_behind

FORMAT = "felted-store"
VERSION = 1
BATCH_HANDS = 3000

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "memory_limit": "700MB",  # The rest overflows to a temporary folder.
    "threads": min(4, os.cpu_count() or 1),
}
_MARK_RETURNS = """
    UPDATE eliminations SET returned = true
    FROM hands AS fatal, (
        SELECT game_no, player, max(played) AS last_seen
        FROM hands JOIN seats USING (hand_no) WHERE played IS NOT NULL GROUP BY ALL
    ) AS seen
    WHERE fatal.hand_no = eliminations.hand_no AND seen.game_no = eliminations.game_no
        AND seen.player = victim AND last_seen > fatal.played AND NOT returned
"""
_SAMPLE = """
    SELECT DISTINCT hand_no, hand_no::BIGINT * 2654435761 % 4294967296 AS shuffled
    FROM plays WHERE list_contains(?::VARCHAR[], player)
    QUALIFY row_number() OVER (PARTITION BY player ORDER BY shuffled) <= ?
    ORDER BY shuffled
"""


class Added(NamedTuple):
    games: int
    hands: int


class Store:
    """Get one from `open_store`."""

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self.database = database

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.database.execute(query, parameters).fetchall()

    def add(self, games: Iterable[Game]) -> Added:
        """Import the games, hands and summaries that are new: all of them, or on failure none."""
        self.database.begin()
        try:
            with collecting_rarely(), writing_behind(self.database) as write:
                added = self._add(games, write)
            self.database.execute(_MARK_RETURNS)
        except BaseException:
            self.database.rollback()
            raise
        self.database.commit()
        return added

    def _add(self, games: Iterable[Game], write: Callable[[Batch], None]) -> Added:
        numbers = dict(self.rows("SELECT key, game_no FROM games"))
        summarised = {number for (number,) in self.rows("SELECT game_no FROM summaries")}
        # A room's tournament can grow with a later export, whereas a replay is whole.
        known = set(self.rows("SELECT game_no, hand FROM hands WHERE played IS NOT NULL"))
        first_game = last_game = max(numbers.values(), default=0)
        first_hand = last_hand = self.rows("SELECT coalesce(max(hand_no), 0) FROM hands")[0][0]
        batch = Batch()
        for game in games:
            if game.key not in numbers:
                numbers[game.key] = last_game = last_game + 1
                batch.add_game(last_game, game)
            elif game.room == CONTEST:
                continue
            number = numbers[game.key]
            if game.summary and number not in summarised:
                summarised.add(number)
                batch.add_summary(number, game)
            for played in game.played():
                if game.room != CONTEST:
                    if (number, played.hand.id) in known:
                        continue
                    known.add((number, played.hand.id))
                last_hand += 1
                batch.add_hand(number, last_hand, played)
                if len(batch) >= BATCH_HANDS:
                    write(batch)
                    batch = Batch()
        write(batch)
        return Added(last_game - first_game, last_hand - first_hand)

    def hands(self, numbers: Sequence[int]) -> list[Hand]:
        """The hands with these `hand_no`s, in that order. A board holds only the cards seen."""
        chosen = f"hand_no IN ({', '.join(str(int(number)) for number in [0, *numbers])})"
        seats, payouts, actions = defaultdict(list), defaultdict(list), defaultdict(list)
        for number, name, stack, hole, shown, failed, payout in self.rows(
            f"""SELECT hand_no, player, stack, hole, shown_ranks, failed, payout
            FROM seats WHERE {chosen} ORDER BY hand_no, seat"""
        ):
            ranks = tuple(map(RANKS.index, shown or ""))
            seats[number].append(Seat(name, stack, parse_cards(hole or ""), ranks, failed))
            payouts[number].append(payout)
        streets, kinds = list(Street), list(Kind)
        for number, seat, street, kind, amount, paid in self.rows(
            f"""SELECT hand_no, seat, enum_code(street), enum_code(kind), amount, paid
            FROM actions WHERE {chosen} ORDER BY hand_no, step"""
        ):
            actions[number].append(Action(seat, streets[street], kinds[kind], amount, paid))
        found = {
            number: Hand(
                *(game, hand, tuple(seats[number]), button, big_blind, tuple(actions[number])),
                *(parse_cards(board), tuple(payouts[number]), variant),
            )
            for number, game, hand, button, big_blind, board, variant in self.rows(
                f"""SELECT hand_no, game, hand, button, big_blind, board, variant
                FROM hands JOIN games USING (game_no) WHERE {chosen}"""
            )
        }
        return [found[number] for number in numbers]

    def sample_hands(self, players: Collection[str], most: int) -> list[Hand]:
        """Up to `most` no-limit hold'em hands of each player, shuffled.

        Each player's are the first that they have in one shuffle, so rivals share their samples.
        """
        return self.hands([number for number, _ in self.rows(_SAMPLE, list(players), most)])


@contextmanager
def open_store(path: Path | None = None) -> Iterator[Store]:
    """The store in a file, which is made if it is missing, or else a new one in memory."""
    try:
        with tempfile.TemporaryDirectory(prefix="felted-") as overflow, _connect(path) as database:
            database.execute("SET enable_progress_bar = false")
            database.execute("SET temp_directory = ?", [overflow])
            yield Store(database)
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        if "lock" in cause:
            cause = "another program has this store open"
        raise FeltedError(f"{path or 'the store in memory'}: {cause}") from error
    except RuntimeError as error:
        # This is how DuckDB passes on a Ctrl-C that comes during a query.
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from error
        raise


def _create(target: str) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(target, config=_SETTINGS)
    database.execute(script("schema.sql"))
    database.execute("INSERT INTO felted VALUES (?, ?)", (FORMAT, VERSION))
    return database


def _connect(path: Path | None) -> duckdb.DuckDBPyConnection:
    if path is None:
        return _create(":memory:")
    # An absolute path cannot be taken for one of DuckDB's prefixes, such as `md:`.
    target = path.resolve()
    try:
        with target.open("rb") as file:
            head = file.read(12)
    except FileNotFoundError:
        head = b""
    except OSError as error:
        raise unreadable(path, error) from error
    if not head:
        with replacing(target) as draft:
            _create(str(draft)).close()
    elif head[8:] != b"DUCK":
        raise FeltedError(f"{path}: not a felted store, and is left as it is")
    database = duckdb.connect(f"duckdb:{target}", config=_SETTINGS)
    try:
        stamp = database.execute("SELECT format, version FROM felted").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        stamp = None
    if stamp != (FORMAT, VERSION):
        database.close()
        if stamp and stamp[0] == FORMAT:
            raise unknown_version(path, stamp[1])
        raise FeltedError(f"{path}: a DuckDB file, but not a felted store, and is left as it is")
    return database
