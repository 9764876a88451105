"""Which tables and columns are felted's. Anything else in a store is the user's, and is kept."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files

from duckdb import DuckDBPyConnection


def script(name: str) -> str:
    return files("replays.store").joinpath(name).read_text("utf-8")


TABLES = {
    table: dict(column.split() for column in columns.split(","))
    for table, columns in re.findall(r"EXISTS (\w+) \((.*?)\);", script("schema.sql"), re.S)
}
"""Each one's columns, with their types."""

_KEYS = {
    "games": "game_no",
    "results": "game_no player",
    "statements": "game_no statement",
    "tournaments": "game_no player",
    "eliminations": "game_no hand victim",
    "bounties": "hand_no victim winner",
    "hands": "hand_no",
    "seats": "hand_no seat",
    "actions": "hand_no step",
    "attempts": "hand_no player victim",
}
"""What tells the rows apart, in the tables whose rows are ever written again."""


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def listed(table: str) -> str:
    """felted's columns of a table, for a query."""
    return ", ".join(map(quoted, TABLES[table]))


def columns_of(database: DuckDBPyConnection, table: str) -> list[str]:
    """All that a table or view has in this store."""
    return [row[0] for row in database.execute(f"DESCRIBE {table}").fetchall()]


@contextmanager
def keeping_own_columns(
    database: DuckDBPyConnection, tables: Iterable[str], condition: str = "true"
) -> Iterator[None]:
    """Within the block, rows may be deleted and written again. The user's values come back."""
    own = {
        table: [quoted(name) for name in columns_of(database, table) if name not in TABLES[table]]
        for table in tables
    }
    own = {table: columns for table, columns in own.items() if columns}
    for table in own:
        database.execute(f"CREATE TEMP TABLE kept_{table} AS FROM {table} WHERE {condition}")
    yield
    for table, columns in own.items():
        values = ", ".join(f"{column} = kept.{column}" for column in columns)
        # A later file may name the player of a summary that named nobody.
        same = (
            f"kept.player IN ({table}.player, '')"
            if key == "player"
            else f"kept.{key} = {table}.{key}"
            for key in _KEYS[table].split()
        )
        database.execute(
            f"UPDATE {table} SET {values} FROM kept_{table} AS kept WHERE {' AND '.join(same)}"
        )
        database.execute(f"DROP TABLE kept_{table}")
