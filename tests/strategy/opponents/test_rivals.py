from dataclasses import replace

import numpy as np
import pytest

from learning.scouting import read_players
from strategy.config import Config
from strategy.opponents.belief import Belief, trait_shifts
from strategy.opponents.model import ANYONE, shipped_model
from strategy.opponents.reading import Story
from strategy.opponents.rivals import Rivals
from strategy.opponents.traits import Trait, shifted
from strategy.search.tree import cast_villains
from tests.spots import watched_game

MODEL = shipped_model()
STYLES = ("fish", "tight", "stabber", "tight")


def watch(rivals, styles, names, seed=0, rounds=50):
    rivals.start_game(names, None)
    for hand in watched_game(styles, names, seed, rounds).hands:
        rivals.observe(hand, None)
    return rivals


def traits(rivals):
    return cast_villains(MODEL, rivals.beliefs.items(), 0)["traits"]


def odds_of(kind, belief):
    return belief.weights[belief.guesses["type"] == kind].sum()


def test_strangers_are_told_apart_within_a_game():
    seen = traits(watch(Rivals(MODEL, Config()), STYLES, list("abcd")))
    assert seen[0, Trait.ENTERS] > 0.9 > 0.4 > seen[1, Trait.ENTERS]
    assert seen[0, Trait.FOLDS_TO_OVERBET] < 0.1


def test_a_belief_follows_its_name_to_a_new_seat():
    rivals = watch(Rivals(MODEL, Config()), STYLES, list("abcd"))
    rivals.start_game(list("dcba"), None)
    assert traits(rivals)[3, Trait.ENTERS] > 0.75 > 0.45 > traits(rivals)[0, Trait.ENTERS]


def test_a_known_name_starts_from_its_profile_and_loses_it_when_play_differs():
    rivals, names, profile = Rivals(MODEL, Config()), ["21", *"bcd"], MODEL.profile_of("21")
    rivals.start_game(names, None)
    assert odds_of(profile, rivals.beliefs[0]) > 0.7
    watch(rivals, STYLES, names, rounds=10)
    assert odds_of(profile, rivals.beliefs[0]) < 0.01


@pytest.mark.parametrize("names", [["Seat 0", "Seat 1", "Seat 2", "Seat 3"], ["bot"] * 4])
def test_names_that_say_nothing_mislead_only_briefly(names):
    rivals = watch(Rivals(MODEL, Config()), STYLES, names)
    seen = traits(watch(rivals, STYLES[::-1], names, seed=1, rounds=12))
    assert seen[3, Trait.ENTERS] > 0.8 > 0.5 > seen[0, Trait.ENTERS]


def test_names_that_follow_the_seat_lose_their_trust():
    rivals, names = Rivals(MODEL, Config()), list("abcd")
    styles = ["fish", "failed", "maniac", "tight"]
    for game in range(9):
        watch(rivals, np.roll(styles, game), names, game, rounds=15)
    rivals.start_game(names, None)
    same, swapped, _ = np.bincount(rivals.beliefs[0].origins, rivals.beliefs[0].weights)
    assert swapped > 2 * same


def test_a_player_who_stops_folding_is_noticed_within_the_game():
    rivals, names = Rivals(MODEL, Config()), list("abcd")
    table = ["stabber", "stabber", "stabber"]
    for game in range(4):
        watch(rivals, ["stabber", *table], names, game)
    assert traits(rivals)[0, Trait.FOLDS_TO_HALF] > 0.5
    for hand in watched_game(["fish", *table], names, 9, rounds=30).hands:
        rivals.observe(hand, None)
    assert traits(rivals)[0, Trait.FOLDS_TO_HALF] < 0.25


def test_leanings_predict_a_stranger_better_than_types_alone():
    styles = ["trapper", "calculator", "limper", "tight", "stabber", "min-raiser"]
    hands = watched_game(styles, rounds=600).hands
    average = replace(MODEL, prior=(np.arange(len(MODEL.prior)) == ANYONE).astype(np.float32))
    losses = []
    for leaning in (0, Config().leaning):
        rivals, odds = Rivals(average, Config(leaning=leaning)), []
        rivals.start_game([seat.name for seat in hands[0].seats], None)
        for hand in hands:
            for seat, belief in rivals.beliefs.items():
                made = Story(hand, 0.01).forecast(MODEL.network, seat, belief.likeliest(1).guesses)
                odds += [each.odds[0, each.choice] + 0.01 for each in made]
            rivals.observe(hand, None)
        losses.append(-np.log(odds).mean())
    assert losses[1] < 0.9 * losses[0]


def test_traits_follow_a_leaning():
    tight, loose = (np.argmin(abs(MODEL.traits[:, Trait.ENTERS] - rate)) for rate in (0.1, 1))
    belief = Belief.about("", MODEL).likeliest(1)
    belief.guesses["type"], belief.seen[:] = tight, 1000
    assert trait_shifts([belief], MODEL)[0, Trait.ENTERS] == pytest.approx(0, abs=0.01)
    belief.guesses["leaning"] = MODEL.network.styles[loose] - MODEL.network.styles[tight]
    assert shifted(MODEL.traits[tight], trait_shifts([belief], MODEL)[0])[Trait.ENTERS] > 0.85


def test_memory_does_not_grow_with_the_games():
    rivals = Rivals(MODEL, Config())
    for game in range(120):
        rivals.start_game([f"{game} {seat}" for seat in range(9)], 0)
    assert len(rivals._known) <= 200


@pytest.mark.parametrize(
    ("seat", "words"),
    [(0, "loose calling station"), (1, "folds everything"), (2, "loose stabber"), (3, "tight")],
)
def test_a_read_names_the_style(seat, words):
    styles = ["fish", "failed", "stabber", "tight", "stabber", "calculator"]
    hands = [hand for seed in range(6) for hand in watched_game(styles, seed=seed).hands]
    name = hands[0].seats[seat].name
    assert words in read_players([name], hands, MODEL)[name].type
    assert read_players([name], hands[:5], MODEL) == {}
