"""Stores of earlier releases open whole, with all that their users added. No import is lost."""

import shutil
import subprocess
import sys

import duckdb
import pytest

from holdem.errors import FeltedError
from replays.analysis import Analysis
from replays.read import read_games
from replays.results.selection import Selection
from replays.store import store as store_module
from replays.store.store import open_store
from tests.conftest import ROOT


def analysed(path, *sources, read_only=False):
    with open_store(path, read_only=read_only) as store:
        if sources:
            store.add(read_games(sources))
        return Analysis.of(store).as_json()


def sql(path, query):
    with duckdb.connect(path) as database:
        return database.execute(query).fetchall()


@pytest.fixture
def unpacked(data, tmp_path):
    def unpack(version):
        shutil.unpack_archive(data / f"store-v{version}.zip", tmp_path)
        return next(tmp_path.glob("*.duckdb"))

    return unpack


def test_version_2_is_corrected_from_what_it_holds_and_then_from_the_files(unpacked, tmp_path):
    path = unpacked(2)
    old, fresh = path.read_bytes(), analysed(None, tmp_path / "files")
    read = analysed(path, read_only=True)
    assert path.read_bytes() == old
    assert (read["players"], read["hands"]) == (fresh["players"], fresh["hands"])

    def by_game(analysis):
        return {(row["room"], row["game"], row["player"]): row for row in analysis["tournaments"]}

    right, migrated = by_game(fresh), by_game(read)
    assert migrated.keys() == right.keys()
    assert {key[:2] for key in right if right[key] != migrated[key]} == {
        ("GGPoker", "700000002"),  # Its currency was not read.
        ("PokerStars", "6101"),  # Nor was its bounty line,
        ("PokerStars", "6102"),  # or the player's clock,
        ("PokerStars", "7000000070"),  # or these tickets,
        ("Winamax", "700000003"),
        ("iPoker", "700000011"),  # or the price within this total.
    }
    assert migrated["iPoker", "700000011", "Alder"]["buy_in"] == 3.1

    assert analysed(path) == read
    assert path.with_name("store.duckdb.v2.bak").read_bytes() == old
    assert analysed(path, tmp_path / "files") == fresh


OWN = """
    ALTER TABLE hands ADD COLUMN note VARCHAR; UPDATE hands SET note = 'hand ' || hand_no;
    ALTER TABLE seats ADD COLUMN "My tag" INTEGER DEFAULT 7; UPDATE seats SET "My tag" = seat;
    ALTER TABLE actions ADD COLUMN mark BOOLEAN; UPDATE actions SET mark = step = 2;
    ALTER TABLE games ADD COLUMN mood VARCHAR; UPDATE games SET mood = 'game ' || game_no;
    ALTER TABLE eliminations ADD COLUMN why VARCHAR; UPDATE eliminations SET why = victim;
    CREATE OR REPLACE VIEW transfers AS SELECT count(note) AS noted FROM hands;
    CREATE VIEW raisers AS SELECT DISTINCT player FROM plays WHERE pfr;
    CREATE SCHEMA mine; CREATE TABLE mine.diary (day INTEGER PRIMARY KEY, entry VARCHAR);
    INSERT INTO mine.diary VALUES (1, 'ran badly');
    CREATE MACRO twice(x) AS 2 * x; CREATE INDEX by_note ON hands (note);
"""
OWN_QUERIES = [
    "SELECT hand_no, note FROM hands WHERE note IS NOT NULL",
    'SELECT hand_no, seat, "My tag" FROM seats JOIN hands USING (hand_no) WHERE note IS NOT NULL',
    "SELECT hand_no, step FROM actions WHERE mark",
    "SELECT game_no, mood FROM games WHERE mood IS NOT NULL",
    "SELECT hand_no, why FROM eliminations WHERE why IS NOT NULL",
    "SELECT twice(noted) FROM transfers",
    "FROM raisers WHERE player = 'Hero'",
    "FROM mine.diary",
]


