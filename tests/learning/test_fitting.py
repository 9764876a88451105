import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from learning.decisions import open_hands
from learning.fitting import fit_profiles, pooled
from learning.scoring import score_by_name
from replays.game import CONTEST, Game
from strategy.opponents.model import Model
from strategy.opponents.model_file import load_model, shipped_model, write_model
from tests.reasoning import reasoned_game
from tests.spots import watched_game

VERSION_2 = Path(__file__).parents[1] / "strategy" / "opponents" / "data" / "model-2.npz"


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
    fitted = felted("model", "fit", "yesterday", "--out", "rivals.npz", "--no-hone").stdout
    assert all(word in fitted for word in ("stabber", "tight", "Opens"))
    assert "stabber" in load_model(tmp_path / "rivals.npz").profiles

    scored = felted("model", "score", "today", "--model", "rivals.npz", "--learning", "--json")
    assert "flatters" not in scored.stderr
    assert "from 7 of" in felted("model", "score", "yesterday", "--model", "rivals.npz").stderr
    scored = json.loads(scored.stdout)
    assert scored["decisions"] > 1000
    assert scored["accuracy"] > 0.93
    assert scored["log_loss"] < scored["learning"]["log_loss"] < scored["strangers"]["log_loss"] / 2

    tracing = "model", "trace", "today", "--hand", 2, "--think", "quick", "--player"
    traced = felted(*tracing, "stabber").stdout
    assert all(word in traced for word in ("equity", "Likeliest", "Value", "The bot would"))
    assert "this thinking is new" in traced
    assert "'nobody'" in felted(*tracing, "nobody", status=2).stderr

    (tmp_path / "notes.txt").write_text("no games here")
    assert "notes.txt" in felted("model", "fit", "notes.txt", "--out", "new.npz", status=1).stderr
    assert "notes.txt" in felted("model", "score", "today", "--model", "notes.txt", status=1).stderr


@cache
def night(style, first, games):
    """Games in which `rival` plays a style."""
    names = ["rival", "felted", "other"]
    tables = (watched_game([style, "stabber", "limper"], names, first + n) for n in range(games))
    return [Game(t.id, t.id, CONTEST, "", (), t.hands, (), (), style + t.id) for t in tables]


def after(model, games, **options):
    return model.with_profiles(fit_profiles(model, games, **options))


def loss(model, style):
    return score_by_name(model, night(style, 900, 6), {"rival"}).log_loss


@pytest.fixture(scope="module")
def knows_a_trapper():
    return after(shipped_model(), night("trapper", 0, 20))


def test_one_more_game_adds_to_a_long_profile(knows_a_trapper):
    added = after(knows_a_trapper, night("trapper", 50, 1))
    afresh = after(knows_a_trapper, night("trapper", 50, 1), forget=True)
    hands = [each.profiles["rival"].tally.hands for each in (knows_a_trapper, afresh, added)]
    assert hands[0] + hands[1] == hands[2]
    assert loss(added, "trapper") < 1.05 * loss(knows_a_trapper, "trapper")
    assert loss(added, "trapper") < 0.9 * loss(afresh, "trapper")


def test_a_rewritten_bot_is_followed_though_most_of_its_hands_are_old(knows_a_trapper):
    changed = after(knows_a_trapper, night("limper", 50, 10))
    assert loss(changed, "limper") < loss(changed, "trapper")
    assert loss(changed, "limper") < 0.5 * loss(knows_a_trapper, "limper")


def test_no_game_is_learned_twice(knows_a_trapper):
    assert fit_profiles(knows_a_trapper, night("trapper", 0, 20)) == {}
    growing, alone = (
        fit_profiles(knows_a_trapper, games)["rival"]
        for games in (night("trapper", 0, 20) + night("trapper", 50, 1), night("trapper", 50, 1))
    )
    assert np.array_equal(growing.tally.counts, alone.tally.counts)
    assert np.array_equal(growing.changes["head"], alone.changes["head"])


def test_two_models_pool_what_they_know(knows_a_trapper):
    long = knows_a_trapper.profiles
    longer = after(knows_a_trapper, night("trapper", 50, 1)).profiles
    assert pooled(longer, long) == pooled(long, longer) == longer
    apart = fit_profiles(shipped_model(), night("trapper", 50, 1))
    both = pooled(long, apart)["rival"]
    assert (both.games, both.tally.hands) == (longer["rival"].games, longer["rival"].tally.hands)


def test_fits_add_to_the_out_file_even_side_by_side_unless_told_to_forget(felted, tmp_path):
    out = shutil.copy(VERSION_2, tmp_path / "rivals.npz")
    for hero in ("maniac", "limper"):
        match = Match(resolve_bot(hero), load_field("failed"), (resolve_bot("tight"),), seats=3)
        simulate(match, 3, out=tmp_path / hero)

    def fit(games, *options, status=0):
        fitting = "model", "fit", games, "--me", "tight", "--out", out, "--effort", 0.01
        return felted(*fitting, *options, status=status)

    with ThreadPoolExecutor() as threads:
        list(threads.map(fit, ["maniac", "limper"]))
    assert {*load_model(out).profiles} == {"21", "stabber", "failed", "maniac", "limper"}
    honed = load_model(out).honed
    assert json.loads(fit("maniac", "--seed", 1, "--json").stdout)["honed"]
    assert np.array_equal(load_model(out).honed["head"], honed["head"]), "it had no new game"
    assert "'tight'?" in fit("maniac", "--me", "Tight", status=2).stderr

    weights = shipped_model().weights
    write_model(tmp_path / "other.npz", Model(weights | {"first": weights["first"] / 2}))
    assert "different networks" in fit("maniac", "--model", "other.npz", status=2).stderr
    assert json.loads(fit("limper", "--forget", "--json", "--no-hone").stdout)["kept"] == []
    assert load_model(out).honed is None
    assert {*load_model(out).profiles} == {"failed", "limper"}

    out.write_text("a user's notes")
    assert "left as it is" in fit("maniac", status=1).stderr
    assert out.read_text() == "a user's notes"


def test_a_trace_shows_the_record_and_thinks_afresh_only_for_another_model(felted, tmp_path):
    replay, kept = reasoned_game()
    (tmp_path / "g.json").write_bytes(replay)
    tracing = "model", "trace", "g.json", "--hand", 1, "--think", "quick"
    first = next(iter(kept.values()))
    text = felted(*tracing).stdout
    assert f"As recorded in play: equity {first.equity:.0%}" in text
    assert "new" not in text.lower()
    traced = json.loads(felted(*tracing, "--me", "hero", "--model", VERSION_2, "--json").stdout)
    assert traced["decisions"][0]["recorded"]["equity"] == first.equity
    assert all(each["new"]["moves"] for each in traced["decisions"])
