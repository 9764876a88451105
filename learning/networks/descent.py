"""Gradient descent on a network's weights.

What descends is a step away from the starting weights, in coordinates that are easier to learn in:
the inputs are whitened, and hands of like strength move together. Matrices follow Muon,
and the rest Adam. It needs only numpy, since every `model fit` hones a policy with it.
"""

from collections.abc import Callable, Mapping

import numpy as np

from holdem.cards import CLASS_NAMES
from holdem.system.arrays import Floats
from strategy.opponents.network import BASIS, HAND_ROWS, Array, Weights
from strategy.strength.all_in import CLASS_SIZES
from strategy.strength.holding import preflop_equities

Batch = Mapping[str, Array]
Slopes = Callable[[Weights, Batch], Weights]
"""The gradient of a batch's loss."""

FINE_LEVELS, RAMPS = 64, 12
WHITENING_FLOOR = 0.05
"""Directions of the inputs with less than this share of the mean variance are not stretched."""
WARM_UP, COOL_DOWN = 0.02, 0.6
"""The shares of the steps in which the rate rises from nothing, and falls back to it."""
ADAM_SHARE, WEIGHT_DECAY = 0.3, 0.01
MUON_MOMENTUM, ADAM_MOMENTUM, ADAM_SIZE_MOMENTUM = 0.95, 0.9, 0.99
OWN_STEP = 0.5
"""Scales the step that a hand takes apart from those of like strength."""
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


def _orthogonalised(matrix: Array) -> Array:
    """With its singular values brought near 1, by Muon's Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-8)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Descent:
    """`samples` has typical inputs for each layer that reads any, by the layer's name."""

    def __init__(
        self, start: Weights, slopes: Slopes, samples: Mapping[str, Floats], steps: int, rate: float
    ) -> None:
        self._start, self._slopes, self._smooth = start, slopes, smooth_hands()
        self._steps, self._taken, self._rate = steps, 0, rate
        self._whitenings = {name: _whitening(sample) for name, sample in samples.items()}
        shapes = {name: array.shape for name, array in start.items()}
        shapes["smooth"] = (self._smooth.shape[1], BASIS)
        self._moved, self._means, self._squares = (
            {name: np.zeros(shape, np.float32) for name, shape in shapes.items()} for _ in range(3)
        )

    def step(self, batch: Batch) -> None:
        self._taken += 1
        done = self._taken / (self._steps + 1)
        rate = self._rate * min(done / WARM_UP, (1 - done) / COOL_DOWN, 1)
        for name, slope in self._slopes_of_moves(self._slopes(self.weights, batch)).items():
            is_matrix = slope.ndim > 1 and name not in ("hands", "smooth")
            self._moved[name] -= rate * (self._muon if is_matrix else self._adam)(name, slope)

    @property
    def weights(self) -> dict[str, Floats]:
        steps = {name: moved.copy() for name, moved in self._moved.items()}
        steps["hands"] = OWN_STEP * steps["hands"] + self._smooth @ steps["smooth"]
        for name, (mean, whitening) in self._whitenings.items():
            steps[name] = whitening @ steps[name]
            steps[_BIAS_OF[name]][: steps[name].shape[1]] -= mean @ steps[name]
        return {name: start + steps[name] for name, start in self._start.items()}

    def _slopes_of_moves(self, of_weights: Weights) -> dict[str, Floats]:
        """The chain rule, back through `weights`."""
        slopes = {name: np.asarray(each) for name, each in of_weights.items()}
        slopes["smooth"] = self._smooth.T @ slopes["hands"]
        slopes["hands"] = OWN_STEP * slopes["hands"]
        for name, (mean, whitening) in self._whitenings.items():
            of_biases = slopes[_BIAS_OF[name]][: slopes[name].shape[1]]
            slopes[name] = whitening.T @ (slopes[name] - np.outer(mean, of_biases))
        return slopes

    def _muon(self, name: str, slope: Floats) -> Array:
        momentum, mean = MUON_MOMENTUM, self._means[name]
        mean += (1 - momentum) * (slope - mean)
        ahead = momentum * mean / (1 - momentum ** (self._taken + 1))
        ahead += (1 - momentum) * slope / (1 - momentum**self._taken)
        widening = max(slope.shape[1] / slope.shape[0], 1) ** 0.5
        return widening * _orthogonalised(ahead) + WEIGHT_DECAY * self._moved[name]

    def _adam(self, name: str, slope: Floats) -> Array:
        mean, square = self._means[name], self._squares[name]
        mean += (1 - ADAM_MOMENTUM) * (slope - mean)
        square += (1 - ADAM_SIZE_MOMENTUM) * (slope**2 - square)
        size = np.sqrt(square / (1 - ADAM_SIZE_MOMENTUM**self._taken)) + 1e-8
        return ADAM_SHARE * mean / (1 - ADAM_MOMENTUM**self._taken) / size
