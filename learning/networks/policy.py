"""Training the rollout policy on the results of its own rollouts, by policy iteration.

The network climbs  Σ probability × value / pot + temperature × entropy,  whose peak has
probabilities ∝ exp(value / (pot × temperature)): so its logits estimate the values, most closely
for the choices that matter.
"""

from collections.abc import Callable, Sequence

import numpy as np

from holdem.system.arrays import Floats
from learning.networks.descent import Batch, Descent, random_weights
from learning.practice import Table, take_lessons
from strategy.opponents.network import (
    BASIS,
    CHOICES,
    Weights,
    hand_vectors,
    hidden_layers,
    network_shapes,
    slopes_through,
    softmax,
)
from strategy.opponents.traits import POLICY_INPUTS
from strategy.search.policy import TEMPERATURE, Policy
from strategy.search.utility import first_weights

BATCH, BATCHES_A_ROUND = 4096, 8
RATE, HONING_RATE = 0.008, 0.003
FIRST_HEAT, COOLED_BY = 10, 0.6
"""A new policy starts this many times hotter, so that it tries everything."""
LEAST_LOG_PROBABILITY, BUOYANCY = -12, 0.0003
# Small pots are many and big ones few, so neither weighs by its full size.
TYPICAL_POT, POT_POWER = 5, 0.7


def policy_slopes(weights: Weights, batch: Batch) -> Weights:
    """Of the loss, which is minus the mean of what the network climbs."""
    layers = hidden_layers(weights, batch["inputs"], weights["biases"])
    hands, head = hand_vectors(weights, batch["rows"]), weights["head"]
    plans = (layers[-1] @ head[:-1] + head[-1]).reshape(-1, BASIS, CHOICES)
    at_scores = _slopes_of_scores((hands[:, None] @ plans)[:, 0], batch)
    at_scores /= len(hands)
    slopes = slopes_through(weights, batch["inputs"], layers, hands, at_scores)
    slopes["hands"] = np.zeros_like(weights["hands"])
    np.add.at(slopes["hands"], batch["rows"], (plans @ at_scores[:, :, None]).swapaxes(1, 2))
    return slopes


def _slopes_of_scores(scores: Floats, batch: Batch) -> Floats:
    chances, pot = softmax(scores + batch["closed"]), batch["pot"][:, None]
    logs = np.log(chances.clip(1e-30))
    worth = batch["values"] / pot - batch["temperature"] * logs
    advantage = worth - (chances * worth).sum(axis=1, keepdims=True)
    stake = (pot / TYPICAL_POT) ** POT_POWER / batch["loss_aversion"][:, None]
    # The gradient forgets a choice that is very unlikely, so none may sink out of its reach.
    sunk = ((batch["closed"] == 0) & (logs < LEAST_LOG_PROBABILITY)).astype(np.float32)
    lift = BUOYANCY * (sunk - chances * sunk.sum(axis=1, keepdims=True))
    slopes: Floats = -lift - stake * chances * advantage
    # Numbers too small for a normal float would slow every product that they enter.
    slopes[np.abs(slopes) < 1e-15] = 0
    return slopes


def train_policy(
    tables: Sequence[Table],
    rounds: int,
    rng: np.random.Generator,
    start: Policy | None = None,
    advance: Callable[[int], None] = lambda rounds: None,
) -> Policy:
    """A policy to `start` from is only honed, and keeps its utility."""
    shapes = network_shapes(POLICY_INPUTS)
    policy = start or Policy({**random_weights(shapes, rng), "utility": first_weights()})
    samples = {"first": take_lessons(policy, tables, 4 * BATCH, rng)["inputs"]}
    steps, rate = rounds * BATCHES_A_ROUND, HONING_RATE if start else RATE
    descent = Descent(policy.network.weights, policy_slopes, samples, steps, rate)
    for done in (np.arange(rounds) / rounds).tolist():
        heat = 1 if start else FIRST_HEAT ** max(1 - done / COOLED_BY, 0)
        lessons = take_lessons(policy, tables, BATCH * BATCHES_A_ROUND, rng)
        for rows in rng.permutation(len(lessons)).reshape(-1, BATCH):
            batch = {name: lessons[name][rows] for name in lessons.dtype.names or ()}
            descent.step(batch | {"temperature": np.float32(heat * TEMPERATURE)})
        policy = Policy(policy.weights | descent.weights)
        advance(1)
    return policy
