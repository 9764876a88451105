import json
from pathlib import Path

import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Match
from arena.tuning.journal import Journal, Stage, best_config
from arena.tuning.search import Tuning, tune
from holdem.errors import FeltedError, UsageError
from holdem.rules import Rules
from strategy.config import Config

STORED = Path(__file__).with_name("data")


def search(bot="equity", **changes):
    match = Match(resolve_bot(bot), load_field("fish"), seats=2, rules=Rules(rounds=2))
    sizes = {"trials": 10, "games": 2, "confirm_games": 4, "only": ("bet_scale",)}
    return Tuning(match, **sizes | changes)


def test_a_resumed_search_ends_where_an_unbroken_one_does(tmp_path):
    whole = Journal(tmp_path / "whole", {}, 0)
    expected = tune(search(), whole)
    stopped = Journal(tmp_path / "broken", {}, 0)

    def stop(games):
        if len(stopped.trials) == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tune(search(), stopped, progress=stop)
    resumed = Journal(tmp_path / "broken", {}, None, fresh_seed=9)
    assert (len(resumed.trials), resumed.seed) == (6, 0)
    outcome = tune(search(), resumed)
    assert resumed.trials == whole.trials
    assert (outcome.winner, outcome.config) == (expected.winner, expected.config)
    assert whole.trials[0].settings == {"bet_scale": Config().bet_scale}


def test_each_stage_has_fresh_seeds():
    assert len({search().staged(stage, {}).seed for stage in Stage}) == len(Stage)


def test_the_command_writes_the_winner_only_if_it_stays_ahead(felted, tmp_path):
    sizes = ("--trials", 2, "--games", 1, "--confirm-games", 1, "--only", "bet_scale", "--jobs", 1)
    run = ("tune", "--bot", "equity", "--field", "random", "--out", "best.json", *sizes)
    run += ("--payouts", "60,40")
    answer = json.loads(felted(*run, "--json").stdout)
    ahead = answer["confirmation"]["difference"] > 0
    written = Config.load(tmp_path / "best.json")
    assert written == Config(
        strategy="equity", payouts=(60, 40), **(answer["winner"] if ahead else {})
    )
    assert "different field" in felted(*run, "--field", "fish", status=1).stderr


@pytest.mark.parametrize("changes", [{"bot": "fish"}, {"trials": 1}, {"only": ("luck",)}])
def test_a_senseless_search_is_refused(changes):
    with pytest.raises(UsageError):
        search(**changes)


def test_a_stored_journal_of_version_1_still_reads(tmp_path):
    (tmp_path / "journal").write_bytes((STORED / "journal-1.json").read_bytes())
    journal = Journal(tmp_path / "journal", {"field": "open"}, None)
    assert journal.find(Stage.SEARCH, {"bet_scale": 1.25}).chips == 2500.5


def test_the_best_settings_of_an_earlier_bots_search_start_a_new_one(felted, tmp_path):
    stored = (STORED / "whole-search-1.json").read_bytes()
    (tmp_path / "old.json.trials").write_bytes(stored)
    run = ["tune", "--field", "fish", "--trials", 2, "--games", 1, "--confirm-games", 1]
    run += ["--jobs", 1, "--only", "bet_scale", "--json"]
    refused = felted(*run, "--bot", "equity", "--out", "old.json", status=1)
    assert "--bot old.json.trials" in " ".join(refused.stderr.split())
    run += ["--bot", "old.json.trials"]
    assert "being read" in " ".join(felted(*run, "--out", "old.json", status=2).stderr.split())
    answer = json.loads(felted(*run, "--out", "new.json").stdout)
    assert answer["trials"][0]["settings"] == {"bet_scale": 1.5724}
    assert Config.load(tmp_path / "new.json").strategy == "equity"
    assert (tmp_path / "old.json.trials").read_bytes() == stored


def test_a_search_of_the_last_release_gives_its_settings_but_never_its_scores(felted, tmp_path):
    stored = (STORED / "bounty-search-1.json").read_bytes()
    (tmp_path / "old.json.trials").write_bytes(stored)
    (tmp_path / "start.json").write_text('{"bounty": 250, "bet_scale": 1.2}')
    run = ["tune", "--field", "fish", "--jobs", 1, "--trials", 2, "--games", 1]
    run += ["--confirm-games", 1]
    refused = felted(*run, "--bot", "start.json", "--out", "old.json", status=1)
    assert "different starting configuration" in " ".join(refused.stderr.split())
    best = max(
        json.loads(stored)["trials"], key=lambda each: (each["stage"] == "playoff", each["chips"])
    )
    config = best_config(tmp_path / "old.json.trials")
    assert config.bounty == 250
    assert config.edge_scale == pytest.approx(best["settings"]["edge_rate"] / 0.005)


def test_a_search_does_not_resume_under_another_scoring(felted):
    run = ["tune", "--bot", "equity", "--field", "fish", "--out", "tuned.json", "--jobs", 1]
    run += ["--trials", 2, "--games", 1, "--confirm-games", 1, "--only", "bet_scale"]
    felted(*run)
    assert "scoring" in felted(*run, "--payouts", 100, status=1).stderr


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff", b'{"format": "felted-tuning", "version": 2}', b"[" * 10**5]
)
def test_a_damaged_journal_is_named_and_left_alone(tmp_path, content):
    (tmp_path / "journal").write_bytes(content)
    with pytest.raises(FeltedError, match="journal: "):
        Journal(tmp_path / "journal", {}, 0)
    assert (tmp_path / "journal").read_bytes() == content
