"""Fitting profiles of the players in some replays."""

from collections.abc import Callable, Iterable

from holdem.errors import FeltedError
from learning.decisions import open_hands
from replays.game import Game
from strategy.opponents.model import Model, Profile
from strategy.opponents.profiles import Profiler

MOST_PROFILES = 1000
"""More would not fit in a model file."""
OWN_NAME = "felted"


def fit_profiles(
    model: Model,
    games: Iterable[Game],
    effort: float = 1,
    seed: int = 0,
    advance: Callable[[int], None] = lambda games: None,
) -> dict[str, Profile]:
    """Of everybody who was seen enough, the most seen first.

    How a player treats the seat called `OWN_NAME` is what the bot will expect for itself.
    """
    profiler, watched = Profiler(model, effort, seed), 0
    for game in games:
        if hands := list(open_hands(game.hands)):
            profiler.watch(hands, OWN_NAME)
            watched += 1
        advance(1)
    if not watched:
        raise FeltedError("these games hold no no-limit hold'em decision with known hole cards")
    return {name: profiler.profile(name) for name in profiler.names[:MOST_PROFILES]}
