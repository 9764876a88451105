"""Fitting a `Network` by gradient descent, with Adam."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from holdem.cards import CLASS_NAMES
from strategy.opponents.network import BASIS, CHOICES, FIRST, SECOND, Floats, Network
from strategy.strength.holding import BUCKETS, bucket_strengths, preflop_equities

STYLE_RANK = 32
# Weight decay. What belongs to one bucket alone is held closest to zero.
DECAY = {"first": 0.02, "second": 0.02, "third": 0.02, "quirks": 0.5, "tastes": 0.05}


def describe_buckets() -> Floats:
    """Smooth features of each bucket, so that neighbouring hands share what is learned."""
    classes = len(CLASS_NAMES)
    row, column = np.divmod(np.arange(classes), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    shapes = [row == column, row < column, high / 6, low / 6, high - low == 1, high == 12, low >= 8]
    equities = [preflop_equities()[:, opponents - 1] for opponents in (1, 3, 8)]
    scores = [(equity - equity.mean()) / equity.std() for equity in equities]
    ramps = [np.tanh(2 * (score - knot)) for score in scores[::2] for knot in (-1, 0, 1, 2, 3)]
    before = np.column_stack([*scores, *shapes, *ramps])

    strength = bucket_strengths()[classes:]
    made, draw = np.divmod(np.arange(BUCKETS - classes) % 9, 3)
    kinds = [made == 1, made == 2, draw == 1, draw == 2]
    knots = (0.25, 0.4, 0.5, 0.6, 0.68, 0.76, 0.83, 0.89, 0.94)
    ramps = [np.tanh(14 * (strength - knot)) for knot in knots]
    slope = 4 * (strength - 0.55)
    after = np.column_stack([slope, *kinds, *(kind * slope for kind in kinds), *ramps])

    features = np.zeros((BUCKETS, before.shape[1] + after.shape[1]), np.float32)
    features[:classes, : before.shape[1]] = before
    features[classes:, before.shape[1] :] = after
    return features


def _sum_by(index: NDArray[np.integer], rows: Floats, size: int) -> Floats:
    spread = np.ones(len(index), np.float32), index, np.arange(len(index) + 1)
    sums: Floats = sparse.csc_array(spread, shape=(size, len(index))) @ rows
    return sums


class Descent:
    """The weights being fitted.

    `kinship[type]` says which tastes add up to a type's style: a profile has its own and its
    cluster's, so it falls back on the cluster where its player was seldom seen.
    """

    def __init__(self, sample: Floats, kinship: Floats, rng: np.random.Generator) -> None:
        self._mean, self._spread = sample.mean(axis=0), sample.std(axis=0) + np.float32(0.05)
        self._kinship, self._buckets = kinship, describe_buckets()

        def random(rows: int, columns: int, gain: float) -> Floats:
            return rng.standard_normal((rows, columns), np.float32) * np.float32(gain / rows**0.5)

        self._weights = {
            "first": random(sample.shape[1], FIRST, 1),
            "second": random(FIRST, SECOND, 1.2),
            "third": random(SECOND, BASIS * CHOICES, 0.1),
            "third_bias": np.zeros(BASIS * CHOICES, np.float32),
            "bias": np.full(FIRST + SECOND, 0.1, np.float32),
            "tastes": random(kinship.shape[1], STYLE_RANK, 0.3 * kinship.shape[1] ** 0.5),
            "styling": random(STYLE_RANK, FIRST + SECOND, 0.5),
            "basis": random(self._buckets.shape[1], BASIS, 0.8),
            "quirks": np.zeros((BUCKETS, BASIS), np.float32),
        }
        self._momentum = {name: np.zeros_like(each) for name, each in self._weights.items()}
        self._power = {name: np.zeros_like(each) for name, each in self._weights.items()}
        self._steps = 0

    def resume_from(self, network: Network) -> None:
        """Take up the weights of a network that has a single type."""
        w = self._weights
        w.update({name: network.arrays[name].copy() for name in ("second", "third", "third_bias")})
        w["first"] = network.first * self._spread[:, None]
        w["tastes"][:], w["bias"][:] = 0, network.styles[0]
        w["bias"][:FIRST] += self._mean @ network.first
        w["basis"][:] = np.linalg.lstsq(self._buckets, network.hands, rcond=1e-3)[0]
        w["quirks"] = network.hands - self._buckets @ w["basis"]

    def _tables(self) -> tuple[Floats, Floats]:
        w = self._weights
        hands = self._buckets @ w["basis"] + w["quirks"]
        hands[:, 0] = 1
        return hands, self._kinship @ w["tastes"] @ w["styling"] + w["bias"]

    @property
    def network(self) -> Network:
        """The weights so far, for inputs that have not been standardised."""
        w, (hands, styles) = self._weights, self._tables()
        first = w["first"] / self._spread[:, None]
        styles[:, :FIRST] -= self._mean @ first
        later = (w[name].copy() for name in ("second", "third", "third_bias"))
        return Network(first, *later, hands=hands, styles=styles)  # type: ignore[misc]

    def step(
        self,
        inputs: Floats,
        types: NDArray[np.integer],
        buckets: NDArray[np.integer],
        slope_of_loss: Callable[[Floats], Floats],
        rate: float,
    ) -> None:
        """Learn from one batch. `slope_of_loss` maps the logits to the loss's gradient in them."""
        w, (hands, styles) = self._weights, self._tables()
        scaled, hand, style = (inputs - self._mean) / self._spread, hands[buckets], styles[types]
        first = np.maximum(scaled @ w["first"] + style[:, :FIRST], 0)
        second = np.maximum(first @ w["second"] + style[:, FIRST:], 0)
        plans = (second @ w["third"] + w["third_bias"]).reshape(-1, BASIS, CHOICES)
        d_logits = slope_of_loss((hand[:, None, :] @ plans)[:, 0])

        d_plans = np.einsum("nk,nc->nkc", hand, d_logits).reshape(len(inputs), -1)
        d_second = d_plans @ w["third"].T * (second > 0)
        d_first = d_second @ w["second"].T * (first > 0)
        d_hands = _sum_by(buckets, (plans @ d_logits[:, :, None])[:, :, 0], BUCKETS)
        d_hands[:, 0] = 0  # the constant term
        d_styles = _sum_by(types, np.hstack([d_first, d_second]), len(styles))
        gradients = {
            "first": scaled.T @ d_first,
            "second": first.T @ d_second,
            "third": second.T @ d_plans,
            "third_bias": d_plans.sum(axis=0),
            "bias": d_styles.sum(axis=0),
            "tastes": self._kinship.T @ (d_styles @ w["styling"].T),
            "styling": (self._kinship @ w["tastes"]).T @ d_styles,
            "basis": self._buckets.T @ d_hands,
            "quirks": d_hands,
        }
        self._descend(gradients, rate)

    def _descend(self, gradients: dict[str, Floats], rate: float) -> None:
        self._steps += 1
        unbiased = (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            momentum, power = self._momentum[name], self._power[name]
            # The tiny terms keep unused weights clear of subnormal floats, which are slow.
            momentum += 0.1 * (gradient - momentum) + 1e-20
            power += 0.005 * (gradient * gradient - power) + 1e-20
            self._weights[name] *= 1 - rate * DECAY.get(name, 0)
            self._weights[name] -= rate * unbiased * momentum / (np.sqrt(power) + 1e-4)


def learning_rate(peak: float, done: float) -> float:
    """A short warm-up, then a straight fall to nothing as `done` goes from 0 to 1."""
    return peak * min(0.02 + 50 * done, 1 - done)
