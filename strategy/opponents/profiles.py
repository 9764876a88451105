"""Fitting a known player's profile: their tally, and the model's layers tuned to their decisions.

The encoder and the hands' vectors stay as they are, so that one pass over a board serves every
read. What is left is three matrices, which numpy fits in a second or two.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from holdem.hand import Hand
from holdem.system.arrays import Floats
from strategy.opponents.embedding import biases_of, embedding_of
from strategy.opponents.examples import Examples, closed
from strategy.opponents.model import OWN_LAYERS, Model, Profile
from strategy.opponents.network import (
    CHOICES,
    Weights,
    hand_vectors,
    hidden_layers,
    logits,
    slopes_through,
    softmax,
)
from strategy.opponents.watching import Watcher, sittings

FEWEST_DECISIONS, GAMES_KEPT = 50, 500
BATCH, PASSES, FEWEST_STEPS = 256, 12, 100
RATE, DECISIONS_FOR_HALF_RATE, FEW_DECISIONS = 0.008, 4000, 1000
"""A few decisions move the layers little, or they would be learnt by heart."""
MOST_OLD_HANDS = 1500
"""However long a profile's past, it weighs no more than this against new hands."""
HANDS_TO_START_OVER, PARTS_TRIED = 500, 5
"""So many new hands can show that a player has changed altogether. Fewer undo only their share."""
WARM_UP_STEPS = 20
SLOPE_MEMORY, SIZE_MEMORY, LEAST_SIZE = 10, 100, 0.03
"""Adam's two averages, in steps, and its epsilon."""


class Seen(NamedTuple):
    """Decisions as they reach the layers that a player may have of their own."""

    inputs: Floats
    embeddings: Floats
    hands: Floats
    closed: Floats
    made: Floats
    """The share of each choice, which for a decision that was seen is 1 or 0."""

    @classmethod
    def of(cls, model: Model, examples: Examples) -> Self:
        summary, inputs = (np.ascontiguousarray(examples[n]) for n in ("summary", "inputs"))
        return cls(
            inputs,
            embedding_of(model.weights, summary),
            hand_vectors(model.weights, examples["rows"]),
            closed(examples["can_raise"]),
            np.eye(CHOICES, dtype=np.float32)[examples["choice"]],
        )

    @property
    def choices(self) -> NDArray[np.intp]:
        return np.asarray(self.made.argmax(axis=1))

    def where(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        return type(self)(*(each[rows] for each in self))

    def probabilities(self, weights: Weights) -> Floats:
        return self._forward(weights)[-1]

    def log_loss(self, weights: Weights) -> float:
        chances = (self.probabilities(weights) * self.made).sum(axis=1)
        return float(-np.log(chances.clip(1e-6)).mean())

    def slopes(self, weights: Weights) -> dict[str, Floats]:
        """Of the summed log-loss, for each of `OWN_LAYERS`."""
        first, second, errors = self._forward(weights)
        errors -= self.made
        slopes = slopes_through(weights, self.inputs, (first, second), self.hands, errors)
        return {name: slopes[name] for name in OWN_LAYERS}

    def _forward(self, weights: Weights) -> tuple[Floats, Floats, Floats]:
        first, second = hidden_layers(weights, self.inputs, biases_of(weights, self.embeddings))
        return first, second, softmax(logits(weights["head"], second, self.hands) + self.closed)


def fit_changes(start: Weights, seen: Seen, effort: float, rng: np.random.Generator) -> Weights:
    """What to add to `OWN_LAYERS`, by Adam."""
    count = len(seen.made)
    steps = max(round(effort * max(PASSES * count / BATCH, FEWEST_STEPS)), 1)
    peak_rate = RATE * count / (count + DECISIONS_FOR_HALF_RATE) * min(count / FEW_DECISIONS, 1)
    weights = {**start, **{name: start[name].copy() for name in OWN_LAYERS}}
    means, squares = ({name: np.zeros_like(start[name]) for name in OWN_LAYERS} for _ in range(2))
    for step in range(steps):
        rate = peak_rate * min((step + 1) / WARM_UP_STEPS, 1) * (1 - step / steps)
        for name, slope in seen.where(rng.integers(count, size=BATCH)).slopes(weights).items():
            means[name] += (slope - means[name]) / SLOPE_MEMORY
            squares[name] += (slope**2 - squares[name]) / min(step + 1, SIZE_MEMORY)
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + LEAST_SIZE)
    return {name: (weights[name] - start[name]).astype(np.float16) for name in OWN_LAYERS}


