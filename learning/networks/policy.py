"""Training the rollout policy on the results of its own rollouts, by policy iteration.

The network climbs  Σ probability × value / pot + temperature × entropy,  whose peak has
probabilities ∝ exp(value / (pot × temperature)): so its logits estimate the values, most closely
for the choices that matter.
"""

from collections.abc import Callable, Sequence

import jax
import numpy as np

from learning.networks.descent import Batch, Descent, random_weights
from learning.practice import Table, take_lessons
from strategy.opponents.network import (
    Array,
    Weights,
    hand_vectors,
    hidden_layers,
    logits,
    network_shapes,
)
from strategy.search.policy import POLICY_INPUTS, TEMPERATURE, Policy
from strategy.search.utility import first_weights

BATCH, BATCHES_A_ROUND = 4096, 8
RATE, HONING_RATE = 0.008, 0.003
FIRST_HEAT, COOLED_BY = 10, 0.6
"""A new policy starts this many times hotter, so that it tries everything."""
LEAST_LOG_PROBABILITY, BUOYANCY = -12, 0.0003
# Small pots are many and big ones few, so neither weighs by its full size.
TYPICAL_POT, POT_POWER = 5, 0.7


def _loss(weights: Weights, batch: Batch) -> Array:
    _, hidden = hidden_layers(weights, batch["inputs"], weights["biases"])
    scores = logits(weights["head"], hidden, hand_vectors(weights, batch["rows"]))
    logs, pot = jax.nn.log_softmax(scores + batch["closed"]), batch["pot"][:, None]
    worth = batch["values"] / pot - batch["temperature"] * logs
    stake = (pot / TYPICAL_POT) ** POT_POWER / batch["loss_aversion"][:, None]
    # The gradient forgets a choice that is very unlikely, so none may sink out of its reach.
    sunk = (batch["closed"] == 0) * jax.nn.relu(LEAST_LOG_PROBABILITY - logs)
    return (BUOYANCY * sunk - stake * jax.numpy.exp(logs) * worth).sum(axis=1).mean()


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
    descent = Descent(policy.network.weights, _loss, samples, steps, rate)
    for done in (np.arange(rounds) / rounds).tolist():
        heat = 1 if start else FIRST_HEAT ** max(1 - done / COOLED_BY, 0)
        lessons = take_lessons(policy, tables, BATCH * BATCHES_A_ROUND, rng)
        for rows in rng.permutation(len(lessons)).reshape(-1, BATCH):
            batch = {name: lessons[name][rows] for name in lessons.dtype.names or ()}
            descent.step(batch | {"temperature": np.float32(heat * TEMPERATURE)})
        policy = Policy(policy.weights | descent.weights)
        advance(1)
    return policy
