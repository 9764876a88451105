"""From replays to a model: play the population of rule bots, then fit on both."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext

from arena.training.population import play_population, population_games
from holdem.hand import Hand
from learning.decisions import Decisions, open_hands
from learning.fitting import fit_model
from strategy.opponents.model import Model

BOTS, STEPS = 700, 16_000

Stage = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a stage's name and length, yields the function to tell of each step."""


def _silent(name: str, steps: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda steps: None)


def train_model(
    hands: Iterable[Hand], effort: float = 1, seed: int = 0, stage: Stage = _silent
) -> Model:
    """`effort` scales the population and the fitting. At 1 they take a minute or two."""
    real = Decisions.of(open_hands(hands))
    bots, steps = max(int(BOTS * effort**0.5), 1), max(int(STEPS * effort), 1)
    with stage("Playing the rule bots", population_games(bots)) as advance:
        population = play_population(bots, seed, advance)
    with stage("Fitting", steps) as advance:
        return fit_model(real, population, steps, seed, advance)
