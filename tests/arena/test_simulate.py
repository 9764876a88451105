import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.outside.process import Clock
from arena.series import Engine, Match
from arena.simulation import simulate
from arena.workers import cluster_workers, local_workers
from holdem.errors import FeltedError, UsageError
from holdem.rules import Rules
from replays.read import read_games
from tests.conftest import ROOT

STORED = Path(__file__).with_name("data")
PLAYER = """
import os, pathlib, random, time
from pypokerengine.players import BasePokerPlayer

class Mine(BasePokerPlayer):
    def declare_action(self, valid_actions, hole_card, round_state):
        pathlib.Path(__file__).with_name(f"{{os.getpid()}}.pid").touch()
        if round_state["round_count"] > 1:
            {later}
        chosen = random.choice(valid_actions[:2])
        return chosen["action"], chosen["amount"]

    def receive_game_start_message(self, game_info): pass
    def receive_round_start_message(self, round_count, hole_card, seats): pass
    def receive_street_start_message(self, street, round_state): pass
    def receive_game_update_message(self, action, round_state): pass
    def receive_round_result_message(self, winners, hand_info, round_state): pass
"""


def users_bot(folder, later="pass"):
    (folder / "bot.py").write_text(PLAYER.format(later=later))
    return f"{folder / 'bot.py'}:Mine"


def running(folder):
    """The user's bot processes that are still there."""
    pids = [path.stem for path in folder.glob("*.pid")]
    assert pids
    listed = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True)
    return [state for state in listed.stdout.split() if not state.startswith(b"Z")]


def match(hero="tight", *opponents, field="open", rounds=6, **options):
    others = tuple(map(resolve_bot, opponents))
    options = {"seed": 1, "seats": 4, "rules": Rules(rounds=rounds), **options}
    return Match(resolve_bot(hero), load_field(field), others, **options)


def summary(simulation):
    return simulation.leaderboard(), simulation.score(), simulation.knockouts()


@pytest.mark.parametrize("engine", ["fast", "pypokerengine"])
def test_the_replays_tell_the_same_story_as_the_leaderboard(felted, tmp_path, engine):
    table = ("--engine", engine, "--rounds", 5, "--stack", 200, "--level", "3:30:2", "--seats", 5)
    run = felted("simulate", "--games", 11, *table, "--out", "out", "--jobs", 1, "--json")
    answer, games = json.loads(run.stdout), list(read_games([tmp_path / "out"]))
    assert answer["games"] == len(games) == 11
    assert sorted(Counter(game.series for game in games).values()) == [1, 10]
    assert answer["first_games"]["games"] == 2
    knockouts = Counter(name for game in games for each in game.eliminations for name in each.by)
    assert len(answer["hero_knockouts"]) == knockouts[answer["hero"]]
    for player in answer["players"]:
        chips = [
            each.chips for game in games for each in game.entrants if each.name == player["name"]
        ]
        assert player["mean_chips"] == pytest.approx(sum(chips) / len(chips))
        assert (player["knockouts"], player["swallowed"]) == (knockouts[player["name"]], 0)
    assert len({[each.name for each in game.entrants].index("felted") for game in games}) > 1


def test_the_leaderboard_is_printed_with_the_knockouts(felted):
    printed = felted("simulate", "--bot", "maniac", "--games", 3, "--seed", 1).stdout
    for words in ("3 games against mixed", "Luck-corrected", "Knockouts by maniac", "Victims"):
        assert words in printed


def test_a_stored_replay_of_version_1_still_reads():
    (game,) = read_games([STORED / "replay-1.json"])
    assert (len(game.hands), sum(each.chips for each in game.entrants)) == (2, 3000)


def test_aliases_last_one_series_and_change_nothing_else(tmp_path):
    hidden = simulate(match(anonymous=True), 20, out=tmp_path)
    assert summary(hidden) == summary(simulate(match(), 20))
    tables = {
        (game.series, frozenset(each.name for each in game.entrants))
        for game in read_games([tmp_path])
    }
    (_, first), (_, second) = tables
    assert first & second == {"tight"}
    assert not (first - {"tight"}) & set(hidden.results[0].names + hidden.results[1].names)


@pytest.mark.parametrize("engine", Engine)
def test_a_users_bot_plays_repeatably(tmp_path, engine):
    mine = users_bot(tmp_path)
    runs = [simulate(match(mine, mine, engine=engine), 2) for _ in range(2)]
    assert summary(runs[0]) == summary(runs[1])
    assert runs[0].results[0].names[:2] == ["bot", "bot 2"]
    assert runs[0].failures() == running(tmp_path) == []


