import zipfile
from functools import cache

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES
from learning.honing import hone
from learning.networks import policy as training
from learning.practice import practice_gains, take_lessons
from strategy.opponents.model import Model
from strategy.opponents.model_file import read_model, shipped_model, write_model
from strategy.opponents.network import Choice, hand_vectors, hidden_layers, logits
from strategy.opponents.read import Read
from strategy.search.planner import Planner
from strategy.search.policy import TEMPERATURE, Policy, shipped_policy
from tests.spots import turn_after


@cache
def honed_model():
    """It knows `player 1` and `player 2`."""
    shipped = shipped_model()
    known = {f"player {seat}": shipped.finalists["simplepoker"] for seat in (1, 2)}
    return hone(shipped.with_profiles(known), effort=0.04)


def test_honing_gains_against_the_profiles():
    model, before = honed_model(), shipped_policy()
    table = [Read(model, each) for each in model.profiles.values()]
    after = Policy(before.weights | model.honed)
    gains = practice_gains(after, [table], 200) - practice_gains(before, [table], 200)
    assert gains.mean() > 2 * gains.std() / np.sqrt(len(gains))


@pytest.mark.parametrize(("line", "is_honed"), [("", False), ("f f f f", True), ("c c f f", False)])
def test_the_honed_policy_plays_only_where_most_opponents_are_profiled(line, is_honed):
    turn, model = turn_after(line, "9h8h", stacks=(1500,) * 7), honed_model()
    unhoned = Model(model.weights, model.profiles, model.finalists)
    first, second = (Planner(seed=1, model=each).think(turn).values for each in (model, unhoned))
    assert (first != second) == is_honed


def test_it_travels_in_the_file_and_the_zip_until_the_profiles_change(felted, tmp_path):
    write_model(tmp_path / "rivals.npz", model := honed_model())
    felted("pack", "--model", "rivals.npz", "--out", "bot.zip")
    with zipfile.ZipFile(tmp_path / "bot.zip") as archive:
        archive.extract("model/rivals.npz", tmp_path)
    packed = read_model(tmp_path / "model" / "rivals.npz")
    assert all(np.array_equal(packed.honed[name], each) for name, each in model.honed.items())
    assert packed.with_profiles({"new": model.profiles["player 1"]}).honed is None


def test_the_slopes_are_those_of_what_the_policy_climbs():
    rng, policy = np.random.default_rng(0), shipped_policy()
    lessons = take_lessons(policy, [[Read(shipped_model())]], 32, rng)
    batch = {name: lessons[name] for name in lessons.dtype.names} | {"temperature": TEMPERATURE}

    def loss_with(weights, starting_class):
        _, hidden = hidden_layers(weights, batch["inputs"], weights["biases"])
        hands = hand_vectors(weights, training.CLASS_ROWS[[starting_class] * len(lessons)])
        scores, pot = (
            logits(weights["head"], hidden, hands) + batch["closed"],
            batch["pot"][:, None],
        )
        logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        stake = (pot / training.TYPICAL_POT) ** training.POT_POWER / batch["loss_aversion"][:, None]
        values = batch["values"][:, :, starting_class]
        climbed = stake * np.exp(logs) * (values / pot - TEMPERATURE * logs)
        sunk = (batch["closed"] == 0) * (training.LEAST_LOG_PROBABILITY - logs).clip(0)
        losses = (training.BUOYANCY * sunk - climbed).sum(axis=1)
        return (losses * batch["weights"][:, starting_class]).mean()

    def loss(weights):
        return sum(loss_with(weights, each) for each in range(169))

    weights = {name: each.astype(float) for name, each in policy.network.weights.items()}
    for name, slope in training.policy_slopes(policy.network.weights, batch).items():
        nudge = 1e-7 * rng.normal(size=slope.shape)
        change = loss(weights | {name: weights[name] + nudge}) - loss(weights)
        assert change == pytest.approx((slope * nudge).sum(), rel=0.01), name


def test_a_lesson_values_each_choice_for_every_starting_hand():
    rng = np.random.default_rng(0)
    lessons = take_lessons(shipped_policy(), [[Read(shipped_model())]], 200, rng)
    aces, trash = (CLASS_NAMES.index(name) for name in ("AA", "72o"))
    values = lessons["values"][(lessons["closed"] == 0).all(axis=1)].mean(axis=0)
    assert (values[Choice.CALL :, aces] > values[Choice.CALL :, trash] + 2).all()
    assert values[Choice.FOLD, aces] == values[Choice.FOLD, trash]
    assert values[Choice.ALL_IN, trash] < values[Choice.FOLD, trash] < values[Choice.ALL_IN, aces]
