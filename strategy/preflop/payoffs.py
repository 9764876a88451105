"""What each seat makes at each end of the betting, in chips or in money.

Put a player's rivals in order of their bets, the largest first. The pots that the player wins
depend only on how many of them are beaten before one is not. So an ending with n players has n
outcomes for each of them, however many side pots there are.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Doubles
from strategy.preflop.table import Betting, Table


def contenders(betting: Betting) -> list[int]:
    """The live seats, the largest bet first."""
    return sorted(betting.live, key=lambda seat: -betting.bets[seat])


def payoffs(table: Table, bets: Doubles, seats: NDArray[np.intp]) -> Doubles:
    """`[ending, seat, rivals beaten]`, for endings with equally many `contenders`.

    A seat that has folded gets its mean over the possible winners. All are gains since before
    the blinds and antes.
    """
    endings, count = seats.shape
    orders = [[_finish(count, own, beaten) for beaten in range(count)] for own in range(count)]
    finishes = seats[:, np.array(orders)].reshape(-1, count)
    worth = _worth(table, bets.repeat(count * count, axis=0), finishes)
    worth = worth.reshape(endings, count, count, -1)
    gains: Doubles = worth[:, :, -1].mean(axis=1)[:, :, None].repeat(count, axis=2)
    rows = np.arange(endings)[:, None]
    gains[rows, seats] = worth[rows, np.arange(count), :, seats]
    return gains


def _finish(count: int, own: int, beaten: int) -> Sequence[int]:
    """An order of the hands, best first, in which `own` beats just its first `beaten` rivals."""
    rivals = [place for place in range(count) if place != own]
    return [*rivals[beaten : beaten + 1], own, *rivals[:beaten], *rivals[beaten + 1 :]]


def _worth(table: Table, bets: Doubles, finishes: NDArray[np.intp]) -> Doubles:
    """`[showdown, seat]`. Each hand in turn, from the best, takes what it has matched."""
    rows, limits = np.arange(len(bets)), np.array(table.limits)
    stacks, left = limits - bets, bets.copy()
    takers = np.zeros(bets.shape, np.intp)
    for place, winner in enumerate(finishes.T):
        taken = np.minimum(left, left[rows, winner, None])
        stacks[rows, winner] += taken.sum(axis=1) + (0 if place else sum(table.antes))
        takers = np.where((taken > 0) | (not place), winner[:, None], takers)
        left -= taken
    stacks += left
    prizes = table.prizes
    before = prizes.worth(np.array([table.stacks]), table.stacks)
    gains = prizes.worth(stacks, table.stacks) - before
    for victim, bounty in enumerate(prizes.bounties):
        gains[rows, takers[:, victim]] += bounty * (stacks[:, victim] == 0)
    return gains
