"""Honing the rollout policy for the players whom a model has profiled.

The shipped policy judges what a flop is worth from an opponent's traits. Practice against the
profiles themselves teaches it better. It is the same work however many there are.
"""

from collections.abc import Callable

import numpy as np

from holdem.betting import MAX_SEATS
from learning.networks.policy import train_policy
from learning.practice import Table
from strategy.opponents.model import Model
from strategy.opponents.read import Read
from strategy.search.policy import shipped_policy

USUAL_ROUNDS, MOST_ROUNDS = 150, 600
TABLES = 2000
STRANGER_SHARE = 0.05
"""Of the seats. The policy also plays the hands that have a stranger among the profiled."""


def honing_rounds(effort: float) -> int:
    return min(max(round(effort * USUAL_ROUNDS), 1), MOST_ROUNDS)


def hone(
    model: Model,
    effort: float = 1,
    seed: int = 0,
    advance: Callable[[int], None] = lambda rounds: None,
) -> Model:
    """The model with a policy for all its profiles. It starts from the shipped policy every time,
    so nothing is left of players who have since changed."""
    if not model.profiles:
        return model
    rng = np.random.default_rng(seed)
    policy = train_policy(
        _tables(model, rng), honing_rounds(effort), rng, shipped_policy(), advance
    )
    return model.with_honed(policy.network.weights)


def _tables(model: Model, rng: np.random.Generator) -> list[Table]:
    """Those who were seen more are seated more, as they are likelier to be met again."""
    profiles = list(model.profiles.values())
    known = [Read(model, each) for each in profiles]
    strangers = [Read(model, each) for each in (None, *model.finalists.values())]
    shares = np.sqrt([each.tally.hands + 1 for each in profiles])
    shares *= (1 - STRANGER_SHARE) / shares.sum()
    chances = np.r_[shares, np.full(len(strangers), STRANGER_SHARE / len(strangers))]
    reads, tables = known + strangers, rng.choice(len(chances), (TABLES, MAX_SEATS), p=chances)
    return [[reads[each] for each in table] for table in tables.tolist()]
