import json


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


def test_the_final(felted, shared_data, tmp_path):
    archive = shared_data / "final" / "games.zip"
    expected = json.loads((shared_data / "final" / "expected.json").read_text())
    listed = json.loads(felted("knockouts", archive, "--json").stdout)
    assert listed["eliminations"] == expected["eliminations"]
    result = json.loads(felted("analyse", archive, "--json", "--html", "a.html").stdout)
    assert (result["games"], result["hands"]) == (expected["games"], expected["hands"])
    for player, (name, known) in zip(result["players"], expected["players"].items(), strict=True):
        assert (player["name"], player["knockouts"]) == (name, known["knockouts"])
        assert round(player["mean_chips"], 2) == known["mean_chips"]
    assert (tmp_path / "a.html").stat().st_size < 10_000_000
