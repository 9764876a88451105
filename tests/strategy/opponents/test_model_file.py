from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.table import play_game
from holdem.betting import Betting
from holdem.errors import FeltedError
from learning.scoring import score_by_name
from strategy.config import Config
from strategy.features import describe_decision
from strategy.opponents.model_file import (
    SHIPPED_MODEL,
    load_model,
    read_model,
    shipped_model,
    write_model,
)
from strategy.opponents.read import Read
from strategy.opponents.version_1 import OldNetwork
from strategy.search.planner import Planner
from strategy.search.policy import SHIPPED_POLICY
from tests.spots import play_as_hero, rule_bots, trait

VERSION_1 = Path(__file__).with_name("data") / "model-1.npz"
VERSION_2 = VERSION_1.with_name("model-2.npz")


def test_a_version_1_file_keeps_its_profiles_and_plays():
    model, stored = load_model(VERSION_1), np.load(VERSION_1)
    assert set(model.profiles) == {*filter(None, stored["names"])}
    assert list(model.finalists) == list(shipped_model().finalists)
    for name, old in zip(stored["names"], stored["traits"], strict=True):
        if name:
            read = Read(model, model.profiles[name])
            assert 1 - trait(read, "folds_unraised") == pytest.approx(old[0], abs=0.12), name
            assert trait(read, "folds_to_half") == pytest.approx(old[8], abs=0.15), name
    play_as_hero(Planner(Config(model=str(VERSION_1)), seed=1), rule_bots("fish", "tight"))


def test_a_version_1_profile_predicts_its_player_nearly_as_well_as_it_did():
    old, model = OldNetwork(np.load(VERSION_1)), load_model(VERSION_1)
    names = list(model.profiles)
    players, seats = rule_bots(*names, *names), [*names, *(f"other {each}" for each in names)]
    games = [play_game(players, seats, seed=seed) for seed in range(20)]
    for seat, name in enumerate(names):
        before = np.mean([loss for game in games for loss in old_losses(old, game, seat)])
        replays = [SimpleNamespace(hands=game.hands) for game in games]
        assert score_by_name(model, replays, [name]).log_loss < before + 0.02, name


def old_losses(old, game, seat):
    betting, style = Betting(), old.names.index(game.names[seat])
    for hand in game.hands:
        for step, action in enumerate(hand.actions):
            if action.seat == seat and not action.kind.is_forced:
                spot = betting.copy().follow(hand.before(step))
                cards = hand.seats[seat].hole, hand.board_on(action.street)
                fold, call, *raises = old.probabilities(style, describe_decision(spot, *cards))
                yield -np.log(max((fold, call, sum(raises))[action.kind], 1e-6))
        betting.follow(hand)


def names_in(model):
    return list(model.finalists), list(model.profiles)


def test_a_version_2_file_opens_whole_with_its_own_profiles_told_from_the_finalists():
    model, stored = load_model(VERSION_2), np.load(VERSION_2)
    others = [name for name in shipped_model().finalists if name != "21"]
    assert names_in(model) == (others, ["21", "stabber", "failed"]), "its user had a 21 too"
    assert (len(others), shipped_model().profiles) == (8, {})
    for row, name in enumerate(stored["names"]):
        profile = {**model.finalists, **model.profiles}[name]
        assert np.array_equal(profile.tally.counts, stored["tallies"][row])
        assert np.array_equal(profile.changes["first"], stored["own_first"][row])


def test_a_model_survives_saving(tmp_path):
    own = load_model(VERSION_2).profiles["21"]._replace(games=frozenset({3, 2**64 - 1}))
    model = shipped_model().with_profiles({"21": own, "new": own._replace(games=frozenset({4}))})
    write_model(tmp_path / "any.name", model)
    copy = read_model(tmp_path / "any.name")
    assert names_in(copy) == names_in(model)
    assert [each.games for each in copy.profiles.values()] == [own.games, {4}]
    assert all(np.array_equal(copy.weights[name], model.weights[name]) for name in model.weights)
    for kind in ("profiles", "finalists"):
        ours, theirs = (Read(each, getattr(each, kind)["21"]).traits for each in (model, copy))
        assert ours == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize(
    ("original", "change", "cause"),
    [
        (VERSION_1, {"version": 3}, "version 3 needs a newer felted"),
        (VERSION_1, {"hands": np.zeros((3, 12))}, "hands must be"),
        (VERSION_1, {"second": np.full((64, 48), np.nan)}, "second must be"),
        (VERSION_1, {"names": np.array([object()])}, "allow_pickle"),
        (SHIPPED_MODEL, {"first": np.zeros((41, 64))}, "first must be"),
        (SHIPPED_MODEL, {"names": np.array(["one"])}, "own_first must be"),
        (SHIPPED_MODEL, {"shipped": np.ones(2, bool)}, ""),
        (SHIPPED_MODEL, {"games": np.arange(9), "learned": np.ones((9, 1), "u1")}, "a bit for"),
        (SHIPPED_MODEL, {"honed_first": np.zeros((3, 3))}, "honed_second"),
        (SHIPPED_MODEL, {"tallies": np.zeros((9, 5))}, "a tally is"),
    ],
)
def test_a_damaged_model_is_refused_by_name(tmp_path, original, change, cause):
    np.savez(tmp_path / "bad.npz", **dict(np.load(original)) | change)
    with pytest.raises(FeltedError, match=f"bad.npz.*{cause}"):
        load_model(tmp_path / "bad.npz")


def test_other_files_are_refused(tmp_path):
    for path in (tmp_path / "absent", tmp_path, Path(__file__), SHIPPED_POLICY):
        with pytest.raises(FeltedError, match=path.name):
            load_model(path)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    original=st.sampled_from([VERSION_1, SHIPPED_MODEL]),
    place=st.integers(-1200, 300),
    junk=st.binary(min_size=1, max_size=4),
)
def test_a_corrupted_file_loads_whole_or_is_refused(tmp_path_factory, original, place, junk):
    content = bytearray(original.read_bytes())
    content[place : place + len(junk)] = junk
    (path := tmp_path_factory.mktemp("model") / "model.npz").write_bytes(content)
    try:
        assert names_in(read_model(path)) == names_in(load_model(original))
    except FeltedError as error:
        assert "model.npz" in str(error)
