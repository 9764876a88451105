"""What each seat makes at each end of the betting, in chips or in money.

Put a player's rivals in order of their bets, the largest first. The pots that the player wins
depend only on how many of them are beaten before one is not. So an ending with n players has n
outcomes for each of them, however many side pots there are.
"""

import ctypes
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Doubles
from holdem.system.native import DOUBLE, INT, POINTER, Kernel
from strategy.betting_round.table import MOST_SEATS, RoundBetting, Table
from strategy.icm import icm

_pay_out = Kernel("pay_out_many", None, POINTER, INT, POINTER, POINTER, POINTER)


class PayTable(ctypes.Structure):
    """The `PayTable` of payoffs.h."""

    _fields_ = (
        *(("seats", INT), ("places", INT), ("antes", DOUBLE)),
        *((name, DOUBLE * MOST_SEATS) for name in ("stacks", "limits", "prizes", "bounties")),
        ("worth_before", DOUBLE * MOST_SEATS),
    )

    @staticmethod
    @lru_cache(maxsize=64)
    def at(table: Table) -> "PayTable":
        """The unit of money is what is at stake for each big blind in play. So with one prize, or
        two players, a stack is worth its chips."""
        stacks, at_stake = table.stacks, table.prizes.at_stake(len(table.stacks))
        prizes = [prize * sum(stacks) / sum(at_stake) for prize in at_stake] if at_stake[1:] else []
        worth = tuple(icm(stacks, prizes).tolist()) if prizes else stacks
        by_seat = stacks, table.limits, (*prizes,), table.prizes.bounties, worth
        return PayTable(len(stacks), len(prizes), sum(table.antes), *by_seat)


def contenders(betting: RoundBetting) -> list[int]:
    """The live seats, the largest bet first."""
    return sorted(betting.live, key=lambda seat: -betting.bets[seat])


def payoffs(table: Table, bets: Doubles, seats: NDArray[np.intp]) -> Doubles:
    """`[ending, seat, rivals beaten]`, for endings with equally many `contenders`.

    For a seat that has folded, the last axis is the contender who wins. All are gains since before
    the blinds and antes.
    """
    endings, count = seats.shape
    orders, chances = _finishes(count, bool(table.prizes.payouts))
    finishes = seats[:, orders].reshape(-1, count)
    worth = gains_at_showdowns(table, bets.repeat(len(orders), axis=0), finishes)
    worth = (chances @ worth.reshape(endings, len(orders), -1)).reshape(endings, count, count, -1)
    gains: Doubles = worth[:, :, -1].transpose(0, 2, 1).copy()
    rows = np.arange(endings)[:, None]
    gains[rows, seats] = worth[rows, np.arange(count), :, seats]
    return gains


def fold_payoff(betting: RoundBetting) -> float:
    """What the seat to act makes by folding, if the others then show down as they stand."""
    after = betting.without((betting.seat,))
    gains = payoffs(betting.table, np.array([after.bets]), np.array([contenders(after)]))
    return float(gains[0, betting.seat].mean())


@cache
def _finishes(count: int, others_matter: bool) -> tuple[NDArray[np.intp], Doubles]:
    """Orders of the hands, best first, and `[player and rivals beaten, order]`: their chances.

    Under ICM it also matters how the rivals fare against each other, and so who survives.
    """
    orders, chances = [], []
    for outcome, (own, beaten) in enumerate(product(range(count), repeat=2)):
        rivals = [place for place in range(count) if place != own]
        above, below = [*rivals[beaten : beaten + 1], own], rivals[:beaten] + rivals[beaten + 1 :]
        shorter = rivals[beaten + 1 :] if others_matter else []
        rests = [below, below[::-1]] if others_matter and len(below) > 1 else [below]
        for best, rest in product((above[0], *shorter), rests):
            orders.append([best, *(place for place in above + rest if place != best)])
            chances.append(np.zeros(count * count))
            chances[-1][outcome] = (1 if best in shorter else 2) / (len(shorter) + 2) / len(rests)
    return np.array(orders), np.transpose(chances)


def gains_at_showdowns(table: Table, bets: Doubles, finishes: NDArray[np.intp]) -> Doubles:
    """`[showdown, seat]`, from each showdown's live seats, the best hand first."""
    bets = np.ascontiguousarray(bets, np.float64)
    ranks, gains = np.zeros(bets.shape, np.uint32), np.zeros(bets.shape)
    ranks[np.arange(len(bets))[:, None], finishes] = np.arange(finishes.shape[1], 0, -1)
    arrays = (array.ctypes.data for array in (bets, ranks, gains))
    _pay_out(ctypes.byref(PayTable.at(table)), len(bets), *arrays)
    return gains
