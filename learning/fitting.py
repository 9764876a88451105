"""Fitting profiles of the players in some replays."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime

import numpy as np

from holdem.errors import FeltedError
from learning import OWN_NAME
from learning.decisions import open_hands
from replays.game import Game
from strategy.opponents.model import OWN_LAYERS, Model, Profile
from strategy.opponents.profiles import Profiler
from strategy.opponents.tally import ActionTally

MOST_PROFILES = 1000
"""More would not fit in a model file."""


def fit_profiles(
    model: Model,
    games: Iterable[Game],
    effort: float = 1,
    seed: int = 0,
    advance: Callable[[int], None] = lambda games: None,
    *,
    me: str = OWN_NAME,
    forget: bool = False,
) -> dict[str, Profile]:
    """The profiles that these games make or change, the most seen first.

    Each goes on from the model's own of that name, unless told to `forget`. The seat called `me`
    gets none, and how a player treats it is what the bot will expect for itself.
    """
    profiler, watched = Profiler(model, effort, seed, {} if forget else model.profiles), 0
    for game in _in_order_played(list(games)):
        if hands := list(open_hands(game.hands)):
            profiler.watch(hands, me, _number(game))
            watched += 1
        advance(1)
    if not watched:
        raise FeltedError("these games hold no no-limit hold'em decision with known hole cards")
    newcomers = [name for name in profiler.names if name not in model.profiles]
    crowded_out = set(newcomers[max(MOST_PROFILES - len(model.profiles), 0) :])
    return {name: profiler.profile(name) for name in profiler.names if name not in crowded_out}


def _in_order_played(games: Sequence[Game]) -> Sequence[Game]:
    """Unless every game is dated, that is taken to be the order given."""
    if all(game.started for game in games):
        return sorted(games, key=lambda game: game.started or datetime.min)
    return games


def _number(game: Game) -> int:
    """The same for every copy of a game. Model files keep this, so it must not change."""
    return int.from_bytes(hashlib.blake2b(game.key.encode(), digest_size=8).digest())


def already_learned(model: Model, games: Iterable[Game]) -> int:
    """How many of the games some profile was fitted on, as far as the model lists them."""
    learned = {game for profile in model.profiles.values() for game in profile.games}
    return sum(_number(game) in learned for game in games)


def share_weights(first: Model, second: Model) -> bool:
    """Profiles are changes to a model's weights, and mean nothing beside any others."""
    return all(np.array_equal(each, second.weights[name]) for name, each in first.weights.items())


def pooled(first: Mapping[str, Profile], second: Mapping[str, Profile]) -> dict[str, Profile]:
    """All that two models with the same weights know of their players."""
    both = {name: _pooled(first[name], second[name]) for name in first if name in second}
    return {**first, **second, **both}


def _pooled(first: Profile, second: Profile) -> Profile:
    """The one that has gone on from the other, or else their mean, weighed by their hands."""
    lesser, greater = sorted((first, second), key=lambda each: each.tally.hands)
    if lesser.games <= greater.games:
        return greater
    share = lesser.tally.hands / (lesser.tally.hands + greater.tally.hands)
    changes = {
        layer: share * lesser.changes[layer] + (1 - share) * greater.changes[layer]
        for layer in OWN_LAYERS
    }
    tally = ActionTally(lesser.tally.counts + greater.tally.counts)
    return Profile(tally, changes, lesser.games | greater.games)
