"""Training the action model and its encoder together, by the likelihood of the choices made."""

from collections.abc import Callable, Sequence

import jax
import jax.numpy as jnp
import numpy as np

from holdem.system.arrays import Floats
from learning.networks.descent import Batch, Descent, random_weights
from learning.pool import STEPS_A_UNIT, Pool
from strategy.opponents.embedding import ENCODER_SHAPES, biases_of, embedding_of
from strategy.opponents.examples import MODEL_INPUTS, closed
from strategy.opponents.network import (
    CHOICES,
    Array,
    Choice,
    Weights,
    hand_vectors,
    hidden_layers,
    logits,
    network_shapes,
)

BATCH = 4096
RATE, TUNING_RATE = 0.012, 0.005
# A decision counts for more in a large pot, and for whether it raises more than for how much.
USUAL_POT, POT_POWER, MOST_WEIGHT = 6, 0.3, 2.5
SIZE_WEIGHT = 0.4
METRIC_FLOOR = 0.1
"""Directions with less than this share of the mean variance are not stretched further."""


def _hidden(weights: Weights, batch: Batch) -> Array:
    summary, inputs = (batch[name] * np.float32(1 / STEPS_A_UNIT) for name in ("summary", "inputs"))
    return hidden_layers(weights, inputs, biases_of(weights, embedding_of(weights, summary)))[-1]


def log_losses(weights: Weights, batch: Batch) -> tuple[Array, Array]:
    """Each example's loss over fold, call and raise, and over all the choices."""
    scores = logits(weights["head"], _hidden(weights, batch), hand_vectors(weights, batch["rows"]))
    logs = jax.nn.log_softmax(scores + closed(batch["can_raise"]))
    exact = (logs * jax.nn.one_hot(batch["choice"], CHOICES)).sum(axis=1)
    any_raise = jax.nn.logsumexp(logs[:, Choice.SMALL :], axis=1)
    return -jnp.where(batch["choice"] > Choice.CALL, any_raise, exact), -exact


def _loss(weights: Weights, batch: Batch) -> Array:
    kind, exact = log_losses(weights, batch)
    stake = jnp.clip((batch["pot"] / USUAL_POT) ** POT_POWER, 1, MOST_WEIGHT)
    return (stake * (kind + SIZE_WEIGHT * (exact - kind))).mean()


def as_batch(examples: Pool) -> Batch:
    return {name: np.ascontiguousarray(examples[name]) for name in examples.dtype.names or ()}


def train_action_model(
    pools: Sequence[tuple[Pool, float]],
    steps: int,
    rng: np.random.Generator,
    start: Weights | None = None,
    advance: Callable[[int], None] = lambda steps: None,
) -> Weights:
    """Each pool comes with its share of every batch. Weights to `start` from are fine-tuned."""

    def draw(size: int) -> Batch:
        total = sum(share for _, share in pools)
        parts = [
            pool.take(rng.integers(len(pool), size=round(size * share / total)))
            for pool, share in pools
        ]
        return as_batch(np.concatenate(parts))

    sample, shapes = draw(8 * BATCH), network_shapes(MODEL_INPUTS) | ENCODER_SHAPES
    layers = {"first": sample["inputs"], "encoder": sample["summary"]}
    descent = Descent(
        {name: start[name] for name in shapes} if start else random_weights(shapes, rng),
        jax.jit(jax.grad(_loss)),
        {name: inputs / np.float32(STEPS_A_UNIT) for name, inputs in layers.items()},
        steps,
        TUNING_RATE if start else RATE,
    )
    for _ in range(steps):
        descent.step(draw(BATCH))
        advance(1)
    return descent.weights | metrics_of(descent.weights, sample)


def metrics_of(weights: Weights, sample: Batch) -> dict[str, Floats]:
    """See `METRIC_SHAPES`."""
    hidden = _hidden(weights, sample)
    mean, hands = hidden.mean(axis=0), hand_vectors(weights, sample["rows"])
    return {
        "hidden_mean": mean,
        "hidden_metric": _whitening_metric(hidden - mean),
        "hand_metric": _whitening_metric(hands),
    }


def _whitening_metric(features: Floats) -> Floats:
    """The inverse of their second moments."""
    moments = features.T @ features / len(features)
    floor = METRIC_FLOOR * moments.diagonal().mean() * np.eye(len(moments), dtype=np.float32)
    inverse: Floats = np.linalg.inv(moments + floor)
    return inverse
