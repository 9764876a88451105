"""Tables for the rollout policy to practise at: reads from every stage of played series."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from arena.table.fast import Player
from arena.training.population import HERO, Population, play_series
from learning.practice import Table
from strategy.opponents.model import Model
from strategy.opponents.read import Read
from strategy.opponents.tally import count_hand
from strategy.opponents.watching import histories

TABLES_A_HAND = 1 / 25


def practice_tables(
    model: Model,
    population: Population,
    hero: Callable[[np.random.Generator], Player],
    count: int,
    rng: np.random.Generator,
) -> list[Table]:
    tables: list[Table] = []
    while len(tables) < count:
        reads: defaultdict[str, Read] = defaultdict(lambda: Read(model))
        for game in play_series(population, hero(rng), rng):
            seated = {at: reads[name] for at, name in enumerate(game.names) if name != HERO}
            for history in histories(game.hands, HERO):
                left = [read for at, read in seated.items() if history.hand.seats[at].stack]
                if left and rng.random() < TABLES_A_HAND:
                    tables.append([read.copy() for read in left])
                count_hand({at: read.tally for at, read in seated.items()}, history)
    return tables
