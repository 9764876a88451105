"""Who one opponent is: a posterior over guesses, each a type with personal corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from strategy.config import Config
from strategy.opponents.model import TRAITS, Model
from strategy.opponents.network import BET_SIZES, CHOICES, CONTEXTS, LANES, Context, Floats
from strategy.opponents.reading import Forecast, Guesses, Story, guesses_of
from strategy.opponents.traits import RATES, mean_traits, measure_rates

NEGLIGIBLE = 1e-4
# An offset moves the odds for a whole range less than those for one hand, so that each
# decision says less about it.
INFORMATION = 0.4
PROFILE_TRUST = 0.8
# A profile was fitted on one player and a cluster on many, so a profile has less room to lean.
PROFILE_ROOM = 0.1
LEANING_GUESSES = 16
"""Only the likeliest lean, since finding a slope takes longer than weighing a guess."""
GUESSES_MEASURED, BOARDS_MEASURED = 2, 2
# So few guesses stand for a whole belief only once it has narrowed.
DECISIONS_TO_HALF_TRUST = 15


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
_REACH = [slice(rows[0], rows[-1] + 1) for rows in map(np.flatnonzero, _SPILL)]
_SEEN = _SPILL[:, :, 0] ** 2
_MARKS = np.arange(LANES) / LANES


@dataclass
class Belief:
    guesses: Guesses
    weights: NDArray[np.float64]
    """The probability of each guess."""
    room: Floats
    """The covariance of each leaning along the model's axes, as a share of `Config.leaning`."""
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
        rooms = np.array([PROFILE_ROOM if each else 1 for each in model.names], np.float32)
        room = rooms[types, None, None] * np.eye(len(model.axes), dtype=np.float32)
        return cls(guesses_of(types), weights[types] / weights.sum(), room, evidence, seen, origins)

    @classmethod
    def mixture(cls, parts: Sequence[Self], shares: Sequence[float]) -> Self:
        weighted = [part.weights * share for part, share in zip(parts, shares, strict=True)]
        return cls(
            np.concatenate([part.guesses for part in parts]),
            np.concatenate(weighted) / sum(shares),
            np.concatenate([part.room for part in parts]),
            np.concatenate([part.evidence for part in parts]),
            np.concatenate([part.seen for part in parts]),
            np.repeat(np.arange(len(parts)), [len(each) for each in weighted]),
        )

    def likeliest(self, count: int) -> Self:
        keep = np.argsort(-self.weights, kind="stable")[:count]
        rest = self.room[keep], self.evidence[keep], self.seen[keep], self.origins[keep]
        return type(self)(self.guesses[keep], self.weights[keep] / self.weights[keep].sum(), *rest)

    def after(self, story: Story, seat: int, model: Model, config: Config) -> Self:
        """The belief once a finished hand is taken in. This one is used up."""
        weighed = story.weigh(model.network, seat, self.guesses, LEANING_GUESSES)
        self.weights *= (weighed.likelihoods.astype(np.float64) + 1e-35) ** config.evidence_weight
        self.weights /= self.weights.sum()
        self._lean(weighed.slopes, model.axes, config.leaning)
        for forecast in weighed.forecasts:
            self._correct(forecast, config)
        return self._ranked()

    def _ranked(self) -> Self:
        """With the likeliest guesses roughly first, and the negligible ones dropped by eights."""
        if len(self.weights) <= LANES:
            return self
        alive = -(-int(np.count_nonzero(self.weights > NEGLIGIBLE)) // LANES) * LANES
        first, rest = self.weights[:LEANING_GUESSES], self.weights[LEANING_GUESSES:]
        overtaken = rest.max(initial=0) > max(2 * first.min(), 0.01)
        return self.likeliest(alive) if overtaken or alive < len(self.weights) else self

    def _lean(self, slopes: Floats, axes: Floats, variance: float) -> None:
        """A Kalman step up the log-likelihood, whose slope also says how much was learned."""
        room, along = self.room[: len(slopes)], (slopes @ axes.T)[:, :, None]
        pull = room @ along
        step = pull * (variance / (1 + variance * (along * pull).sum(axis=1, keepdims=True)))
        room -= step * pull.transpose(0, 2, 1)
        self.guesses["leaning"][: len(slopes)] += step[:, :, 0] @ axes

    def _correct(self, forecast: Forecast, config: Config) -> None:
        """A Kalman step toward the choice made, which forgets slowly so that it never sets."""
        context, choice, odds = forecast
        evidence = self.evidence[:, context]
        evidence *= 1 - 1 / config.memory
        evidence += INFORMATION * odds * (1 - odds)
        surprise = -odds
        surprise[:, choice] += 1
        step = surprise * config.correction / (1 + config.correction * evidence)
        reach = _REACH[context]
        self.guesses["offsets"][:, reach] += _SPILL[context, reach] * step[:, None]
        self.seen += _SEEN[context]

    def sample(self, shift: float = 0.5) -> Guesses:
        """Eight equally likely guesses, evenly spaced through the posterior from `shift`."""
        picks = self.weights[:-1].cumsum().searchsorted(_MARKS + shift / LANES)
        return self.guesses.take(picks)


def trait_shifts(beliefs: Sequence[Belief], model: Model) -> Floats:
    """For each belief, the logits that `mean_traits` misses by, mostly for want of the leanings."""
    likely = [belief.likeliest(GUESSES_MEASURED) for belief in beliefs]
    guesses = np.concatenate([each.guesses for each in likely])
    rates = iter(measure_rates(model.network, guesses, BOARDS_MEASURED))
    shifts = np.zeros((len(beliefs), TRAITS), np.float32)
    for shift, belief, each in zip(shifts, beliefs, likely, strict=True):
        measured = each.weights @ [next(rates) for _ in each.guesses]
        estimated = mean_traits(model.traits, belief.sample())[RATES]
        both = np.clip([measured, estimated], 0.01, 0.99)
        logits, seen = np.log(both / (1 - both)), each.weights @ each.seen[:, Context.UNRAISED]
        shift[RATES] = (logits[0] - logits[1]) * seen / (seen + DECISIONS_TO_HALF_TRUST)
    return shifts
