import numpy as np
import pytest

from holdem.hand import Kind
from holdem.rules import Move, Rules
from strategy.config import Think
from strategy.opponents.members import read_members, shipped_members, write_members
from strategy.opponents.model import Model
from strategy.opponents.model_file import shipped_model
from strategy.opponents.network import CHOICES, Choice
from strategy.search.planner import Planner
from tests.spots import play_as_hero, rule_bots, turn_after

RIVER_WITH_AIR = turn_after("150 f c c c c c c", "3h2d", "KdJh9c7s5d")
BLUFF = Move(Kind.RAISE, 300)


def sure_of(choice):
    """A model in which everybody makes this choice, whatever they hold."""
    weights = dict(shipped_model().weights)
    weights["hands"], weights["head"] = np.ones_like(weights["hands"]), 0 * weights["head"]
    weights["head"][-1, choice::CHOICES] = 1
    return Model(weights)


def test_each_member_plays_an_equal_share_of_the_deals():
    folder, caller = sure_of(Choice.FOLD), sure_of(Choice.CALL)
    planner = Planner(think=Think.FULL, seed=1, model=folder, members=[folder, folder, caller])
    gains, wins = planner.think(RIVER_WITH_AIR).ensemble.play([BLUFF], 400, 1)
    assert (len(gains), wins[0]) == (400, 300)


def test_a_bluff_that_only_one_model_believes_in_is_not_made():
    folder, caller = sure_of(Choice.FOLD), sure_of(Choice.CALL)
    alone, outvoted = (
        Planner(think=Think.FULL, seed=1, model=folder, members=members).decide(RIVER_WITH_AIR)
        for members in ([], [caller] * 15)
    )
    assert (alone.kind, outvoted.kind) == (Kind.RAISE, Kind.CALL)


@pytest.mark.parametrize(("name", "size"), [("player 2", 1), ("player 1", 5)])
def test_a_profiled_opponent_is_left_to_the_model_that_knows_them(name, size):
    """Player 1 has folded."""
    model = shipped_model().with_profiles({name: shipped_model().finalists["simplepoker"]})
    assert len(Planner(think=Think.FULL, model=model).think(RIVER_WITH_AIR).ensemble) == size


def test_the_range_shown_is_the_mean_of_the_members():
    turn, models = turn_after("300 f", "AhKd"), (shipped_model(), *shipped_members())
    apart = [
        Planner(think=Think.FULL, model=each, members=()).think(turn).ensemble.range_of(0)
        for each in models
    ]
    together = Planner(think=Think.FULL).think(turn).ensemble.range_of(0)
    assert together == pytest.approx(np.mean(apart, axis=0))
    assert together != pytest.approx(apart[0])


@pytest.mark.parametrize("member", range(len(shipped_members())))
def test_every_member_learns_from_the_hands_that_the_bot_watches(member):
    def folds_to_the_bluff(style):
        planner = Planner(think=Think.FULL, seed=1, members=[shipped_members()[member]])
        planner.rivals = (watcher := Planner(seed=1)).rivals
        play_as_hero(watcher, rule_bots(style, style), rules=Rules(stack=6000))
        gains, _ = planner.think(RIVER_WITH_AIR).ensemble.play([BLUFF], 400, 1)
        return (gains[200:] > 0).mean()

    assert folds_to_the_bluff("tight") > 0.5 > 0.2 > folds_to_the_bluff("fish")


def test_members_are_stored_whole(tmp_path):
    write_members(tmp_path / "members.npz", shipped_members()[:2])
    for read, member in zip(
        read_members(tmp_path / "members.npz"), shipped_members()[:2], strict=True
    ):
        assert all(
            np.array_equal(read.weights[name], each) for name, each in member.weights.items()
        )
