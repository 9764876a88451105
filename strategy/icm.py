"""Prize money: the Independent Chip Model (Malmuth and Harville), and bounties.

A player comes first in proportion to their chips, and each later place is drawn in the same way
from those who are left.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.errors import UsageError
from holdem.system.arrays import Doubles


def icm(stacks: ArrayLike, payouts: Sequence[float]) -> Doubles:
    """Each stack's worth in prize money. The last axis runs over the players, who all have chips.

    >>> icm([5000, 3000, 2000], [50, 30, 20]).round(2).tolist()
    [38.39, 32.75, 28.86]
    """
    chips = np.asarray(stacks, np.float64)
    players = chips.shape[-1]
    worth, chances = np.zeros_like(chips), np.ones((*chips.shape[:-1], 1))
    for place, prize in enumerate(payouts[:players]):
        left, before, last = _placed(players, place)
        if place:
            chances = (chances[..., before] * chips[..., last]).sum(axis=-1)
        chances /= chips @ left.T
        worth += prize * chips * (chances @ left)
    return worth


@cache
def _placed(players: int, count: int) -> tuple[Doubles, NDArray[np.intp], NDArray[np.intp]]:
    """For each set of `count` players who have been placed: who is left, and for each member,
    the set without them and the member."""
    sets = list(combinations(range(players), count))
    smaller = {
        each: row for row, each in enumerate(combinations(range(players), max(count - 1, 0)))
    }
    left = [[player not in each for player in range(players)] for each in sets]
    before = [[smaller[each[:n] + each[n + 1 :]] for n in range(count)] for each in sets]
    return np.array(left, np.float64), np.array(before, np.intp), np.array(sets, np.intp)


@dataclass(frozen=True)
class Prizes:
    """What a table plays for. With neither payouts nor bounties, it is chips."""

    payouts: tuple[float, ...] = ()
    """First place first, in any unit. The table holds everybody who is left."""
    bounties: tuple[float, ...] = ()
    """What knocking out each seat is worth, in big blinds."""

    def __post_init__(self) -> None:
        for name, amounts in (("payout", self.payouts), ("bounty", self.bounties)):
            if odd := [amount for amount in amounts if not 0 <= amount < math.inf]:
                raise UsageError(f"a {name} is 0 or more, not {odd[0]:g}")
        if any(lower > higher for higher, lower in pairwise(self.payouts)):
            raise UsageError("payouts run from first place down, like 50,30,20")
        if self.payouts and not self.payouts[0]:
            raise UsageError("first place must pay something")

    @property
    def counts_money(self) -> bool:
        return bool(self.payouts) or any(self.bounties)

    def at_stake(self, players: int) -> tuple[float, ...]:
        """The payouts less what everybody is sure of already, without the zeros.

        >>> Prizes((50, 30, 20)).at_stake(3)
        (30, 10)
        """
        sure = self.payouts[players - 1] if len(self.payouts) >= players else 0
        return tuple(prize - sure for prize in self.payouts[:players] if prize > sure)
