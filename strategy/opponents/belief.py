"""Who one opponent is: a posterior over guesses, each a type with a personal correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.network import BET_SIZES, CHOICES, CONTEXTS, LANES, Context, Floats
from strategy.opponents.reading import Forecast, Guesses, Story, guesses_of

NEGLIGIBLE = 1e-4
# An offset moves the odds for a whole range less than those for one hand, so that each
# decision says less about it.
INFORMATION = 0.4
PROFILE_TRUST = 0.8


def _spill() -> Floats:
    """How much a surprise in one context corrects another: less for each step of size or street."""

    def fading(count: int, rate: float) -> NDArray[np.float64]:
        return np.asarray(rate ** np.abs(np.arange(count)[:, None] - np.arange(count)), float)

    groups = {
        (Context.UNRAISED, *range(Context.SMALL_RAISE, Context.LIMP_RAISED)): fading(4, 0.5),
        (Context.LIMP_RAISED, Context.RERAISED): fading(2, 0.5),
        (*range(Context.FLOP_UNBET, Context.SMALL_BET),): fading(3, 0.4),
        (*range(Context.SMALL_BET, CONTEXTS),): np.kron(fading(3, 0.55), fading(BET_SIZES, 0.6)),
    }
    spill = np.eye(CONTEXTS, dtype=np.float32)
    spill[Context.SMALL_BET :, Context.RAISED] = 0.15
    for group, block in groups.items():
        spill[np.ix_(group, group)] = block
    return spill[:, :, None]


_SPILL = _spill()
_MARKS = np.arange(LANES) / LANES


@dataclass
class Belief:
    guesses: Guesses
    weights: NDArray[np.float64]
    """The probability of each guess."""
    evidence: Floats
    """How firmly each offset is known, as `[guess, context, choice]`."""
    seen: Floats
    """The decisions behind each guess, as `[guess, context]`."""
    origins: NDArray[np.int64]
    """Which part of the last `mixture` each guess came from."""

    @classmethod
    def about(cls, name: str, model: Model) -> Self:
        """The belief before any play: mostly the name's own profile, if the model has one."""
        weights = model.prior.astype(np.float64)
        if (profile := model.profile_of(name)) is not None:
            weights *= 1 - PROFILE_TRUST
            weights[profile] += PROFILE_TRUST
        types = np.flatnonzero(weights)
        evidence = np.zeros((len(types), CONTEXTS, CHOICES), np.float32)
        seen, origins = evidence[:, :, 0].copy(), np.zeros(len(types), np.int64)
        return cls(guesses_of(types), weights[types] / weights.sum(), evidence, seen, origins)

    @classmethod
    def mixture(cls, parts: Sequence[Self], shares: Sequence[float]) -> Self:
        weighted = [part.weights * share for part, share in zip(parts, shares, strict=True)]
        return cls(
            np.concatenate([part.guesses for part in parts]),
            np.concatenate(weighted) / sum(shares),
            np.concatenate([part.evidence for part in parts]),
            np.concatenate([part.seen for part in parts]),
            np.repeat(np.arange(len(parts)), [len(each) for each in weighted]),
        )

    def likeliest(self, count: int) -> Self:
        keep = np.argsort(-self.weights, kind="stable")[:count]
        rest = self.evidence[keep], self.seen[keep], self.origins[keep]
        return type(self)(self.guesses[keep], self.weights[keep] / self.weights[keep].sum(), *rest)

    def after(self, story: Story, seat: int, model: Model, config: Config) -> Self:
        """The belief once a finished hand is taken in. This one is used up."""
        likelihoods, forecasts = story.weigh(model.network, seat, self.guesses)
        self.weights *= (likelihoods.astype(np.float64) + 1e-35) ** config.evidence_weight
        self.weights /= self.weights.sum()
        for forecast in forecasts:
            self._correct(forecast, config)
        alive = int(np.count_nonzero(self.weights > NEGLIGIBLE))
        return self.likeliest(alive) if alive + LANES <= len(self.weights) else self

    def _correct(self, forecast: Forecast, config: Config) -> None:
        """A Kalman step toward the choice made, which forgets slowly so that it never sets."""
        context, choice, odds = forecast
        evidence = self.evidence[:, context]
        evidence *= 1 - 1 / config.memory
        evidence += INFORMATION * odds * (1 - odds)
        surprise = -odds
        surprise[:, choice] += 1
        step = surprise * config.correction / (1 + config.correction * evidence)
        self.guesses["offsets"] += _SPILL[context] * step[:, None]
        self.seen += _SPILL[context, :, 0] ** 2

    def sample(self, shift: float = 0.5) -> Guesses:
        """Eight equally likely guesses, evenly spaced through the posterior from `shift`."""
        picks = self.weights[:-1].cumsum().searchsorted(_MARKS + shift / LANES)
        return self.guesses.take(picks)
