"""One decision, searched with several action models at once.

Where the training left a player's answer open, each network errs in a way of its own, and a search
picks just the moves that those errors flatter. The mean of an ensemble is much harder to mislead.
Each member reads the ranges for itself, and plays its share of the deals.
"""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.search.rollouts import Rollouts

SEEDS_A_MEMBER = 2**32


class Ensemble:
    def __init__(self, members: Sequence[Rollouts]) -> None:
        self._members = members
        self.first = members[0]
        """That of the bot's own model. It answers for whatever depends on no model."""

    def __len__(self) -> int:
        return len(self._members)

    def limit(self, rarest_line: float, stops_at_the_flop: bool) -> None:
        """See `Tree.look_ahead`."""
        for each in self._members:
            each.tree.look_ahead(rarest_line, stops_at_the_flop)

    def log_chances(self) -> dict[Move, float]:
        """The logarithm of the policy's probability of each usual move, before the flop."""
        chances = [each.chances() for each in self._members]
        return {move: fmean([math.log(each[move]) for each in chances]) for move in chances[0]}

    def look_ahead(self, moves: Sequence[Move]) -> dict[Move, float]:
        gains = [each.look_ahead(moves) for each in self._members]
        return {move: fmean([each[move] for each in gains]) for move in moves}

    def range_of(self, seat: int) -> Doubles:
        mean: Doubles = np.mean([each.range_of(seat) for each in self._members], axis=0)
        return mean

    def play(
        self, moves: Sequence[Move], deals: int, seed: int
    ) -> tuple[Doubles, NDArray[np.int32]]:
        """As `Rollouts.play`, with the deals rounded up to an equal share for each member."""
        share = math.ceil(deals / len(self._members))
        played = [
            each.play(moves, share, seed + number * SEEDS_A_MEMBER)
            for number, each in enumerate(self._members)
        ]
        gains, wins = zip(*played, strict=True)
        return np.concatenate(gains), np.sum(wins, axis=0)
