"""Training the rollout policy on what the search finds, by policy iteration.

The network climbs  Σ probability × value / pot + temperature × entropy,  whose peak has
probabilities ∝ exp(value / (pot × temperature)): so its logits estimate the values, most closely
for the choices that matter.
"""

from collections.abc import Callable, Sequence

import numpy as np

from holdem.cards import CLASS_NAMES
from holdem.system.arrays import Floats
from learning.networks.descent import Batch, Descent, random_weights
from learning.practice import LESSON, Table, take_lessons
from strategy.opponents.network import (
    BASIS,
    CHOICES,
    ROWS_A_HAND,
    Weights,
    hand_vectors,
    hidden_layers,
    network_shapes,
    slopes_from_plans,
)
from strategy.opponents.traits import POLICY_INPUTS
from strategy.search.policy import TEMPERATURE, Policy
from strategy.search.table_value import Forecast
from strategy.search.utility import first_weights

LESSONS_A_ROUND, ROUNDS_REMEMBERED = 1024, 40
BATCH, BATCHES_A_ROUND = 256, 16
RATE, HONING_RATE = 0.006, 0.002
FIRST_HEAT, COOLED_BY = 10, 0.6
"""A new policy starts this many times hotter, so that it tries everything."""
LEAST_LOG_PROBABILITY, BUOYANCY = -12, 0.0003
# Small pots are many and big ones few, so neither weighs by its full size.
TYPICAL_POT, POT_POWER = 5, 0.7

CLASS_ROWS = np.zeros((len(CLASS_NAMES), ROWS_A_HAND), int)
"""Each class of starting hands, as inputs.h gives it to a network."""
CLASS_ROWS[:, 0] = 1 + np.arange(len(CLASS_NAMES))


def policy_slopes(weights: Weights, batch: Batch) -> Weights:
    """Of the loss, which is minus the mean of what the network climbs."""
    layers = hidden_layers(weights, batch["inputs"], weights["biases"])
    hands, head = hand_vectors(weights, CLASS_ROWS), weights["head"]
    plans = (layers[-1] @ head[:-1] + head[-1]).reshape(-1, BASIS, CHOICES)
    by_choice = plans.swapaxes(1, 2).reshape(-1, BASIS)
    scores = (by_choice @ hands.T).reshape(len(plans), CHOICES, -1)
    at_scores = _slopes_of_scores(scores, batch).reshape(len(by_choice), -1) / len(plans)
    at_plans = (at_scores @ hands).reshape(-1, CHOICES, BASIS).swapaxes(1, 2)
    slopes = slopes_from_plans(weights, batch["inputs"], layers, at_plans)
    slopes["hands"] = np.zeros_like(weights["hands"])
    np.add.at(slopes["hands"], CLASS_ROWS, (at_scores.T @ by_choice)[:, None])
    return slopes


def _slopes_of_scores(scores: Floats, batch: Batch) -> Floats:
    """Both are `[lesson, choice, class]`."""
    closed, pot = batch["closed"][:, :, None], batch["pot"][:, None, None]
    logs = scores + closed
    # Numbers too small for a normal float would slow every product that they enter.
    logs = (logs - logs.max(axis=1, keepdims=True)).clip(-30)
    chances = np.exp(logs)
    chances /= chances.sum(axis=1, keepdims=True)
    worth = batch["values"] / pot - batch["temperature"] * logs
    advantage = worth - (chances * worth).sum(axis=1, keepdims=True)
    stake = (pot / TYPICAL_POT) ** POT_POWER / batch["loss_aversion"][:, None, None]
    # The gradient forgets a choice that is very unlikely, so none may sink out of its reach.
    sunk = ((closed == 0) & (chances < np.exp(LEAST_LOG_PROBABILITY))).astype(np.float32)
    lift = BUOYANCY * (sunk - chances * sunk.sum(axis=1, keepdims=True))
    slopes: Floats = (-lift - stake * chances * advantage) * batch["weights"][:, None]
    return slopes


def train_policy(
    tables: Sequence[Table],
    rounds: int,
    rng: np.random.Generator,
    start: Policy | None = None,
    advance: Callable[[int], None] = lambda rounds: None,
) -> Policy:
    """A policy to `start` from is only honed, and keeps its value of the table."""
    unfitted = {"utility": first_weights(), "forecast": np.array(Forecast())}
    policy = start or Policy({**random_weights(network_shapes(POLICY_INPUTS), rng), **unfitted})
    memory = np.empty((ROUNDS_REMEMBERED, LESSONS_A_ROUND), LESSON)
    samples = {"first": take_lessons(policy, tables, 3 * LESSONS_A_ROUND, rng)["inputs"]}
    steps, rate = rounds * BATCHES_A_ROUND, HONING_RATE if start else RATE
    descent = Descent(policy.network.weights, policy_slopes, samples, steps, rate)
    for done in range(rounds):
        heat = 1 if start else FIRST_HEAT ** max(1 - done / rounds / COOLED_BY, 0)
        memory[done % ROUNDS_REMEMBERED] = take_lessons(policy, tables, LESSONS_A_ROUND, rng)
        lessons = memory[: done + 1].ravel()
        for rows in rng.integers(len(lessons), size=(BATCHES_A_ROUND, BATCH)):
            batch = {name: lessons[name][rows] for name in LESSON.names or ()}
            descent.step(batch | {"temperature": np.float32(heat * TEMPERATURE)})
        policy = Policy(policy.weights | descent.weights)
        advance(1)
    return policy
