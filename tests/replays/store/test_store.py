import csv
import multiprocessing
import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import duckdb
import pytest

from holdem.errors import FeltedError
from replays.analysis import Analysis
from replays.pages.chart import mean_chips
from replays.read import read_games
from replays.reports.export import TABLES, export_csv
from replays.reports.narrative import board_seen
from replays.results.selection import Selection
from replays.store import importing
from replays.store.hand_rows import Tabled
from replays.store.store import open_store
from replays.terms import Format
from strategy.statistics import Facing, Statistics
from tests.conftest import ROOT

OLD_TABLES = ("games", "hands", "seats", "actions", "eliminations", "attempts")


def analysed(path, *sources):
    with open_store(path) as store:
        return store.add(read_games(sources)), Analysis.of(store).as_json()


def test_hands_come_back_as_they_went_in(save, replay, data, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_HANDS", 7)
    games = list(read_games([save("g.json", replay), data / "gg.txt", data / "stars.txt"]))
    hands = [replace(hand, board=board_seen(hand)) for game in games for hand in game.hands]
    with open_store() as store:
        store.add(games)
        assert store.hands(range(1, len(hands) + 1)) == hands


def test_workers_change_nothing(save, replay, data, tmp_path):
    for count in range(1, 5):
        save(f"in/{count}.json", {**replay, "rounds": replay["rounds"][: min(count, 3)]})
    save("in/2.txt", (data / "gg.txt").read_text()), save("in/3.zip", "PK\3\4")
    paths = [tmp_path / "in", save("bad.json", '{"rule": 1}')]
    plain, shared, told = read_games(paths), read_games(paths), []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as workers:
        for games in (plain, shared.shared_out(workers, Tabled.of)):
            with open_store() as store:
                told.append([store.add(games), *(store.rows(f"FROM {each}") for each in TABLES)])
    assert told[0] == told[1]
    assert told[0][0] == (4, 9)
    assert vars(plain) == vars(shared)
    assert (len(plain.unreadable), plain.notices) == (2, ["1 repeated game counted once"])


def test_statistics_of_three_known_hands(data):
    with open_store() as store:
        store.add(read_games([data / "gg.txt"]))
        players = {player.name: player for player in Analysis.of(store).players}
    hero, raiser = players["Hero"].profile, players["cccc03"].profile
    assert [hero.rate(name) for name in ("vpip", "pfr", "reraise")] == [(2, 3), (2, 3), (1, 1)]
    assert [hero.rate(name) for name in ("cbet", "showdown", "showdown_won")] == [
        (0, 0),
        (2, 3),
        (2, 2),
    ]
    assert (hero.rate("vpip", "button"), hero.rate("vpip", "10–25 bb")) == ((1, 1), (0, 1))
    assert hero.ranges["all"] == {"T9s": (1, 1, 1), "KK": (1, 1, 1), "AKo": (1, 0, 0)}
    assert (raiser.rate("cbet"), raiser.rate("aggression")) == ((0, 1), (0, 1))
    assert raiser.fold_rate("flop", "40–70%") == (1, 1)
    assert [hero.rate(name) for name in ("steal", "fold_to_reraise", "shove")] == [
        (1, 1),
        (0, 1),
        (1, 3),
    ]
    assert (raiser.rate("fold_to_steal"), raiser.rate("check_raise")) == ((0, 1), (0, 1))
    assert players["Hero"].standing.tally.as_json() == {
        "knockouts": 2,
        "shares": 1.5,
        "attempts": 3,
        "conversion": 2 / 3,
    }


def test_the_sql_counts_what_the_bot_counts(save, replay):
    (game,) = read_games([save("g.json", replay)])
    counted = Statistics()
    for hand in game.hands:
        counted.observe(hand)
    with open_store() as store:
        store.add([game])
        players = Analysis.of(store).players
        curves = mean_chips(store, list(game.final_stacks))
    for player in players:
        own, profile = counted[player.name], player.profile
        facing_a_bet = own.counts[1:, Facing.BET :]
        assert (profile.rate("vpip").times, profile.rate("pfr").times) == (own.entered, own.raised)
        assert profile.rate("fold_to_bet") == (facing_a_bet[..., 0].sum(), facing_a_bet.sum())
        assert curves[player.name][0] == 1500
        assert curves[player.name][-1] == player.standing.score[0] == game.final_stacks[player.name]


def test_importing_again_adds_only_what_is_new(save, replay, data, tmp_path):
    text = (data / "gg.txt").read_text().replace("d00d", "bbbb02")
    early, whole = save("early.txt", text.split("\n\n\n", 1)[1]), save("whole.txt", text)
    game, path = save("g.json", replay), tmp_path / "games.duckdb"
    assert analysed(path, early, game)[0] == (2, 2 + len(replay["rounds"]))
    added, in_steps = analysed(path, whole, game, data / "summary.txt")
    assert added == (0, 1)
    assert in_steps == analysed(None, whole, game, data / "summary.txt")[1]
    assert analysed(path, whole, game, data / "summary.txt") == ((0, 0), in_steps)
    with duckdb.connect(path) as database:
        assert database.sql("SELECT place FROM summaries").fetchall() == [(2,)]


@pytest.mark.parametrize("ending", ["raise KeyboardInterrupt", "os._exit(9)"])
def test_an_interrupted_import_leaves_the_file_as_it_was(save, replay, data, tmp_path, ending):
    path = tmp_path / "games.duckdb"
    _, before = analysed(path, data / "gg.txt")
    program = f"""
import os, pathlib, sys
from replays.read import read_games
from replays.store import importing, store
def games():
    yield from read_games([sys.argv[2]])
    print("some are written", flush=True)
    {ending}
importing.BATCH_HANDS = 10
with store.open_store(pathlib.Path(sys.argv[1])) as opened:
    opened.add(games())
"""
    command = [sys.executable, "-c", program, path, save("g.json", replay)]
    assert subprocess.run(command, cwd=ROOT, capture_output=True).stdout == b"some are written\n"
    assert analysed(path)[1] == before


def test_other_files_are_refused_and_left_alone(save, tmp_path):
    notes, newer, foreign = save("a.csv", "a,b\n1,2\n"), tmp_path / "new.db", tmp_path / "other.db"
    with open_store(newer) as store:
        store.rows("UPDATE felted SET version = 4")
    duckdb.connect(foreign).close()
    for path, reason in ((notes, "not a felted store"), (newer, "version 4"), (foreign, "but not")):
        before = path.read_bytes()
        with pytest.raises(FeltedError, match=reason):
            analysed(path)
        assert path.read_bytes() == before


def test_a_store_of_version_1_still_opens(data, tmp_path):
    shutil.unpack_archive(data / "store-v1.zip", tmp_path)
    path = tmp_path / "store-v1.duckdb"
    with duckdb.connect(path) as database:
        database.execute("CREATE TABLE notes AS SELECT hand_no, 'mine' AS note FROM hands")
        database.execute("INSERT INTO summaries VALUES (1, 'Hero', '$', 20, 18, 2, 55)")
        before = {table: database.table(table).fetchall() for table in (*OLD_TABLES, "notes")}
    old = path.read_bytes()
    with open_store(path, read_only=True) as store:
        read = Analysis.of(store).as_json()
    assert path.read_bytes() == old
    assert read["players"] == analysed(None, data / "gg.txt")[1]["players"]
    (row,) = read["tournaments"]
    assert [row[key] for key in ("buy_in", "prize", "bounties", "knockouts")] == [20, 30, 25, 2]

    assert analysed(path) == ((0, 0), read)
    with duckdb.connect(path) as database:
        assert database.sql("SELECT version FROM felted").fetchall() == [(3,)]
        for table, rows in before.items():
            assert [row[: len(rows[0])] for row in database.table(table).fetchall()] == rows
    sources = data / "gg.txt", data / "summary.txt"
    assert analysed(path, *sources) == ((0, 0), analysed(None, *sources)[1])


def test_a_game_that_version_1_held_twice_counts_once(data, tmp_path):
    shutil.unpack_archive(data / "store-v1-contest.zip", tmp_path)
    fresh = analysed(None, tmp_path / "game.json")[1]
    assert fresh["games"] == 1
    assert analysed(tmp_path / "store.duckdb", tmp_path / "game.json") == ((0, 0), fresh)


CASES = [
    ("gg-summary-first-exit.txt", "gg-summary-after-reentry.txt"),
    ("ps-summary/hand.txt", "ps-summary/summary.txt"),
    ("winamax-ko.txt", "winamax-summary.txt"),
]


@pytest.mark.parametrize("order", [1, -1])
def test_a_tournament_is_the_same_however_it_is_split_over_imports(data, order):
    steps = [[data / "cases" / pair[step] for pair in CASES] for step in (0, 1)][::order]
    with open_store() as store:
        for step in (*steps, steps[0]):
            store.add(read_games(step))
        assert Analysis.of(store).as_json() == analysed(None, *steps[0], *steps[1])[1]
        assert store.rows("SELECT buy_in, place, payout FROM summaries ORDER BY 1") == [
            (10, 6, 20.95),
            (20, 2, 8.55),
            (50, 1, 142),
        ]


def test_a_later_import_tells_whose_summary_it_is(data, save):
    text = (data / "cases/ps-summary/summary.txt").read_text("utf-8").partition("You")[0]
    with open_store() as store:
        store.add(read_games([save("summary.txt", text)]))
        assert store.results() == []
        store.add(read_games([data / "cases" / "ps-numbered.txt"]))
        assert store.rows("SELECT player, buy_in, payout FROM summaries") == [("Alder", 20, 6.3)]


def test_a_selection_narrows_everything_but_the_file(save, replay, data, tmp_path):
    path, royale = tmp_path / "games.duckdb", (data / "gg.txt", data / "summary.txt")
    _, whole = analysed(path, save("g.json", replay), data / "stars.txt", *royale)
    with open_store(path, read_only=True) as store:
        assert store.narrow(Selection(kinds=[Format.BATTLE_ROYALE])) == 1
        assert Analysis.of(store).as_json() == analysed(None, *royale)[1]
    assert analysed(path)[1] == whole


@pytest.fixture
def stored(data, tmp_path):
    path = tmp_path / "block.duckdb"
    with open_store(path) as store:
        store.add(read_games([data / "gg.txt"]))
    return path


def test_a_damaged_store_is_not_called_locked(stored):
    whole = stored.read_bytes()
    for damaged in (whole[:20_000], whole[:13_000] + b"x" * (len(whole) - 13_000)):
        stored.write_bytes(damaged)
        with pytest.raises(FeltedError, match="the store is damaged"):
            analysed(stored)
        assert stored.read_bytes() == damaged


def test_a_store_is_read_beside_another_reader_but_not_written(stored):
    program = "import duckdb, sys; d = duckdb.connect(sys.argv[1], True); print(); input()"
    command = [sys.executable, "-c", program, stored]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdout.readline()
        with open_store(stored, read_only=True) as store:
            assert store.rows("SELECT count(*) FROM hands") == [(3,)]
        with pytest.raises(FeltedError, match="another program has this store open"):
            analysed(stored)
        reader.communicate(b"\n")


def test_a_log_left_without_its_store_gets_advice(save, tmp_path):
    log = save("games.duckdb.wal", "the last import")
    with pytest.raises(FeltedError, match=r"games\.duckdb\.wal.*move that file away"):
        analysed(tmp_path / "games.duckdb")
    assert list(tmp_path.iterdir()) == [log]


def test_the_file_has_the_storage_version_of_duckdb_1_0(stored):
    assert int.from_bytes(stored.read_bytes()[12:20], "little") == 64


def test_names_in_csv_cannot_become_formulas(save, data, tmp_path):
    name = '=HYPERLINK("x","y")'
    with open_store() as store:
        store.add(read_games([save("a.txt", (data / "gg.txt").read_text().replace("Hero", name))]))
        paths = export_csv(tmp_path / "out", Analysis.of(store), store)
    cells = set()
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells |= {cell for row in csv.reader(file) for cell in row}
    assert f"'{name}" in cells
    assert not any(cell.startswith("=") for cell in cells)


def test_the_manual_names_every_column_and_its_queries_run(save, replay, data):
    manual = "".join(
        (ROOT / "docs" / page).read_text("utf-8") for page in ("store.md", "results.md")
    )
    with open_store() as store:
        store.add(read_games([save("g.json", replay), data / "gg.txt", data / "summary.txt"]))
        columns = store.rows("SELECT column_name FROM duckdb_columns WHERE database_name = 'store'")
        answers = [store.rows(query) for query in re.findall(r"```sql\n(.*?)```", manual, re.S)]
    assert {name for (name,) in columns if f"`{name}`" not in manual} == {"format", "version"}
    assert all(answers)
    assert answers[-1] == [("4242", 1020.125, 2)]
