"""Tables for the rollout policy to practise at: the bot's reads, all through played series."""

from collections.abc import Callable, Sequence

import numpy as np

from arena.table.fast import Player
from arena.training.population import HERO, Population, play_series
from learning.practice import Table
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.rivals import Rivals

TABLES_A_HAND = 1 / 15


def practice_tables(
    model: Model,
    populations: Sequence[Population],
    hero: Callable[[np.random.Generator], Player],
    count: int,
    rng: np.random.Generator,
) -> list[Table]:
    tables: list[Table] = []
    while len(tables) < count:
        rivals = Rivals(model, Config())
        population = populations[int(rng.integers(len(populations)))]
        for game in play_series(population, hero(rng), rng):
            rivals.start_game(game.names, game.names.index(HERO))
            for hand in game.hands:
                left = [read for seat, read in rivals.reads.items() if hand.seats[seat].stack]
                if left and rng.random() < TABLES_A_HAND:
                    tables.append([read.copy() for read in left])
                rivals.observe(hand)
    return tables