@pytest.mark.parametrize(
    ("later", "reason", "engine"),
    [
        ("raise KeyError('oops')", "oops", Engine.FAST),
        ("time.sleep(600)", "timed out", Engine.FAST),
        ("return 'raise', 1", "not on offer", Engine.FAST),
        ("return 'raise', 1", "not on offer", Engine.PYPOKERENGINE),
    ],
)
def test_a_faulty_bot_folds_for_the_rest_of_its_series(tmp_path, later, reason, engine):
    faulty = match("fish", users_bot(tmp_path, later), engine=engine, clock=Clock(bank=3))
    simulation = simulate(faulty, 2, out=tmp_path / "out")
    ((name, given),) = simulation.failures()
    assert (name, reason in given, running(tmp_path)) == ("bot", True, [])
    second = max(read_games([tmp_path / "out"]), key=lambda game: game.series_place)
    seat = [each.name for each in second.entrants].index("bot")
    assert second.entrants[seat].failure == given
    asked = [hand for hand in second.hands if any(each.seat == seat for each in hand.actions[2:])]
    assert asked and all(hand.seats[seat].failed and seat in hand.folded for hand in asked)


@pytest.mark.usefixtures("felted")
def test_a_traceback_is_shown_once_and_all_prints_are_kept(tmp_path):
    mine = users_bot(tmp_path, "print('thinking ' * 20_000); os.write(1, b'done'); {}['oops']")
    options = ["--bot", mine, "--games", "20", "--rounds", "5", "--seats", "3", "--jobs", "1"]
    command = [sys.executable, "-P", "-m", "felted", "simulate", *options]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    warned = subprocess.run(command, capture_output=True, text=True, env=environment).stderr
    assert warned.count("Traceback") == warned.count("  File ") == 1
    assert 'bot.py", line 9, in declare_action' in warned
    kept = Path(warned.rpartition("What bot printed is in ")[2].strip()).read_text()
    assert kept.count("thinking " * 20_000 + "\ndone") == 2
    assert "==== bot, series 2 ====" in kept


def test_a_command_is_seated():
    script = (
        "while read -r event rest; do [ $event = declare_action ] && printf 'fold\\t0\\n'; done"
    )
    simulation = simulate(match(f'cmd:sh -c "{script}"', rounds=3), 1)
    assert simulation.failures() == []
    assert 1400 < simulation.score().raw.value < 1500


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("shark", UsageError, "shark is not a bot"),
        ("cmd:", UsageError, "empty"),
        ("absent.py", FeltedError, "absent.py: no such file"),
        ("mine.py:3", UsageError, "a file and a class"),
        ("=fish", UsageError, "a name and a bot"),
        (".", UsageError, "is a folder"),
        ("absent.py:Mine", FeltedError, "absent.py: no such file"),
        ("absent.zip", FeltedError, "absent.zip: no such file"),
        ("absent.json", FeltedError, "absent.json: cannot be read"),
    ],
)
def test_a_bad_bot_is_named(text, error, words):
    with pytest.raises(error, match=words):
        resolve_bot(text)


def test_processes_change_no_result():
    with local_workers(2) as workers:
        assert summary(simulate(match("equity", rounds=3), 35, workers=workers)) == summary(
            simulate(match("equity", rounds=3), 35)
        )


def test_a_cluster_changes_no_result_even_when_a_worker_is_killed():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_once(games):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

        with cluster_workers(cluster.scheduler_address) as workers:
            remote = simulate(match(), 200, workers=workers, progress=kill_once)
    assert not victims
    assert summary(remote) == summary(simulate(match(), 200))


def test_an_address_that_makes_no_sense_is_named(felted):
    pytest.importorskip("distributed")
    assert "no Dask scheduler" in felted("simulate", "--cluster", "nonsense://", status=1).stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.usefixtures("felted")
def test_ctrl_c_prints_what_has_finished_and_leaves_nothing_behind(tmp_path, jobs):
    options = ["--games", "99999", "--rounds", "3", "--jobs", jobs, "--out", "out", "--json"]
    command = [sys.executable, "-P", "-m", "felted", "simulate", "--bot", users_bot(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *options], cwd=tmp_path, process_group=0, **pipes) as run:
        while len(list(tmp_path.glob("out/*.json"))) < 11 and run.poll() is None:
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        try:
            printed, warned = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, "Traceback" in warned) == (130, False)
    files = list((tmp_path / "out").iterdir())
    assert len(list(read_games(files))) == len(files) == json.loads(printed)["games"]
    assert running(tmp_path) == []


@pytest.mark.parametrize("engine", Engine)
def test_replays_keep_the_same_reasons_from_felted_and_from_a_subclass(tmp_path, engine):
    def reasons(text, folder):
        simulate(match(text, "fish", engine=engine, rounds=4), 2, out=tmp_path / folder)
        found = {}
        for game in read_games([tmp_path / folder]):
            for hand, setting in zip(game.hands, game.settings, strict=True):
                hero = next(
                    n for n, seat in enumerate(hand.seats) if seat.name.startswith("felted")
                )
                own = [
                    (step, each.kind)
                    for step, each in enumerate(hand.actions)
                    if each.seat == hero and not each.kind.is_forced
                ]
                assert [(step, each.choice.kind) for step, each in setting.reasons] == own
                found[game.series_place, hand.id] = setting.reasons
        return found

    inside = reasons("felted", "inside")
    assert any(inside.values())
    assert inside == reasons(str(ROOT / "bot" / "examples" / "felted_ai.py"), "outside")
