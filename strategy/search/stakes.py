"""What chips are worth to a player who expects to win more of them.

    worth(stack) = stack + edge × (all chips − stack) × stack / (stack + half_stack)

`edge` is the share of the others' chips that a deep stack would win in the rounds left. Busting
forfeits it, so the bot avoids close gambles early, and is indifferent to risk in the last round.
"""

import math
from typing import NamedTuple

import numpy as np

from holdem.hand import Hand
from strategy.config import Config
from strategy.opponents.network import Floats
from strategy.opponents.traits import Trait

# Against players who call everything, a stack shorter by this share does as well: it can wait
# for the nuts and double up.
COMEBACK = 0.7


class Stakes(NamedTuple):
    """The defaults value every chip alike."""

    edge: float = 0.0
    half_stack: float = 1.0
    bounty: float = 0.0

    def worth(self, stack: float, chips: float) -> float:
        """A stack's expected final chips, when the table holds `chips` in all."""
        return stack + self.edge * (chips - stack) * stack / (stack + self.half_stack)


def stakes_in(hand: Hand, hero: int, traits: Floats, rounds_left: int, config: Config) -> Stakes:
    """`traits` is by seat. Chips come easiest from those who call a shove."""
    chips = np.array([seat.stack for seat in hand.seats], np.float32)
    chips[hero] = 0
    chips /= max(chips.sum(), 1)
    calling = float((1 - traits[:, Trait.FOLDS_TO_FLOP_SHOVE]) ** 2 @ chips)
    rate = config.edge_rate + config.soft_edge_rate * calling**2
    edge = 1 - math.exp(-rate * max(rounds_left, 0))
    half_stack = config.half_stack * hand.big_blind * (1 - COMEBACK * calling**2)
    return Stakes(edge, half_stack, config.bounty)