@pytest.mark.parametrize("version", [1, 2])
def test_a_users_own_columns_views_and_tables_outlive_migration_and_imports(
    unpacked, data, version
):
    path = unpacked(version)
    plain = shutil.copy(path, path.with_name("plain"))
    sql(path, OWN)

    def own():
        return [sorted(sql(path, query)) for query in OWN_QUERIES]

    before, old = own(), path.read_bytes()
    assert all(before)
    news = data / "gg.txt", data / "summary.txt", data / "stars.txt"
    assert analysed(path, *news) == analysed(plain, *news)
    assert own() == before
    assert path.with_name(f"{path.name}.v{version}.bak").read_bytes() == old
    assert sql(path, "SELECT count(all_in) > 0 FROM decisions") == [(True,)]
    with open_store(path, read_only=True) as store:
        assert store.narrow(Selection("4242")) == 1
        assert Analysis.of(store).hands == 3


def test_a_column_on_a_tournament_follows_its_player(data, tmp_path):
    path, heroes = tmp_path / "a.duckdb", data / "money" / "two-heroes"
    analysed(path, heroes / "birch.txt")
    sql(path, "ALTER TABLE tournaments ADD COLUMN note VARCHAR; UPDATE tournaments SET note = 'x'")
    analysed(path, heroes / "alder.txt")
    assert sorted(sql(path, "SELECT player, note FROM tournaments")) == [
        ("Alder", None),
        ("Birch", "x"),
    ]


def test_a_column_on_the_summaries_of_version_1_is_kept_and_no_backup_is_replaced(unpacked, save):
    path = unpacked(1)
    sql(path, "ALTER TABLE summaries ADD COLUMN note VARCHAR")
    sql(path, "INSERT INTO summaries VALUES (1, 'Hero', '$', 20, 18, 2, 55, 'mine')")
    earlier = save(f"{path.name}.v1.bak", "an earlier backup")
    with open_store(path) as store:
        assert "v1-2.bak" in store.notices[0]
        assert store.rows("SELECT note FROM summaries_v1") == [("mine",)]
    assert earlier.read_text() == "an earlier backup"


@pytest.mark.parametrize(
    ("version", "own", "named"),
    [
        (1, "CREATE TABLE tournaments AS SELECT 1 AS mine", "table `tournaments`"),
        (1, "CREATE VIEW Bounties AS SELECT 1 AS mine", "view `Bounties`"),
        (1, "ALTER TABLE seats ADD COLUMN steal VARCHAR", "column `steal` of `seats`"),
        (1, "ALTER TABLE hands ADD COLUMN player VARCHAR", "column `player`"),
        (2, "CREATE TABLE reasons AS SELECT 1 AS mine", "table `reasons`"),
    ],
)
def test_a_name_that_is_taken_is_refused_in_plain_words(unpacked, version, own, named):
    path = unpacked(version)
    sql(path, own)
    before = path.read_bytes()
    with pytest.raises(FeltedError, match=f"your own {named} has a name that .* rename it"):
        analysed(path)
    assert path.read_bytes() == before


IMPORT = """
import sys, time
from replays.read import read_games
from replays.store import store
create = store._create
def slowly(*arguments):
    create(*arguments)
    time.sleep(0.3)
store._create = slowly
print(flush=True); input()
with store.open_store(sys.argv[1]) as opened:
    opened.add(read_games(sys.argv[2:]))
"""


def test_two_first_imports_at_once_are_both_kept(data, tmp_path):
    path, pipes = tmp_path / "new.duckdb", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = (
        [sys.executable, "-c", IMPORT, path, data / "cases" / f"{room}-ko.txt"]
        for room in ("acr", "888")
    )
    imports = [subprocess.Popen(command, cwd=ROOT, **pipes) for command in commands]
    for each in imports:
        each.stdout.readline()
    for each in imports:
        each.stdin.write(b"\n")
        each.stdin.close()
    assert [each.wait() for each in imports] == [0, 0]
    assert sorted(sql(path, "SELECT room FROM games")) == [("888poker",), ("ACR",)]


def test_an_import_that_cannot_have_its_turn_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "LONGEST_WAIT", 0)
    path = tmp_path / "a.duckdb"
    with open_store(path), pytest.raises(FeltedError, match="another program has this store open"):
        analysed(path)


def test_a_store_may_lie_in_the_folder_that_is_imported(felted, data, tmp_path):
    shutil.copy(data / "gg.txt", tmp_path)
    assert "warning" not in felted("analyse", ".", "--db", "games.duckdb").stderr
