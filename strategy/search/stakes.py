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


class Stakes(NamedTuple):
    """The defaults value every chip alike."""

    edge: float = 0.0
    half_stack: float = 1.0
    bounty: float = 0.0


def stakes_in(hand: Hand, hero: int, traits: Floats, rounds_left: int, config: Config) -> Stakes:
    """`traits` is by seat. Chips are easiest to win from those who will not fold to a shove."""
    chips = np.array([seat.stack for seat in hand.seats], np.float32)
    chips[hero] = 0
    softness = (1 - traits[:, Trait.FOLDS_TO_FLOP_SHOVE]) ** 2 @ chips / max(chips.sum(), 1)
    rate = config.edge_rate + config.soft_edge_rate * softness
    edge = 1 - math.exp(-rate * max(rounds_left, 0))
    return Stakes(edge, config.half_stack * hand.big_blind, config.bounty)
