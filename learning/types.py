"""Sorting players into types by how they play weak, middling and strong hands."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2

from holdem.cards import CLASS_NAMES
from learning.examples import Examples
from strategy.opponents.network import CHOICES, CONTEXTS, Choice, Context
from strategy.strength.holding import bucket_strengths

PREFLOP_BANDS = (0.45, 0.55, 0.61, 0.67)
POSTFLOP_BANDS = (0.42, 0.62, 0.78, 0.9)
BANDS = len(PREFLOP_BANDS) + 1
# A rate seen this few times is halfway between the player's own and everybody's.
SHRINKAGE = 2.0
# The personal corrections soon learn how loose a player is before the flop, where decisions are
# many. The type has to supply the rest.
PREFLOP_WEIGHT = 0.5
ATTEMPTS = 8


def signatures(examples: Examples, players: int) -> NDArray[np.float64]:
    """For each player, the rates of folding, calling and raising by context and strength."""
    strength = bucket_strengths()[examples.bucket]
    band = np.where(
        examples.bucket < len(CLASS_NAMES),
        np.searchsorted(PREFLOP_BANDS, strength),
        np.searchsorted(POSTFLOP_BANDS, strength),
    )
    shape = (players, CONTEXTS, BANDS, CHOICES)
    cells = np.ravel_multi_index((examples.player, examples.context, band, examples.choice), shape)
    counts = np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape).astype(float)

    def rates(tally: NDArray[np.float64]) -> NDArray[np.float64]:
        usual = tally.sum(axis=0) + 0.01
        shrunk = tally + SHRINKAGE * usual / usual.sum(axis=-1, keepdims=True)
        return np.asarray(shrunk / shrunk.sum(axis=-1, keepdims=True))

    kinds = np.add.reduceat(counts, [Choice.FOLD, Choice.CALL, Choice.SMALL], axis=-1)
    weight = np.minimum(kinds.sum(axis=-1).mean(axis=0) / 10, 1) ** 0.5
    weight[: Context.FLOP_UNBET] *= PREFLOP_WEIGHT
    actions = np.sqrt(rates(kinds)) * weight[:, :, None]
    by_street = np.add.reduceat(counts.sum(axis=2), [0, Context.FLOP_UNBET], axis=1)
    sizes = rates(by_street[:, :, Choice.SMALL :])
    return np.hstack([actions.reshape(players, -1), sizes.reshape(players, -1)])


def cluster_players(
    examples: Examples, players: int, types: int, rng: np.random.Generator
) -> NDArray[np.int64]:
    """Each player's type, numbered from 0 with no gaps: the best of several runs of k-means."""
    points = signatures(examples, players)
    types = min(types, len(np.unique(points, axis=0)))
    with warnings.catch_warnings(action="ignore"):  # an empty cluster just means one type fewer
        runs = [kmeans2(points, types, 25, minit="++", seed=rng) for _ in range(ATTEMPTS)]
    _, labels = min(runs, key=lambda run: float(np.square(points - run[0][run[1]]).sum()))
    return np.unique(labels, return_inverse=True)[1].astype(np.int64)
