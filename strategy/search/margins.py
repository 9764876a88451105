"""Allowances for the two ways in which rollouts misjudge a move.

They trust the reads, and the search picks the moves that the reads' errors flatter most. A weak
hand that risks much has the most to lose by that. And they leave the later streets to the rollout
policy, where the search will play better, so they undervalue seeing a flop.
"""

import numpy as np

from holdem.system.arrays import Doubles
from strategy.config import Config
from strategy.search.rollouts import Rollouts

GAIN_AFTER_THE_FLOP = 0.2
"""What the search adds to a hand that is entered, in big blinds."""


def margins(rollouts: Rollouts, risks: Doubles, config: Config) -> Doubles:
    """The chips to take from the value of each move. `risks` has what it puts in."""
    betting = rollouts.betting
    stack = max(betting.stack[betting.to_act], 1)
    caution = (config.margin + config.weak_margin * (1 - rollouts.strength)) * rollouts.can_lose
    found = caution * rollouts.tree.at_stake / stack * np.square(risks)
    if betting.to_call and not betting.street:
        found -= GAIN_AFTER_THE_FLOP * betting.big_blind * ((risks > 0) & (risks < stack))
    return found
