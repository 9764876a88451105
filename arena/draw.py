"""Who sits with whom in a tournament."""

from collections.abc import Iterator
from math import ceil

import numpy as np


def draw_tables(
    players: int, seats: int, tables_each: int, rng: np.random.Generator
) -> Iterator[list[int]]:
    """Random tables, until every player has sat at `tables_each` of them.

    Each seat goes to whoever has played least, and among those to whoever has met least of the
    players already seated. So however early the draw stops, nobody is two tables ahead of another.
    """
    played, met = np.zeros(players), np.zeros((players, players), np.int32)
    for _ in range(count_tables(players, seats, tables_each)):
        table: list[int] = []
        for _ in range(seats):
            acquaintance = np.square(met[:, table]).sum(axis=1)
            order = np.lexsort((rng.random(players), acquaintance, played))
            table.append(next(each for each in map(int, order) if each not in table))
        played[table] += 1
        met[np.ix_(table, table)] += 1
        yield table


def count_tables(players: int, seats: int, tables_each: int) -> int:
    return ceil(players * tables_each / seats)
