"""The built-in rule bots. Each is a family, from which a series draws one member."""

from collections.abc import Callable

import numpy as np

from arena.sparring.bot import SparringBot
from arena.sparring.conditions import CAN_RAISE
from arena.sparring.rules import Play, Rule, Size, bet, call
from learning.clones.sizes import Unit

Style = Callable[[np.random.Generator], SparringBot]


def random(rng: np.random.Generator) -> SparringBot:
    """The tester's own opponent. It never calls, and folds even when checking is free."""
    any_amount = Size(Unit.LEGAL_RANGE, 0, 1)
    return SparringBot("random", [bet(any_amount, CAN_RAISE, chance=2 / 3), Rule(Play.FOLD)])


def fish(rng: np.random.Generator) -> SparringBot:
    """Calls everything."""
    return SparringBot("fish", [call()])


STYLES: dict[str, Style] = {"random": random, "fish": fish}
