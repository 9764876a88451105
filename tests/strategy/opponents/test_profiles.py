import numpy as np
import pytest

from strategy.opponents.model import OWN_LAYERS
from strategy.opponents.model_file import shipped_model
from strategy.opponents.profiles import Seen, fit_changes
from strategy.opponents.watching import Watcher
from tests.spots import watched_game

MODEL = shipped_model()


def decisions_of_a_trapper(seeds):
    watcher, styles = Watcher(), ("trapper", "stabber", "limper", "tight")
    parts = [watcher.watch(watched_game(styles, seed=seed).hands) for seed in seeds]
    return Seen.of(MODEL, np.concatenate([each[each["seat"] == 0] for each in parts]))


def loss(seen, weights):
    return -np.log(seen.probabilities(weights)[np.arange(len(seen.choices)), seen.choices]).sum()


@pytest.mark.parametrize("layer", OWN_LAYERS)
def test_the_slopes_are_those_of_the_loss(layer):
    seen = decisions_of_a_trapper([0])
    weights = {name: array.astype(float) for name, array in MODEL.weights.items()}
    nudge = 1e-7 * np.random.default_rng(0).normal(size=weights[layer].shape)
    change = loss(seen, weights | {layer: weights[layer] + nudge}) - loss(seen, weights)
    assert (seen.slopes(weights)[layer] * nudge).sum() == pytest.approx(change, rel=1e-3)


@pytest.mark.parametrize("games", [1, 20])
def test_a_profile_predicts_fresh_games_better_however_few_it_saw(games):
    fresh, seen = decisions_of_a_trapper(range(100, 110)), decisions_of_a_trapper(range(games))
    changes = fit_changes(MODEL.weights, seen, 1, np.random.default_rng(0))
    own = {name: MODEL.weights[name] + change for name, change in changes.items()}
    assert loss(fresh, MODEL.weights | own) < loss(fresh, MODEL.weights)
