"""The rounds and forced bets that are still to come."""

import ctypes
import math
from functools import lru_cache

from holdem.betting import MAX_CHIPS
from holdem.rules import Rules
from holdem.system.native import DOUBLE, INT

ROUNDS_FORESEEN = 3
"""In so many, the blinds are followed from seat to seat."""
NEAR_ROUNDS, MOST_ROUNDS = 10, 200


class Schedule(ctypes.Structure):
    """That of table_value.h. An empty one ends the game with this hand.

    safe_stack: no blind of the rounds foreseen can take a stack of this size.
    big_blind: the mean over the near rounds.
    swing: the root of the summed squares of each round's forced bets. How far the stacks will yet
        move is in proportion to it.
    most_cost: the most that folding every hand to the end can cost.
    """

    _fields_ = (
        ("rounds_left", INT),
        *((name, INT * ROUNDS_FORESEEN) for name in ("small_blinds", "antes")),
        ("safe_stack", INT),
        *((name, DOUBLE) for name in ("big_blind", "swing", "most_cost")),
    )


@lru_cache(maxsize=256)
def schedule_after(rules: Rules, round_number: int, big_blind: int, seats: int) -> Schedule:
    """In the chips of a hand with that big blind, which may have been rescaled.

    >>> from holdem.rules import Level
    >>> schedule = schedule_after(Rules(rounds=3, levels=(Level(3, 50, 10),)), 1, 30, 9)
    >>> schedule.small_blinds[:2], schedule.safe_stack, schedule.most_cost
    ([15, 50], 110, 140.0)
    """
    left = rules.rounds - round_number
    if left <= 0:
        return Schedule()
    now = rules.level(round_number)
    scale = big_blind / (2 * now.small_blind) if now.small_blind else 1

    def chips(amount: int) -> int:
        return min(round(scale * amount), MAX_CHIPS // 4)

    levels = [rules.level(round_number + 1 + ahead) for ahead in range(min(left, MOST_ROUNDS))]
    smalls = [chips(level.small_blind) for level in levels]
    antes = [chips(level.ante) for level in levels]
    costs = [2 * small + ante for small, ante in zip(smalls, antes, strict=True)]
    pots = [3 * small + seats * ante for small, ante in zip(smalls, antes, strict=True)]
    near = smalls[:NEAR_ROUNDS]
    return Schedule(
        len(levels),
        tuple(smalls[:ROUNDS_FORESEEN]),
        tuple(antes[:ROUNDS_FORESEEN]),
        safe_stack=max(costs[:ROUNDS_FORESEEN]),
        big_blind=2 * sum(near) / len(near) or big_blind,
        swing=math.hypot(*pots) or big_blind,
        most_cost=sum(costs) if left <= MOST_ROUNDS else math.inf,
    )
