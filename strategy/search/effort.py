"""How much a decision deserves: rollouts by the street and the pot, and the bank for the largest.

Before the flop a rollout is slow, since it plays every seat, and noisy beside the pot. A few
hundred of them choose no better than the rollout policy does alone.
"""

import math
from typing import NamedTuple, Self

from holdem.betting import Betting
from holdem.player import Turn

LARGE_POT = 20
"""In big blinds, after calling. Such a pot gets the configured rollouts, and may use the bank."""
LEAST_PREFLOP_SHARE, MOST_SHARE = 0.25, 4
FEWEST_PREFLOP_ROLLOUTS = 600
ROLLOUTS_FOR_MORE_SIZES, PREFLOP_ROLLOUTS_FOR_MORE_SIZES = 1000, 5000
UNUSUAL_DOUBT = 10


class Effort(NamedTuple):
    rollouts: int
    deadline: float = math.inf
    """By `time.monotonic`."""
    more_sizes: bool = False
    doubt: float = 1
    """Multiplies the error that the rollout policy is thought to make."""

    @classmethod
    def for_turn(cls, turn: Turn, betting: Betting, usual: int, started: float) -> Self:
        share = min((betting.pot + betting.to_call) / betting.big_blind / LARGE_POT, MOST_SHARE)
        deadline = math.inf
        if turn.seconds is not None:
            deadline = started + turn.seconds + turn.spare * (share >= 1)
        if betting.street:
            rollouts = int(usual * max(share, 1))
            return cls(rollouts, deadline, rollouts >= ROLLOUTS_FOR_MORE_SIZES)
        rollouts = int(usual * max(share, LEAST_PREFLOP_SHARE))
        rollouts *= rollouts >= FEWEST_PREFLOP_ROLLOUTS
        return cls(rollouts, deadline, rollouts >= PREFLOP_ROLLOUTS_FOR_MORE_SIZES)

    def without_instinct(self, usual: int) -> Self:
        """For a turn that the policy cannot judge: the rollouts decide, however small the pot."""
        return self._replace(rollouts=max(self.rollouts, usual), doubt=UNUSUAL_DOUBT)
