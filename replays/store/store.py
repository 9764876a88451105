"""Opening a store, in a file or in memory."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from holdem.errors import FeltedError, unknown_version, unreadable
from holdem.hand import Hand
from holdem.system.atomic import replacing
from replays.files.garbage import collecting_rarely
from replays.game import Game
from replays.results.result import Result
from replays.results.selection import Selection
from replays.store.batch import GAME_TABLES, script
from replays.store.importing import Added, Import
from replays.store.loading import among, stored_hands
from replays.store.migration import migrate
from replays.store.play import Tabled

FORMAT = "felted-store"
VERSION = 2
HAND_TABLES = ("seats", "actions", "attempts", "pots", "showdowns")

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "memory_limit": "700MB",  # The rest overflows to a temporary folder.
    "threads": min(4, os.cpu_count() or 1),
    "storage_compatibility_version": "v1.0.0",  # Any DuckDB from 1.0 on can open the file.
}
_LOCKED = re.compile(r"\block\b|being used by another process|already attached|handle conflict")
_DAMAGED = re.compile(r"[Cc]orrupt|checksum|Could not read (?:enough|all) bytes|[Ss]erializ")


class Store:
    """Get one from `open_store`."""

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self.database = database

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.database.execute(query, parameters).fetchall()

    def add(self, games: Iterable[Game | Tabled]) -> Added:
        """Import the games, hands and summaries that are new: all of them, or on failure none."""
        self.database.begin()
        try:
            with collecting_rarely():
                added = Import(self.database).run(games)
        except BaseException:
            self.database.rollback()
            raise
        self.database.commit()
        return added

    def hands(self, numbers: Sequence[int]) -> list[Hand]:
        """The hands with these `hand_no`s, in that order. A board holds only the cards seen."""
        stored = stored_hands(self.database, among("hand_no", numbers))
        found = {each.hand_no: each.played.hand for each in stored}
        return [found[number] for number in numbers]

    def results(self) -> dict[int, Result]:
        """By `game_no`, in the order played."""
        rows = self.rows("FROM tournaments ORDER BY started NULLS FIRST, room, game")
        return {number: Result(*fields) for number, *fields in rows}

    def narrow(self, selection: Selection) -> int:
        """From now on, be a copy in memory of only these games. Returns how many they are."""
        results, games = self.results(), self.rows("SELECT game_no, game, started FROM games")
        kept = [n for n, game, started in games if selection.admits(game, started, results.get(n))]
        [(whole,)] = self.rows("SELECT current_database()")
        _create(self.database, ":memory:", part := f"{whole}_part")
        for table in ("hands", *GAME_TABLES, *HAND_TABLES):
            by_hand = f"hand_no IN (SELECT hand_no FROM {part}.hands)"
            chosen = by_hand if table in HAND_TABLES else among("game_no", kept)
            self.rows(f"INSERT INTO {table} FROM {whole}.{table} WHERE {chosen}")
        return len(kept)


@contextmanager
def open_store(path: Path | None = None, *, read_only: bool = False) -> Iterator[Store]:
    """The store in a file, which is made if it is missing, or else a new one in memory.

    A store of version 1 is replaced by its migrated copy, unless it is only read.
    """
    try:
        with (
            tempfile.TemporaryDirectory(prefix="felted-") as overflow,
            duckdb.connect(config=_SETTINGS | {"temp_directory": overflow}) as database,
        ):
            database.execute("SET enable_progress_bar = false")
            if path is None:
                _create(database, ":memory:", "store")
            else:
                _open(database, Path(path), read_only)
            yield Store(database)
    except duckdb.Error as error:
        raise FeltedError(f"{path or 'the store in memory'}: {_cause(error, path)}") from error
    except RuntimeError as error:
        # This is how DuckDB passes on a Ctrl-C that comes during a query.
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from error
        raise


def _cause(error: duckdb.Error, path: Path | None) -> str:
    cause = str(error).partition("\n")[0]
    said = cause.replace(str(path.resolve()), "") if path else cause
    if "WAL" in said and path:
        return f"{_log_advice(path)} ({cause})"
    if _DAMAGED.search(said):
        return f"the store is damaged; restore a copy, or import the games into a new one ({cause})"
    return "another program has this store open" if _LOCKED.search(said) else cause


def _log_advice(path: Path) -> str:
    return (
        f"{path.name}.wal, left by a program that was killed, does not belong to the store as it "
        "is now; move that file away and try again"
    )


def _attach(database: duckdb.DuckDBPyConnection, target: object, name: str, mode: str = "") -> None:
    quoted = str(target).replace("'", "''")
    database.execute(f"ATTACH '{quoted}' AS {name} (TYPE duckdb{mode})")
    database.execute(f"USE {name}")


def _detach(database: duckdb.DuckDBPyConnection, name: str) -> None:
    database.execute(f"USE memory; DETACH {name}")


def _create(database: duckdb.DuckDBPyConnection, target: object, name: str) -> None:
    _attach(database, target, name)
    database.execute(script("types.sql") + script("schema.sql"))
    database.execute("INSERT INTO felted VALUES (?, ?)", (FORMAT, VERSION))


def _open(database: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> None:
    # An absolute path cannot be taken for one of DuckDB's prefixes, such as `md:`.
    target, mode = path.resolve(), ", READ_ONLY" * read_only
    if not _exists(path):
        if read_only:
            raise FeltedError(f"{path}: no such store")
        if Path(f"{target}.wal").exists():
            raise FeltedError(f"{path}: {_log_advice(target)}")
        with replacing(target) as draft:
            _create(database, draft, "draft")
            _detach(database, "draft")
    _attach(database, target, "old", ", READ_ONLY")
    version = _version(database, path)
    if version == 1 and read_only:
        _migrate(database, ":memory:")
        return
    _detach(database, "old")
    if version == 1:
        with replacing(target) as draft:
            _attach(database, target, "old")  # This takes the lock, and takes in any log.
            _migrate(database, draft)
            _detach(database, "store")
    _attach(database, target, "store", mode)


def _migrate(database: duckdb.DuckDBPyConnection, target: object) -> None:
    _attach(database, target, "store")
    database.execute("COPY FROM DATABASE old TO store")
    with collecting_rarely():
        migrate(database)
    database.execute("UPDATE felted SET version = ?", [VERSION])
    database.execute("DETACH old")


def _exists(path: Path) -> bool:
    """An empty file counts as missing."""
    try:
        with path.open("rb") as file:
            head = file.read(12)
    except FileNotFoundError:
        return False
    except OSError as error:
        raise unreadable(path, error) from error
    if head and head[8:] != b"DUCK":
        raise FeltedError(f"{path}: not a felted store, and is left as it is")
    return bool(head)


def _version(database: duckdb.DuckDBPyConnection, path: Path) -> int:
    try:
        stamp = database.execute("SELECT format, version FROM felted").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        stamp = None
    if not stamp or stamp[0] != FORMAT:
        raise FeltedError(f"{path}: a DuckDB file, but not a felted store, and is left as it is")
    if stamp[1] not in (1, VERSION):
        raise unknown_version(path, stamp[1])
    return int(stamp[1])
