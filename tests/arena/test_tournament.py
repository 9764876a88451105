import json
import zipfile
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from arena.draw import draw_tables
from arena.fields import load_field
from arena.outside.process import Clock
from arena.pool import resolve_bots
from arena.tournament import Tournament, play_tournament
from arena.workers import local_workers
from holdem.errors import FeltedError, UsageError
from holdem.rules import Rules
from holdem.scoring import Scoring
from replays.read import read_games

BASE = (
    "from pypokerengine.players import BasePokerPlayer\nclass Quiet(BasePokerPlayer):\n"
    + "".join(
        f"    def receive_{event}_message(self, *message): pass\n"
        for event in ("game_start", "round_start", "street_start", "game_update", "round_result")
    )
)
PLAYER = """from common import Quiet
class MyPlayer(Quiet):
    def declare_action(self, valid_actions, hole_card, round_state):
        {}
"""
CALLS = PLAYER.format("return 'call', valid_actions[1]['amount']")
STYLES = ["tight", "maniac", "fish", "random", "stabber", "limper", "trapper"]


def write(folder, files):
    for name, text in {"common.py": BASE, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return str(folder)


def tournament(*texts, **conditions):
    conditions = {"seed": 1, "seats": 4, "rules": Rules(rounds=8, stack=200), **conditions}
    return Tournament(resolve_bots(texts), load_field("open"), **conditions)


@pytest.mark.parametrize(("players", "seats"), [(10, 9), (12, 9), (12, 4), (7, 2), (40, 9)])
def test_the_draw_is_even_wherever_it_stops(players, seats):
    played, met = Counter(dict.fromkeys(range(players), 0)), Counter()
    for table in draw_tables(players, seats, 12, np.random.default_rng(players)):
        assert len(set(table)) == seats
        played.update(table)
        met.update(combinations(sorted(table), 2))
        assert max(played.values()) - min(played.values()) <= 1
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    assert min(played.values()) == 12
    assert meetings.count(0) <= 0.03 * len(meetings)
    assert max(meetings) - min(meetings) <= 4


@pytest.mark.parametrize(("games", "length"), [(1, 1), (7, 2), (30, 5), (200, 10)])
def test_each_bot_plays_its_games_at_several_tables(games, length):
    run = play_tournament(tournament(*STYLES), games)
    counts = [each.games for each in run.leaderboard()]
    assert {len(result.chips) for result in run.results} == {length}
    assert games <= min(counts) <= max(counts) <= min(counts) + length < games + 2 * length


def test_the_field_fills_a_small_pool_once():
    run = play_tournament(tournament("tight", "Ann=fish"), 25)
    assert [each.games for each in run.leaderboard()] == [25] * 4
    assert {"tight", "Ann"} < {each.name for each in run.leaderboard()}


def test_processes_change_no_result():
    with local_workers(2) as workers:
        apart = play_tournament(tournament(*STYLES), 6, workers=workers)
    assert apart.placings() == play_tournament(tournament(*STYLES), 6).placings()


def test_scores_are_those_that_the_replays_show(tmp_path):
    payouts, rules = (50, 30, 20, 0, 0), Rules(rounds=12, stack=100)
    scored = tournament(*STYLES, seats=5, rules=rules, scoring=Scoring(payouts, 12))
    run = play_tournament(scored, 60, out=tmp_path)
    scores, places, wins, seen = Counter(), Counter(), Counter(), Counter()
    for game in read_games([tmp_path]):
        finish = {name: (chips,) for name, chips in game.final_stacks.items()}
        for out in game.eliminations:
            by_blinds = out.cause == "blinds"
            hand = game.hands[int(out.hand) - 1 - by_blinds]
            seat = [each.name for each in hand.seats].index(out.victim)
            when = int(out.hand) - 0.5 * by_blinds
            finish[out.victim] = (0, when, hand.final_stacks[seat], hand.seats[seat].stack)
            scores.update({name: 12 * out.share(name) for name in out.by})
            seen.update({"blinds": by_blinds, "shared": len(out.by) > 1})
        order = sorted(finish.values(), reverse=True)
        for name, own in finish.items():
            taken = [place for place, each in enumerate(order) if each == own]
            scores[name] += np.mean([payouts[place] for place in taken])
            places[name] += np.mean(taken) + 1
            wins[name] += (0 in taken) / len(taken)
            seen["ties"] += len(taken) > 1
    assert min(seen.values()) > 0
    placings, board = run.placings(), run.leaderboard()
    for name, games, *_ in board:
        score, *rest = placings[name]
        expected = scores[name] / games, wins[name], places[name] / games
        assert (score.value, *rest) == pytest.approx(expected)
    assert [each.name for each in board] == sorted(placings, key=lambda n: -placings[n].score.value)


def test_bots_that_crash_hang_or_cannot_start_are_failed_and_the_rest_go_on(tmp_path):
    files = {"hangs.py": PLAYER.format("while True: pass"), "crashes.py": PLAYER.format("1 / 0")}
    folder = write(tmp_path, {**files, "typo.py": "class MyPlayer(", "calls.py": CALLS})
    pool = tournament(folder, "cmd:absent-program", seats=5, clock=Clock(action=2, bank=0.5))
    run = play_tournament(pool, 2)
    failures = dict(run.failures())
    causes = {"hangs": "timed out", "crashes": "ZeroDivisionError", "typo": "(typo.py:1)"}
    causes["absent-program"] = "cannot be started"
    assert failures.keys() == causes.keys()
    assert all(cause in failures[name] for name, cause in causes.items())
    assert run.leaderboard()[0][:2] == ("calls", 2)


def test_a_folder_gives_its_players_under_names_that_differ(tmp_path):
    two = CALLS + "class Bold(MyPlayer): pass\nclass Shy(MyPlayer): pass\n"
    files = {"ann/bot.py": CALLS, "bob/bot.py": CALLS, "two.py": two, "solo.py": CALLS}
    files |= {"heir.py": "import solo\nclass Heir(solo.MyPlayer): pass", "solo.json": "{}"}
    files |= {"gui.py": "def setup_ai(): ...", "tool.py": "# setup_ai\n1 / 0", "data.json": "[]"}
    files |= {"kit/__init__.py": "", "kit/base.py": CALLS, "_old.py": CALLS, "notes.txt": ""}
    folder, passed = write(tmp_path, files), []
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("1.json", "{}")
    texts = [folder, f"Best={tmp_path}/gui.py", "felted", "felted"]
    names = [bot.name for bot in resolve_bots(texts, lambda file, why: passed.append(file.name))]
    assert names == [
        *("ann/bot", "bob/bot", "heir", "solo.json", "solo.py", "two:Bold", "two:Shy"),
        *("Best", "felted", "felted 2"),
    ]
    assert passed == ["common.py", "data.json", "games.zip", "tool.py"]
    with pytest.raises(UsageError, match=r"two\.py:Bold or .*two\.py:Shy"):
        resolve_bots([f"{tmp_path}/two.py"])
    with pytest.raises(UsageError, match="two different bots are named 'A'"):
        resolve_bots(["A=fish", "A=tight"])
    (tmp_path / "empty").mkdir()
    with pytest.raises(FeltedError, match="holds no bot"):
        resolve_bots([str(tmp_path / "empty")])


def test_the_command_agrees_with_analyse_of_its_replays(felted, tmp_path):
    write(tmp_path / "bots", {"ann.py": CALLS, "bob.py": CALLS})
    table = ("--games", 4, "--series", 2, "--seats", 3, "--rounds", 6, "--stack", 100, "--seed", 1)
    run = ("tournament", "bots", "tight", "Cy=maniac", *table, "--payouts", 100, "--jobs", 1)
    answer = json.loads(felted(*run, "--out", "out", "--html", "all.html", "--json").stdout)
    analysed = json.loads(felted("analyse", "out", "--json").stdout)["players"]
    keys = ("games", "mean_chips", "stderr", "margin", "knockouts")
    ours, theirs = (
        {each["name"]: [each[key] for key in keys] for each in players}
        for players in (answer["players"], analysed)
    )
    assert ours.keys() == {"ann", "bob", "tight", "Cy"}
    for each in answer["players"]:
        assert ours[each["name"]] == pytest.approx(theirs[each["name"]])
        assert each["score"] == pytest.approx(100 * each["wins"] / each["games"])
        assert each["knockouts"] == sum(answer["victims"].get(each["name"], {}).values())
    assert (
        f"{answer['players'][0]['name']} leads with a score of"
        in (tmp_path / "all.html").read_text()
    )
    printed = felted(*run).stdout
    assert "Ranked by payouts of 100. ± is a 95% interval" in printed
    assert "Who knocked out whom" in printed
    assert "would overwrite" in felted(*run, "--html", "bots/ann.py", status=2).stderr
