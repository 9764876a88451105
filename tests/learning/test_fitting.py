import json

import numpy as np
import pytest

from arena.training.population import play_population
from learning.decisions import Decisions, open_hands
from learning.descent import Descent
from learning.examples import Examples
from learning.practice import practice_gains, train_instinct
from learning.types import cluster_players
from strategy.opponents.model import shipped_model
from strategy.opponents.network import CONTEXTS
from strategy.search.tree import shipped_instinct
from tests.spots import watched_game


def test_the_gradients_match_finite_differences(monkeypatch):
    rng = np.random.default_rng(0)
    inputs, slope = rng.random((40, 40), np.float32), rng.standard_normal((40, 8), np.float32)
    types, buckets = rng.integers(3, size=40), rng.integers(160, 200, size=40)
    descent, gradients = Descent(inputs, np.tri(3, dtype=np.float32), rng), {}
    monkeypatch.setattr(descent, "_descend", lambda found, rate: gradients.update(found))
    descent.step(inputs, types, buckets, lambda logits: slope, 0)
    for name, weights in descent._weights.items():
        step = 2e-3 * gradients[name] / np.linalg.norm(gradients[name])
        losses = []
        for sign in (1, -1):
            weights += sign * step
            losses.append((descent.network.logits(inputs, types, buckets) * slope).sum(dtype=float))
            weights -= sign * step
        expected = 2 * (step * gradients[name]).sum()
        assert losses[0] - losses[1] == pytest.approx(expected, rel=0.05), name


def test_like_players_share_a_type():
    styles = ["fish", "failed", "stabber"] * 2
    hands = [hand for seed in range(6) for hand in watched_game(styles, seed=seed).hands]
    decisions = Decisions.of(hands)
    types = cluster_players(Examples.of(decisions), 6, 3, np.random.default_rng(0))
    assert (
        len({(name.split()[0], kind) for name, kind in zip(decisions.names, types, strict=True)})
        == 3
    )
    assert len(set(types)) == 3


def test_the_population_meets_every_bet_size():
    population = play_population(14)
    examples = Examples.of(population)
    assert len(population.names) == 14
    assert np.bincount(examples.context, minlength=CONTEXTS).min() > 5


def test_hands_with_hidden_cards_are_not_fitted_on():
    hand = watched_game(["fish", "tight"], rounds=1).hands[0]
    assert list(open_hands([hand, hand.before(2)])) == [hand]


def test_practice_improves_the_instinct(monkeypatch):
    monkeypatch.setattr("learning.practice.TABLES_A_ROUND", 64)
    model = shipped_model()
    novice, pupil = train_instinct(model, 0), train_instinct(model, 16)
    gains = [practice_gains(model, each, 2).mean() for each in (novice, pupil, shipped_instinct())]
    assert gains[0] + 50 < gains[1] < gains[2]


def test_training_can_resume_where_it_stopped():
    rng, before = np.random.default_rng(0), shipped_instinct()
    after = train_instinct(shipped_model(), 0, start=before)
    rows = rng.random((50, len(before.first)), np.float32), np.zeros(50, int), np.arange(150, 200)
    assert after.logits(*rows) == pytest.approx(before.logits(*rows), abs=0.01)


def test_fit_score_and_trace_from_the_command_line(felted, tmp_path):
    for seed, folder in enumerate(("yesterday", "today")):
        felted("simulate", "--bot", "stabber", "--field", "fish", "--opponent", "tight",
               "--games", 10, "--seed", seed, "--jobs", 1, "--out", folder)  # fmt: skip
    fitted = felted("model", "fit", "yesterday", "--out", "rivals.npz", "--effort", 0.02).stdout
    assert "calling station" in fitted

    scored = json.loads(felted("model", "score", "today", "--model", "rivals.npz", "--json").stdout)
    assert scored["decisions"] > 1000
    assert scored["accuracy"] > 0.93
    assert scored["log_loss"] < scored["strangers"]["log_loss"]
    scored = json.loads(felted("model", "score", "today", "--learning", "--json").stdout)
    assert scored["learning"]["log_loss"] < scored["log_loss"] / 2

    traced = felted(
        "model", "trace", "today", "--player", "stabber", "--hand", 2, "--think", "quick"
    )
    assert all(word in traced.stdout for word in ("equity", "Likeliest", "Value", "The bot would"))
    assert (
        "'nobody'"
        in felted("model", "trace", "today", "--player", "nobody", "--hand", 2, status=2).stderr
    )

    (tmp_path / "notes.txt").write_text("no games here")
    assert (
        "notes.txt" in felted("model", "fit", "notes.txt", "--out", "rivals.npz", status=1).stderr
    )
    assert "notes.txt" in felted("model", "score", "today", "--model", "notes.txt", status=1).stderr