class Profiler:
    """Watches games in the order played, and then fits whom it is asked for.

    A player who has a profile in `known` goes on from it, and learns no game twice.
    """

    def __init__(
        self,
        model: Model,
        effort: float = 1,
        seed: int = 0,
        known: Mapping[str, Profile] | None = None,
    ) -> None:
        self._model, self._effort, self._rng = model, effort, np.random.default_rng(seed)
        self._known = known or {}
        self._watcher = Watcher()
        self._watcher.tallies |= {name: each.tally.copy() for name, each in self._known.items()}
        self._games = defaultdict(set, {name: {*each.games} for name, each in self._known.items()})
        self._seen: defaultdict[str, deque[Seen]] = defaultdict(lambda: deque(maxlen=GAMES_KEPT))

    def watch(self, hands: Sequence[Hand], hero: str = "", game: int | None = None) -> bool:
        """Take in one game, whose number is `game`, and say whether it was new to any profile.

        The `hero` is the bot's own seat, and gets no profile.
        """
        players = {seat.name for hand in hands for seat in hand.seats}
        learners = {name for name in players - {hero} if game not in self._games[name]}
        if not learners:
            return False
        self._watcher.ignored = players - learners
        for names, sitting in sittings(hands):
            examples = self._watcher.watch(sitting, hero)
            seen = Seen.of(self._model, examples)
            for place, name in enumerate(names):
                if name in learners:
                    self._seen[name].append(seen.where(examples["seat"] == place))
        if game is not None:
            for name in learners:
                self._games[name].add(game)
        return True

    @property
    def names(self) -> list[str]:
        """Those who were seen enough, or at all if they were known. The most seen come first."""
        counts = {name: sum(len(each.made) for each in seen) for name, seen in self._seen.items()}
        enough = (
            name
            for name, count in counts.items()
            if count >= (1 if name in self._known else FEWEST_DECISIONS)
        )
        return sorted(enough, key=lambda name: -counts[name])

    def profile(self, name: str) -> Profile:
        seen = Seen(*map(np.concatenate, zip(*self._seen[name], strict=True)))
        tally, games = self._watcher.tallies[name], frozenset(self._games[name])
        if (earlier := self._known.get(name)) is None:
            changes = fit_changes(self._model.weights, seen, self._effort, self._rng)
            return Profile(tally, changes, games)
        hands = earlier.tally.hands, tally.hands - earlier.tally.hands
        return Profile(tally, self._updated(earlier.changes, seen, *hands), games)

    def _updated(self, changes: Weights, seen: Seen, old_hands: int, new_hands: int) -> Weights:
        """Keep as much of the changes as the new play bears out, and then move toward that play."""
        base = self._model.weights

        def keeping(part: float) -> Weights:
            return {**base, **{name: base[name] + part * changes[name] for name in OWN_LAYERS}}

        least = max(1 - new_hands / HANDS_TO_START_OVER, 0)
        parts = np.linspace(least, 1, PARTS_TRIED).tolist()
        kept = min(parts, key=lambda part: seen.log_loss(keeping(part)))
        further = fit_changes(keeping(kept), seen, self._effort, self._rng)
        share = new_hands / (new_hands + kept**2 * min(old_hands, MOST_OLD_HANDS))
        return {name: kept * changes[name] + share * further[name] for name in OWN_LAYERS}
