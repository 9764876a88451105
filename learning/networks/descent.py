"""Gradient descent on a network's weights.

What descends is a step away from the starting weights, in coordinates that are easier to learn in:
the inputs are whitened, and hands of like strength move together. Matrices follow Muon,
and the rest Adam.
"""

from collections.abc import Callable, Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from holdem.cards import CLASS_NAMES
from holdem.system.arrays import Floats
from strategy.opponents.network import BASIS, FIRST, HAND_ROWS, Array, Weights
from strategy.strength.all_in import CLASS_SIZES
from strategy.strength.holding import preflop_equities

Batch = Mapping[str, Array]
Loss = Callable[[Weights, Batch], Array]

FINE_LEVELS, RAMPS = 64, 12
WHITENING_FLOOR = 0.05
"""Directions of the inputs with less than this share of the mean variance are not stretched."""
WARM_UP, COOL_DOWN = 0.02, 0.6
"""The shares of the steps in which the rate rises from nothing, and falls back to it."""
ADAM_SHARE, WEIGHT_DECAY = 0.3, 0.01
_BIAS_OF = {"first": "biases", "encoder": "encoder_bias"}


def _ramps(places: Floats) -> Floats:
    """A constant, and soft steps all along the way from 0 to 1."""
    steps = np.tanh((places[:, None] - np.linspace(0, 1, RAMPS)) * RAMPS / 2) / 3
    return np.asarray(np.c_[np.ones(len(places)), steps], np.float32)


def smooth_hands() -> Floats:
    """As `[hand row, feature]`: smooth functions of a class's or a level's strength."""
    classes, width = len(CLASS_NAMES), RAMPS + 1
    smooth = np.zeros((HAND_ROWS, 3 * width), np.float32)
    for part, opponents in enumerate((1, 6)):
        equities = preflop_equities()[:, opponents - 1]
        better = (equities >= equities[:, None]) @ CLASS_SIZES / CLASS_SIZES.sum()
        smooth[1 : 1 + classes, part * width : (part + 1) * width] = _ramps(np.sqrt(better)) * 0.7
    levels = np.linspace(0, 1, FINE_LEVELS, dtype=np.float32)
    smooth[1 + classes : 1 + classes + FINE_LEVELS, 2 * width :] = _ramps(levels)
    return smooth


def random_weights(shapes: Mapping[str, tuple[int, ...]], rng: np.random.Generator) -> Weights:
    weights = {
        name: rng.normal(0, (len(shape) > 1) / shape[0] ** 0.5, shape)
        for name, shape in shapes.items()
    }
    smooth = smooth_hands()
    weights["hands"] = smooth @ rng.normal(0, 0.5, (smooth.shape[1], BASIS))
    weights["head"] *= 0.05
    return {name: array.astype(np.float32) for name, array in weights.items()}


def _whitening(sample: Floats) -> tuple[Floats, Floats]:
    variances, ways = np.linalg.eigh(np.cov(sample.T))
    stretch = (variances + WHITENING_FLOOR * variances.mean()) ** -0.5
    return sample.mean(axis=0), ((ways * stretch) @ ways.T).astype(np.float32)


class Descent:
    """`samples` has typical inputs for each layer that reads any, by the layer's name."""

    def __init__(
        self, start: Weights, loss: Loss, samples: Mapping[str, Floats], steps: int, rate: float
    ) -> None:
        self._start, self._smooth = start, smooth_hands()
        self._whitenings = {name: _whitening(sample) for name, sample in samples.items()}
        self._moved = {name: jnp.zeros(array.shape) for name, array in start.items()}
        self._moved["smooth"] = jnp.zeros((self._smooth.shape[1], BASIS))

        def schedule(step: Array) -> Array:
            done = (step + 1) / (steps + 1)
            return rate * jnp.minimum(jnp.minimum(done / WARM_UP, (1 - done) / COOL_DOWN), 1)

        optimiser = optax.partition(
            {
                True: optax.contrib.muon(schedule, weight_decay=WEIGHT_DECAY, ns_steps=4),
                False: optax.adam(lambda step: ADAM_SHARE * schedule(step), b2=0.99),
            },
            {n: a.ndim > 1 and n not in ("hands", "smooth") for n, a in self._moved.items()},
        )
        self._state = optimiser.init(self._moved)

        def step(moved: Weights, state: Any, batch: Batch) -> tuple[Weights, Any, Array]:
            value, slopes = jax.value_and_grad(lambda at: loss(self._weights(at), batch))(moved)
            updates, state = optimiser.update(slopes, state, moved)
            return optax.apply_updates(moved, updates), state, value

        self._step, self._export = jax.jit(step), jax.jit(self._weights)

    def step(self, batch: Batch) -> float:
        """Returns the batch's loss before the step."""
        self._moved, self._state, value = self._step(self._moved, self._state, batch)
        return float(value)

    @property
    def weights(self) -> dict[str, Floats]:
        return {name: np.asarray(array) for name, array in self._export(self._moved).items()}

    def _weights(self, moved: Weights) -> Weights:
        steps = dict(moved)
        steps["hands"] = 0.5 * moved["hands"] + self._smooth @ moved["smooth"]
        for name, (mean, whitening) in self._whitenings.items():
            steps[name] = whitening @ moved[name]
            width = FIRST if name == "first" else None
            steps[_BIAS_OF[name]] = moved[_BIAS_OF[name]].at[:width].add(-mean @ steps[name])
        return {name: start + steps[name] for name, start in self._start.items()}
