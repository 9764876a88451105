"""A built-in sparring bot, as it plays inside a submission."""

import random
from collections.abc import Callable

import numpy as np

from arena.sparring.styles import STYLES
from bot.player import FeltedPlayer


def sparring_player(name: str) -> Callable[[], FeltedPlayer]:
    """What stands for its class. The host seeds `random` when the run is to be repeatable."""

    def make() -> FeltedPlayer:
        if (style := STYLES.get(name)) is None:
            from arena.fields import load_field  # which needs msgspec

            style = load_field("final").players[name]
        seed = random.getrandbits(63)
        return FeltedPlayer(style(np.random.default_rng(seed)).strategy(seed))

    return make
