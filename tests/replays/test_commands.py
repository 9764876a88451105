import json

import pytest

from replays.analysis import Analysis
from replays.pages.report import render_report
from replays.pages.viewer import hand_json
from replays.read import read_games
from replays.store.store import open_store


def test_knockouts_for_a_hero(felted, data):
    sources = (data / "gg.txt", data / "summary.txt", data / "stars.txt")
    result = json.loads(felted("knockouts", *sources, "--hero", "Hero", "--json").stdout)
    assert (result["hands"], result["skipped"]) == (5, [])
    assert result["eliminations"] == [
        {"game": "4242", "hand": "BR9002", "victim": "bbbb02", "by": ["Hero"], "cause": "pot"},
        {
            "game": "4242",
            "hand": "BR7001",
            "victim": "30155600",
            "by": ["Hero", "d00d"],
            "cause": "pot",
        },
    ]
    pots = [(each["pot"], each["chips"]) for each in result["deciding_pots"]]
    assert pots == [("side pot 1", 200), ("main pot", 45)]
    stages = [(each["stage"], each["shares"], each["conversion"]) for each in result["stages"]]
    assert stages == [("rush", 1, 0.5), ("final table", 0.5, 1)]
    assert "2 of 18" in felted("knockouts", *sources).stdout


def test_one_hand_in_full(felted, data):
    shown = felted("knockouts", data / "gg.txt", "--hand", "BR9002").stdout
    assert "Hero knocks out bbbb02." in shown
    assert ["side", "pot", "1", "200", "bbbb02,", "Hero", "Hero", "bbbb02"] in [
        line.split() for line in shown.splitlines()
    ]
    assert "not found" in felted("knockouts", data / "gg.txt", "--hand", "1", status=2).stderr


def test_analyse_writes_everything_and_tames_names(felted, data, save, tmp_path):
    path = save("gg.txt", (data / "gg.txt").read_text().replace("d00d", "[red]\x1b[2J"))
    shown = felted("analyse", path, "--db", "a.db", "--html", "a.html", "--csv", "out").stdout
    assert r"[red]\x1b[2J" in shown
    assert (tmp_path / "a.html").exists()
    assert (tmp_path / "out" / "leaderboard.csv").exists()
    assert "67% (3)" in felted("analyse", "--db", "a.db", "--player", "Hero").stdout


def test_a_lost_file_fails_the_run_after_the_rest_is_reported(felted, data, save):
    done = felted("knockouts", data / "gg.txt", save("bad.zip", "PK\3\4"), "--json", status=1)
    assert json.loads(done.stdout)["hands"] == 3
    assert "bad.zip: a damaged archive" in done.stderr
    assert "gone: no such file" in felted("analyse", "gone", status=1).stderr


def test_results_lead_and_can_be_filtered(felted, data):
    sources = (data / "gg.txt", data / "summary.txt", data / "cases")
    shown = felted("analyse", *sources, "--kind", "battle-royale", "--buy-in", 10).stdout
    assert shown.startswith("Hero: 1 tournament\n")
    rows = [line.split() for line in shown.splitlines()]
    assert ["Profit", "$1,020.12"] in rows
    assert ["Place", "prizes", "≈", "$30.00"] in rows
    days = ("--since", "2026-05-02", "--until", "2026-05-02")
    accounts = json.loads(felted("knockouts", *sources, *days, "--json").stdout)["results"]["money"]
    money = [(each["currency"], each["buy_ins"], each["payout"]) for each in accounts]
    assert money == [("$", 50, 6.25), ("€", 10, 20.95)]
    assert "no game passes" in felted("knockouts", *sources, "--buy-in", 7, status=2).stderr


@pytest.fixture(scope="module")
def final(shared_data):
    return list(read_games([shared_data / "final" / "games.zip"]))


def test_the_final(final, shared_data):
    expected = json.loads((shared_data / "final" / "expected.json").read_text())
    listed = [out.as_json() for game in final for out in game.eliminations]
    assert listed == expected["eliminations"]
    with open_store() as store:
        store.add(final[:40])
        early = {each.name: each.advice for each in Analysis.of(store).players}
        store.add(final)
        analysis = Analysis.of(store)
        assert len(render_report(analysis, store)) < 4_000_000
    result = analysis.as_json()
    assert (result["games"], result["hands"]) == (expected["games"], expected["hands"])
    for player, (name, known) in zip(result["players"], expected["players"].items(), strict=True):
        assert (player["name"], player["knockouts"]) == (name, known["knockouts"])
        assert round(player["mean_chips"], 2) == known["mean_chips"]
    assert "within the error" in str(analysis.lead)

    by_name = {each.name: each for each in analysis.players}
    assert "of raises are all-in" in by_name["net_pirozhkov"].note
    assert "postflop" not in by_name["net_pirozhkov"].note, "a shover is no calling station"
    assert sum(map(len, early.values())) > 4
    for name, advice in early.items():
        assert {each.counter for each in advice} <= {each.counter for each in by_name[name].advice}


def test_a_side_pot_won_after_a_fold_is_no_refund(final):
    game = next(game for game in final if game.id == "59c7b97ffa05b600015dfb5c")
    pots = hand_json(game.hands[40])["result"]["pots"]
    assert [pot[:2] for pot in pots] == [["main pot", 360], ["side pot 1", 3990], ["uncalled", 765]]


def test_an_uncalled_bet_is_not_winnings(felted, shared_data):
    shown = felted("knockouts", shared_data / "rooms" / "gg", "--hand", "BR728328649").stdout
    assert "takes back 686, which nobody called." in shown
    assert ["pot", "660"] in [line.split()[:2] for line in shown.splitlines()]
