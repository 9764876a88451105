"""Endless streams of decisions for the action model to learn from, a game at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from arena.table.fast import Player
from arena.training.population import HERO, SERIES_LENGTHS, Population, play_series
from learning import OWN_NAME
from replays.game import Game
from strategy.opponents.examples import Examples
from strategy.opponents.watching import Watcher

NO_HERO_SHARE = 0.1
"""Replays are watched from no seat, so the model must do without a hero too."""


def played_examples(
    population: Population, hero: Callable[[np.random.Generator], Player], rng: np.random.Generator
) -> Iterator[Examples]:
    while True:
        watcher, seen_by = Watcher(ignored={HERO}), HERO * (rng.random() > NO_HERO_SHARE)
        for game in play_series(population, hero(rng), rng):
            yield watcher.watch(game.hands, seen_by)


def replayed_examples(
    games: Sequence[Game], left_out: Collection[str], rng: np.random.Generator
) -> Iterator[Examples]:
    """Real games, drawn from one series at a time in any order, and seen from any seat."""
    by_series = defaultdict(list)
    for game in games:
        by_series[game.series].append(game)
    every_series = list(by_series.values())
    while True:
        series = every_series[rng.integers(len(every_series))]
        names = [entrant.name for entrant in series[0].entrants]
        hero = OWN_NAME if OWN_NAME in names else names[rng.integers(len(names))]
        watcher, seen_by = Watcher(left_out), hero * (rng.random() > NO_HERO_SHARE)
        for place in rng.permutation(len(series))[: rng.choice(SERIES_LENGTHS)]:
            yield watcher.watch(series[place].hands, seen_by)
