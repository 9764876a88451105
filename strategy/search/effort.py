"""How much a decision deserves: rollouts by the street and the pot, and the bank for the largest.

Played to the end from a small pot before the flop, a rollout is slow and very noisy beside the pot.
So it stops at the flop, and takes the lookahead's value. The rollout policy has learnt from just
such rollouts, and on a small budget it decides there alone.
"""

import math
from typing import NamedTuple, Self

from holdem.betting import Betting
from holdem.player import Turn

LARGE_POT = 20
"""In big blinds, after calling. Such a pot gets the configured rollouts, and may use the bank."""
LEAST_SHARE, MOST_SHARE = 0.4, 4
SMALL_PREFLOP_POT, SMALL_PREFLOP_SHARE, FEWEST_PREFLOP_ROLLOUTS = 12, 1 / 8, 600
MOST_ROLLOUTS_A_SECOND = 150_000
"""The lookahead cannot stop halfway, so a short clock must keep it from starting too much."""
UNUSUAL_DOUBT = 10
ROLLOUTS_A_MEMBER = 500
ROLLOUTS_A_RAISE, FEWEST_RAISES, MOST_RAISES = 400, 2, 6
FEWEST_LINES, MOST_LINES, ROLLOUTS_A_LINE = 15, 400, 64


class Effort(NamedTuple):
    rollouts: int
    deadline: float = math.inf
    """By `time.monotonic`."""
    doubt: float = 1
    """Multiplies the error that the prior is thought to make."""
    stops_at_the_flop: bool = False

    @classmethod
    def for_turn(cls, turn: Turn, betting: Betting, usual: int, started: float) -> Self:
        pot = (betting.pot + betting.to_call) / betting.big_blind
        share = min(pot / LARGE_POT, MOST_SHARE)
        deadline = math.inf
        if turn.seconds is not None:
            deadline = started + turn.seconds + turn.spare * (share >= 1)
            usual = min(usual, int(turn.seconds * MOST_ROLLOUTS_A_SECOND))
        if betting.street:
            return cls(int(usual * max(share, LEAST_SHARE)), deadline)
        if pot >= SMALL_PREFLOP_POT:
            return cls(int(usual * share), deadline)
        rollouts = int(usual * SMALL_PREFLOP_SHARE)
        if rollouts < FEWEST_PREFLOP_ROLLOUTS:
            rollouts = 0
        return cls(rollouts, deadline, stops_at_the_flop=True)

    def without_the_policy(self, usual: int) -> Self:
        """For a turn that the policy cannot judge: the rollouts decide, however small the pot."""
        return self._replace(rollouts=max(self.rollouts, usual), doubt=UNUSUAL_DOUBT)

    @property
    def members(self) -> int:
        """How many of the ensemble's models share the rollouts. Each walks its own lookahead."""
        return max(self.rollouts // ROLLOUTS_A_MEMBER, 1)

    @property
    def raises(self) -> int:
        """How many sizes are worth rolling out. Where the prior is doubted, all are."""
        if self.doubt > 1:
            return MOST_RAISES
        return min(max(self.rollouts // ROLLOUTS_A_RAISE, FEWEST_RAISES), MOST_RAISES)

    def rarest_line(self, members: int = 1) -> float:
        """The least chance of a line that each member's lookahead walks."""
        lines = min(self.rollouts / ROLLOUTS_A_LINE, MOST_LINES) / members
        return 1 / max(lines, FEWEST_LINES)
