"""The built-in rule bots. Each is a family, from which a series draws one member."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arena.sparring.bot import SparringBot
from arena.sparring.conditions import CAN_RAISE, PREFLOP
from arena.sparring.dials import Dials
from arena.sparring.entrants import ENTRANTS
from arena.sparring.generic import generic
from arena.sparring.rules import Play, RaiseSize, Rule, bet, call, fold, only
from learning.clones.units import Unit

Style = Callable[[np.random.Generator], SparringBot]

TRAINING_BREADTH = 1.6


@dataclass(frozen=True)
class Family:
    """The style of a function that reads dials."""

    build: Callable[[Dials], SparringBot]

    def __call__(self, rng: np.random.Generator) -> SparringBot:
        return self.build(Dials(rng))


def random(rng: np.random.Generator) -> SparringBot:
    """The tester's own opponent. It never calls, and folds even when checking is free."""
    any_amount = RaiseSize(Unit.LEGAL_RANGE, 0, 1)
    return SparringBot("random", [bet(any_amount, CAN_RAISE, chance=2 / 3), Rule(Play.FOLD)])


def fish(rng: np.random.Generator) -> SparringBot:
    """Calls everything."""
    return SparringBot("fish", [call()])


OPEN_STYLES: dict[str, Style] = {name: Family(build) for name, build in ENTRANTS.items()}
STYLES: dict[str, Style] = {"random": random, "fish": fish, **OPEN_STYLES}


def hybrid(before: SparringBot, after: SparringBot) -> SparringBot:
    """One bot's play before the flop, and another's after it."""
    rules = [*only(PREFLOP, before.rules), fold(PREFLOP), *after.rules]
    return SparringBot("hybrid", rules, after.trials, before.chart)


def draw_training_bot(rng: np.random.Generator) -> SparringBot:
    """A bot from the broad population that opponent models are fitted on.

    Its name is its kind: an open style, `hybrid`, `generic`, `random` or `fish`.
    """
    wide = Dials(rng, TRAINING_BREADTH)
    kind = rng.choice(
        ["generic", "open", "hybrid", "random", "fish"], p=[0.5, 0.3, 0.16, 0.02, 0.02]
    )
    if kind == "generic":
        return generic(Dials(rng))
    if kind == "open":
        return wide.pick(*ENTRANTS.values())(wide)
    if kind == "hybrid":
        playing = [build for name, build in ENTRANTS.items() if name != "failed"]
        return hybrid(wide.pick(*playing)(wide), wide.pick(*playing)(wide))
    return STYLES[kind](rng)
