"""What the bot's moves are truly worth against sparring bots, whose strategies are known.

The oracle deals each opponent from the hands with which they would really have played so, and lets
them play themselves. It sees nobody's actual cards. The hero's later decisions are the policy's and
the lookahead's, as in its own rollouts, and an opponent's raise is rounded to one of the six sizes.
"""

import ctypes
from collections.abc import Mapping, Sequence

import numpy as np

from arena.sparring.bot import SparringBot
from holdem.betting import MAX_SEATS
from holdem.rules import Move
from holdem.system.arrays import Doubles
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.search.rollouts import Rollouts

_narrow = Kernel("oracle_narrow", None, POINTER, POINTER, INT, UINT64, POINTER)
_rollouts = Kernel("oracle_rollouts", None, POINTER, POINTER, POINTER, INT, INT, UINT64, POINTER)


class Oracle(Rollouts):
    """It takes over the decision and the tree of `searched`. `bots` are the opponents, by seat."""

    def __init__(
        self, searched: Rollouts, bots: Mapping[int, SparringBot], rng: np.random.Generator
    ) -> None:
        hole = searched.reader.history.hand.seats[searched.tree.hero].hole
        super().__init__(searched.tree, searched.reader, searched.betting, hole, searched.offer)
        self._rng = rng
        opponents = (seat for seat in self.betting.live_seats if seat != self.tree.hero)
        self._bots = {seat: bots[seat] for seat in opponents}

    def range_of(self, seat: int) -> Doubles:
        """A bot that mixes its play is asked once with each hand, so this is a sample."""
        history, read = self.reader.history, super().range_of(seat)
        fits = read > 0
        _narrow(self._bots[seat].address, history.address, seat, self._seed(), fits.ctypes.data)
        return fits / fits.sum() if fits.any() else read

    def values(self, moves: Sequence[Move], deals: int) -> Doubles:
        """Each move's mean gain over folding, in chips."""
        roots, totals = self._prepare(moves, deals), np.zeros(len(moves))
        bots = (POINTER * MAX_SEATS)()
        for seat, bot in self._bots.items():
            bots[seat] = bot.address
        search = ctypes.byref(self._search)
        _rollouts(search, bots, roots, len(moves), deals, self._seed(), totals.ctypes.data)
        return totals / deals

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))
