"""The steps of a migration, which every earlier version shares."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

from holdem.errors import FeltedError
from replays.game import CONTEST
from replays.store.importing import Import
from replays.store.layout import TABLES, columns_of, script
from replays.store.loading import in_groups
from replays.store.migration import version_1, version_2


class Additions(NamedTuple):
    tables: tuple[str, ...]
    columns: dict[str, tuple[str, ...]]


_NEW_IN_SEATS = "steal fold_to_steal fold_to_reraise fold_to_cbet last_street last_step"
SINCE = {
    1: Additions(
        ("statements", "tournaments", "bounties", "pots", "showdowns", "reasons"),
        {"seats": tuple(_NEW_IN_SEATS.split()), "actions": ("checked",)},
    ),
    2: Additions(("reasons",), {"tournaments": ("disagreements",)}),
}
"""What has been added since each earlier version."""


class NameTakenError(FeltedError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"your own {what} has a name that this version of the store needs; "
            "rename it and try again. The store is left as it is"
        )


def migrate(database: DuckDBPyConnection, version: int) -> list[str]:
    """The current database is empty, and the original is attached as `old`.

    Returns what the user should be told.
    """
    _refuse_taken_names(database, SINCE[version])
    [(copy,)] = database.execute("SELECT current_database()").fetchall()
    database.execute(f"COPY FROM DATABASE old TO {copy}")
    for table, columns in SINCE[version].columns.items():
        for column in columns:
            database.execute(f"ALTER TABLE {table} ADD COLUMN {column} {TABLES[table][column]}")
    database.execute(script("schema.sql"))
    notices = []
    if version == 1:
        notices = version_1.convert(database, copy)
    else:
        version_2.convert(database)
    database.execute(script("views.sql"))
    query = f"SELECT game_no FROM games WHERE room != '{CONTEST}' ORDER BY 1"
    for group in in_groups([number for (number,) in database.execute(query).fetchall()]):
        Import(database).rewrite(group, {})
    return notices


def _refuse_taken_names(database: DuckDBPyConnection, added: Additions) -> None:
    for name, kind in database.execute(
        """SELECT table_name, table_type FROM information_schema.tables
        WHERE table_catalog = 'old' AND table_schema = 'main' ORDER BY 1"""
    ).fetchall():
        if name.lower() in added.tables:
            raise NameTakenError(f"{'view' if kind == 'VIEW' else 'table'} `{name}`")
    for table, columns in added.columns.items():
        for name in columns_of(database, f"old.{table}"):
            if name.lower() in columns:
                raise NameTakenError(f"column `{name}` of `{table}`")
