"""Opening a store, in a file or in memory."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import duckdb
import filelock

from holdem.errors import FeltedError, unknown_version, unreadable, unwritable
from holdem.hand import Hand
from holdem.system.atomic import replacing
from replays.files.garbage import collecting_rarely
from replays.game import Game
from replays.results.result import COLUMNS, Result
from replays.results.selection import Selection
from replays.store.batch import GAME_TABLES
from replays.store.hand_rows import Tabled
from replays.store.importing import Added, Import
from replays.store.layout import listed, script
from replays.store.loading import among, stored_hands
from replays.store.migration.steps import SINCE, NameTakenError, migrate

FORMAT = "felted-store"
VERSION = 3
HAND_TABLES = ("seats", "actions", "attempts", "pots", "showdowns", "reasons")
LONGEST_WAIT = 60
"""The seconds for which an import waits for another to finish."""

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "memory_limit": "700MB",  # The rest overflows to a temporary folder.
    "threads": min(4, os.cpu_count() or 1),
    "storage_compatibility_version": "v1.0.0",  # Any DuckDB from 1.0 on can open the file.
}
_LOCKED = re.compile(r"\block\b|being used by another process|already attached|handle conflict")
_AMBIGUOUS = re.compile(r'Ambiguous reference to column name "(\w+)"')
_DAMAGED = re.compile(r"[Cc]orrupt|checksum|Could not read (?:enough|all) bytes|[Ss]erializ")


class Store:
    """Get one from `open_store`."""

    def __init__(self, database: duckdb.DuckDBPyConnection, notices: Sequence[str] = ()) -> None:
        self.database = database
        self.notices = notices
        """What opening it did to the file, for the user."""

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

    def results(self) -> list[Result]:
        """In the order played."""
        order = "started NULLS FIRST, room, game, player"
        rows = self.rows(f"SELECT {', '.join(COLUMNS)} FROM tournaments ORDER BY {order}")
        return [Result.from_row(dict(zip(COLUMNS, row, strict=True))) for row in rows]

    def narrow(self, selection: Selection) -> int:
        """From now on, be a copy in memory of only these games. Returns how many they are."""
        results = {(each.room, each.game): each for each in self.results()}
        kept = [
            number
            for number, room, game, started in self.rows(
                "SELECT game_no, room, game, started FROM games"
            )
            if selection.admits(game, started, results.get((room, game)))
        ]
        [(whole,)] = self.rows("SELECT current_database()")
        _create(self.database, ":memory:", part := f"{whole}_part")
        for table in ("hands", *GAME_TABLES, *HAND_TABLES):
            by_hand = f"hand_no IN (SELECT hand_no FROM {part}.hands)"
            chosen = by_hand if table in HAND_TABLES else among("game_no", kept)
            self.rows(
                f"INSERT INTO {table} SELECT {listed(table)} FROM {whole}.{table} WHERE {chosen}"
            )
        return len(kept)


@contextmanager
def open_store(path: Path | None = None, *, read_only: bool = False) -> Iterator[Store]:
    """The store in a file, which is made if it is missing, or else a new one in memory.

    A store of an earlier version is replaced by its migrated copy, unless it is only read, and
    stays beside it as a backup. Writers take turns.
    """
    try:
        with (
            ExitStack() as turn,
            tempfile.TemporaryDirectory(prefix="felted-") as overflow,
            duckdb.connect(config=_SETTINGS | {"temp_directory": overflow}) as database,
        ):
            database.execute("SET enable_progress_bar = false")
            notices = []
            if path is None:
                _create(database, ":memory:", "store")
            elif read_only:
                _open_to_read(database, Path(path))
            else:
                turn.enter_context(_taking_turns(Path(path)))
                notices = _open_to_write(database, Path(path))
            database.execute(script("views.sql").replace("CREATE VIEW", "CREATE TEMP VIEW"))
            yield Store(database, notices)
    except NameTakenError as error:
        raise FeltedError(f"{path}: {error}") from None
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
    if taken := _AMBIGUOUS.search(said):
        return f"your own column `{taken[1]}` has a name that felted uses; rename it and try again"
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
    database.execute(script("types.sql") + script("schema.sql") + script("views.sql"))
    database.execute("INSERT INTO felted VALUES (?, ?)", (FORMAT, VERSION))


@contextmanager
def _taking_turns(path: Path) -> Iterator[None]:
    """DuckDB's own lock is no help while the file is being made or replaced."""
    target = path.resolve()
    has_log = Path(f"{target}.wal").exists()
    if not _exists(path) and has_log:
        raise FeltedError(f"{path}: {_log_advice(target)}")
    lock = filelock.FileLock(target.with_name(f".{target.name}.lock"), timeout=LONGEST_WAIT)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise FeltedError(f"{path}: another program has this store open") from None
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        yield
    finally:
        lock.release()


def _open_to_read(database: duckdb.DuckDBPyConnection, path: Path) -> None:
    if not _exists(path):
        raise FeltedError(f"{path}: no such store")
    # An absolute path cannot be taken for one of DuckDB's prefixes, such as `md:`.
    _attach(database, path.resolve(), "old", ", READ_ONLY")
    if (version := _version(database, path)) != VERSION:
        _migrate(database, version, ":memory:")
        return
    _detach(database, "old")
    _attach(database, path.resolve(), "store", ", READ_ONLY")


def _open_to_write(database: duckdb.DuckDBPyConnection, path: Path) -> list[str]:
    target, notices = path.resolve(), []
    if not _exists(path):
        with replacing(target) as draft:
            _create(database, draft, "draft")
            _detach(database, "draft")
    _attach(database, target, "old", ", READ_ONLY")
    version = _version(database, path)
    _detach(database, "old")
    if version != VERSION:
        with replacing(target) as draft:
            _attach(database, target, "old")  # This keeps other clients out, and takes in any log.
            notices = _migrate(database, version, draft)
            _detach(database, "store")
            backup = _back_up(target, version)
        notices.insert(0, f"migrated to version {VERSION}; the earlier file is now {backup.name}")
    _attach(database, target, "store")
    return notices


def _migrate(database: duckdb.DuckDBPyConnection, version: int, target: object) -> list[str]:
    _attach(database, target, "store")
    with collecting_rarely():
        notices = migrate(database, version)
    database.execute("UPDATE felted SET version = ?", [VERSION])
    database.execute("DETACH old")
    return notices


def _back_up(target: Path, version: int) -> Path:
    """An earlier backup is never replaced."""
    names = (f"{target.name}.v{version}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    backup = next(path for name in names if not os.path.lexists(path := target.with_name(name)))
    with replacing(backup) as draft:
        shutil.copy2(target, draft)
    return backup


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
    if stamp[1] not in (*SINCE, VERSION):
        raise unknown_version(path, stamp[1])
    return int(stamp[1])
