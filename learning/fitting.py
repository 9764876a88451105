"""Fitting the action model to real players and a broad population of rule bots."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from learning.decisions import Decisions
from learning.descent import Descent, learning_rate
from learning.examples import Examples
from learning.types import cluster_players
from strategy.opponents.model import ANYONE, Model
from strategy.opponents.network import Context, Floats
from strategy.opponents.reading import guesses_of
from strategy.opponents.traits import measure_traits

TYPES = 56
BATCH = 1024
PEAK_RATE = 0.008
FEWEST_DECISIONS_FOR_A_PROFILE = 200
# A stranger may be like a known player, but every type in the prior costs time at the table.
MOST_PROFILES_IN_PRIOR = 15
PRIOR_OF_ANYONE, PRIOR_OF_PROFILES = 0.04, 0.25
ANYONE_SHARE = 0.08
MOST_REAL_SHARE, MOST_PASSES_OVER_REAL = 0.3, 100
# Most decisions are easy folds before the flop, so fewer of those are drawn.
UNRAISED_WEIGHT = 0.4


def fit_model(
    real: Decisions,
    population: Decisions,
    steps: int,
    seed: int = 0,
    advance: Callable[[int], None] = lambda steps: None,
) -> Model:
    """Types come from both sets of players; each real one also gets a profile by name."""
    rng = np.random.default_rng(seed)
    known, players = len(real.names), len(real.names) + len(population.names)
    examples = Examples.of(real) + Examples.of(
        replace(population, player=population.player + known)
    )
    cluster = 1 + cluster_players(examples, players, TYPES, rng)
    clusters = int(cluster.max()) + 1

    decided = np.bincount(real.player, minlength=known)
    busiest = np.argsort(-decided, kind="stable")
    profiled = busiest[decided[busiest] >= FEWEST_DECISIONS_FOR_A_PROFILE]
    profiles = clusters + np.arange(len(profiled))
    type_of = cluster.copy()
    type_of[profiled] = profiles
    kinship = np.eye(clusters + len(profiled), dtype=np.float32)
    kinship[profiles, cluster[profiled]] = 1

    descent = Descent(examples.inputs[:: 1 + len(examples) // 50_000], kinship, rng)
    cumulative = np.cumsum(_row_odds(examples, len(real), steps))
    for step in range(steps):
        batch = examples[np.searchsorted(cumulative, np.sort(rng.random(BATCH)) * cumulative[-1])]
        types = np.where(rng.random(BATCH) < ANYONE_SHARE, ANYONE, type_of[batch.player])
        rate = learning_rate(PEAK_RATE, step / steps)
        descent.step(batch.inputs, types, batch.bucket, _cross_entropy_slope(batch), rate)
        advance(1)

    network = descent.network
    prior = _prior(np.bincount(cluster), len(profiled))
    names = ("",) * clusters + tuple(real.names[player] for player in profiled)
    return Model(network, prior, measure_traits(network, guesses_of(np.arange(len(names)))), names)


def _row_odds(examples: Examples, real_rows: int, steps: int) -> NDArray[np.float64]:
    odds = np.where(examples.context == Context.UNRAISED, UNRAISED_WEIGHT, 1)
    real_share = min(MOST_REAL_SHARE, MOST_PASSES_OVER_REAL * real_rows / (steps * BATCH))
    odds[:real_rows] *= real_share / odds[:real_rows].sum()
    odds[real_rows:] *= (1 - real_share) / odds[real_rows:].sum()
    return odds


def _cross_entropy_slope(batch: Examples) -> Callable[[Floats], Floats]:
    def slope(logits: Floats) -> Floats:
        odds = batch.odds(logits)
        odds[np.arange(len(batch)), batch.choice] -= 1
        return odds

    return slope


def _prior(members: NDArray[np.intp], profiles: int) -> Floats:
    """Clusters count by the root of their size, since the population's own mix is a guess."""
    clusters = np.sqrt(members)
    clusters *= (1 - PRIOR_OF_ANYONE - PRIOR_OF_PROFILES) / clusters.sum()
    clusters[ANYONE] = PRIOR_OF_ANYONE
    in_prior = np.arange(profiles) < MOST_PROFILES_IN_PRIOR
    prior = np.concatenate([clusters, in_prior * PRIOR_OF_PROFILES / max(in_prior.sum(), 9)])
    return np.asarray(prior / prior.sum(), np.float32)
