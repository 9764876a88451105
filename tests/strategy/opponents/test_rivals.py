import numpy as np
import pytest

from arena.fields import load_field
from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import call
from arena.table import play_game
from arena.training.prober import prober
from holdem.rules import Rules
from strategy.config import Config
from strategy.opponents.model_file import shipped_model
from strategy.opponents.read import Read
from strategy.opponents.rivals import Origin, Rivals
from tests.spots import trait, watch, watched_game

MODEL = shipped_model()
STYLES = ("fish", "tight", "stabber", "tight")


def entering(rivals, seat):
    return 1 - trait(rivals.reads[seat], "folds_unraised")


def read_on(bot, games, hero=0):
    """After some games against two who try every size. One of those may be the hero."""
    rivals, rng, names = Rivals(MODEL, Config()), np.random.default_rng(0), list("abc")
    for seed in range(games):
        rivals.start_game(names, 0)
        players = [prober(rng), prober(rng), bot]
        for hand in play_game(players, names, seed=seed, rules=Rules(stack=3000), hero=hero).hands:
            rivals.observe(hand)
    return rivals.reads[2]


def test_strangers_are_told_apart_within_a_game():
    rivals = watch(Rivals(MODEL, Config()), STYLES, list("abcd"))
    assert entering(rivals, 0) > 0.9 > 0.4 > entering(rivals, 1)
    assert trait(rivals.reads[0], "folds_to_overbet") < 0.25


def test_a_cliff_is_found_and_goes_on_sharpening_after_the_first_game():
    bot = SparringBot(
        "cliff", [call(c.PREFLOP, c.to_call <= 5), call(c.to_call <= 3), call(c.strength >= 0.95)]
    )
    early, late = (
        trait(read, "folds_to_overbet") - trait(read, "folds_to_half")
        for read in (read_on(bot, 1), read_on(bot, 10))
    )
    assert late > max(early + 0.05, 0.75)


def test_a_player_who_picks_on_the_hero_is_told_from_one_who_picks_on_another():
    rules = [
        call(c.PREFLOP, c.to_call <= 5),
        call(c.HERO_BET, c.commitment <= 0.3),
        call(c.strength >= 0.8),
    ]
    ours, theirs = (read_on(SparringBot("sheriff", rules), 4, hero) for hero in (0, 1))
    assert trait(ours, "folds_to_half") < 0.2 < 0.5 < trait(theirs, "folds_to_half")


def test_a_read_follows_its_name_to_a_new_seat():
    rivals = watch(Rivals(MODEL, Config()), STYLES, list("abcd"))
    rivals.start_game(list("dcba"), None)
    assert entering(rivals, 3) > 0.75 > 0.45 > entering(rivals, 0)


def test_a_known_name_starts_from_its_profile_and_loses_it_when_play_differs():
    names, profile = ["mine", *"bcd"], MODEL.finalists["21"]
    rivals = Rivals(MODEL.with_profiles({"mine": profile}), Config())
    rivals.start_game(names, None)
    assert rivals.reads[0].tally.hands == (hands := profile.tally.hands)
    assert watch(rivals, STYLES, names, rounds=10).reads[0].tally.hands == 10
    assert profile.tally.hands == hands


def test_sharing_a_finalists_name_makes_no_difference():
    reads = []
    for names in (["21", "RandomBot", "c", "d"], list("abcd")):
        rivals = Rivals(MODEL, Config())
        rivals.start_game(names, None)
        assert [read.tally.hands for read in rivals.reads.values()] == [0] * 4
        reads.append([read.traits for read in watch(rivals, STYLES, names, 0, 5).reads.values()])
    assert np.array_equal(*reads)


def test_a_profiled_player_is_recognised_under_a_new_name():
    clones = load_field("final").draw(np.random.default_rng(0), 9)
    rivals, aliases = Rivals(MODEL, Config()), list("abcdefghi")
    for seed in range(3):
        rivals.start_game(aliases, None)
        for hand in play_game(clones, aliases, seed=seed).hands:
            rivals.observe(hand)
    taken_for = [
        (clones[seat].name, name)
        for seat, read in rivals.reads.items()
        for name, profile in MODEL.finalists.items()
        if np.array_equal(read.weights["first"], Read(MODEL, profile).weights["first"])
    ]
    assert all(true == supposed for true, supposed in taken_for)
    assert len(taken_for) >= 6  # the stranger's read explains the other three nearly as well


@pytest.mark.parametrize("names", [["Seat 0", "Seat 1", "Seat 2", "Seat 3"], ["bot"] * 4])
def test_names_that_say_nothing_mislead_only_briefly(names):
    rivals = watch(Rivals(MODEL, Config()), STYLES, names)
    watch(rivals, STYLES[::-1], names, seed=1, rounds=12)
    assert entering(rivals, 3) > 0.8 > 0.5 > entering(rivals, 0)


def test_names_that_follow_the_seat_lose_their_trust():
    rivals, styles = Rivals(MODEL, Config()), ["fish", "failed", "maniac", "tight"]
    for game in range(9):
        watch(rivals, np.roll(styles, game), list("abcd"), game, rounds=15)
    assert rivals._counts[Origin.SWAPPED] > 2 * rivals._counts[Origin.SAME]


def test_a_player_who_stops_folding_is_noticed_within_the_game():
    rivals, names = Rivals(MODEL, Config()), list("abcd")
    table = ["stabber", "stabber", "stabber"]
    for game in range(4):
        watch(rivals, ["stabber", *table], names, game)
    assert trait(rivals.reads[0], "folds_to_half") > 0.5
    for hand in watched_game(["fish", *table], names, 9, rounds=30).hands:
        rivals.observe(hand)
    assert trait(rivals.reads[0], "folds_to_half") < 0.25


def test_memory_does_not_grow_with_the_games():
    rivals = Rivals(MODEL, Config())
    for game in range(120):
        rivals.start_game([f"{game} {seat}" for seat in range(9)], 0)
    assert len(rivals._known) <= 200
