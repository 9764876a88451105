import json

import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from learning.decisions import open_hands
from strategy.opponents.model_file import load_model, shipped_model
from tests.spots import watched_game


def test_hands_with_hidden_cards_are_not_fitted_on():
    hand = watched_game(["fish", "tight"], rounds=1).hands[0]
    assert list(open_hands([hand, hand.before(2)])) == [hand]


@pytest.fixture
def two_days(tmp_path):
    """The same players on both."""
    match = Match(resolve_bot("stabber"), load_field("fish"), (resolve_bot("tight"),), seed=1)
    simulate(match, 10, out=tmp_path / "yesterday")
    (tmp_path / "today").mkdir()
    for replay in sorted((tmp_path / "yesterday").iterdir())[7:]:
        replay.rename(tmp_path / "today" / replay.name)


def test_fit_score_and_trace_from_the_command_line(felted, tmp_path, two_days):
    fitted = felted("model", "fit", "yesterday", "--out", "rivals.npz").stdout
    assert all(word in fitted for word in ("stabber", "tight", "Opens"))
    assert {*load_model(tmp_path / "rivals.npz").profiles} > {*shipped_model().profiles, "stabber"}

    scored = felted("model", "score", "today", "--model", "rivals.npz", "--learning", "--json")
    scored = json.loads(scored.stdout)
    assert scored["decisions"] > 1000
    assert scored["accuracy"] > 0.93
    assert scored["log_loss"] < scored["learning"]["log_loss"] < scored["strangers"]["log_loss"] / 2

    tracing = "model", "trace", "today", "--hand", 2, "--think", "quick", "--player"
    traced = felted(*tracing, "stabber").stdout
    assert all(word in traced for word in ("equity", "Likeliest", "Value", "The bot would"))
    assert "'nobody'" in felted(*tracing, "nobody", status=2).stderr

    (tmp_path / "notes.txt").write_text("no games here")
    assert "notes.txt" in felted("model", "fit", "notes.txt", "--out", "new.npz", status=1).stderr
    assert "notes.txt" in felted("model", "score", "today", "--model", "notes.txt", status=1).stderr


def test_a_second_night_adds_to_the_first(felted, tmp_path, two_days):
    felted("model", "fit", "yesterday", "--out", "rivals.npz", "--effort", 0.1)
    simulate(Match(resolve_bot("maniac"), load_field("failed"), seed=1), 6, out=tmp_path / "new")
    adding = "model", "fit", "new", "--model", "rivals.npz", "--out", "rivals.npz", "--json"
    assert "stabber" not in json.loads(felted(*adding, "--effort", 0.1).stdout)["profiles"]
    assert {"stabber", "maniac", "fcll"} < {*load_model(tmp_path / "rivals.npz").profiles}
