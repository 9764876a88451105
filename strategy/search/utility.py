"""What the stacks at a table are worth to a player who expects to win more of them.

    worth = stack + edge × within reach × stack / (stack + half_stack)

Of a rival's chips, `chips / (1 + chips / reach)` are within reach in the rounds left. That is
nearly all of a loose player's, and little more than the blinds of a tight one. `edge` is the share
of those that a deep stack would win, and `half_stack` realises half of it. Busting forfeits it, so
the bot avoids close gambles early, and is indifferent to risk in the last round.

The edge, the half stack and each reach are log-linear in the players' traits, their number and the
rounds left. `learning/utility.py` fits those weights to the search's own games.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from holdem.betting import MAX_SEATS
from holdem.system.arrays import Doubles, Floats
from strategy.config import Config
from strategy.opponents.network import Array
from strategy.opponents.traits import TRAITS
from strategy.search.schedule import Schedule

HORIZON = 50
"""The most rounds left that the fit has seen. A longer game is played as if it had these."""
TELLING_TRAITS = [
    TRAITS.index(name)
    for name in (
        *("folds_unraised", "opens", "folds_to_open", "folds_to_shove", "limp_folds", "bets"),
        *("betting_strength", "folds_to_small", "raises", "folds_to_flop_shove", "bet_folds"),
        "folds_to_pot_after_small",
    )
]
"""A few thousand games cannot fit weights for all the traits."""
UTILITY_SHAPE = (len(TELLING_TRAITS) + 3, 3)
"""From an outlook to the logarithms of the edge's rate, the half stack and the reach."""
MOST_EDGE = 0.95


class Utility(NamedTuple):
    """That of utility.h. The defaults value every chip alike."""

    chips: float = 0.0
    """All that the table holds."""
    edge: float = 0.0
    half_stack: float = 1.0
    reaches: Sequence[float] = (math.inf,) * MAX_SEATS
    """By seat."""

    def worth(self, hero: int, stacks: Sequence[float]) -> float:
        rivals = (seat for seat in range(len(stacks)) if seat != hero)
        within_reach = sum(
            stacks[seat] / (1 + stacks[seat] / self.reaches[seat]) for seat in rivals
        )
        return float(worth(stacks[hero], within_reach, self.edge, self.half_stack))

    def within(self, hero: int, stacks: Sequence[float], needed: float) -> "Utility":
        """With less edge, if need be, so that equity of `needed` justifies a double-or-nothing."""
        theirs = self.chips - stacks[hero]
        risked = min(stacks[hero], theirs)

        def after_winning(won: float) -> float:
            left = [stack * (1 - won / max(theirs, 1)) for stack in stacks]
            left[hero] = stacks[hero] + won
            return self.worth(hero, left)

        gamble = needed * after_winning(risked) + (1 - needed) * after_winning(-risked)
        shortfall = self.worth(hero, stacks) - gamble
        if shortfall <= 0:
            return self
        gain_in_chips = (2 * needed - 1) * risked
        return self._replace(edge=self.edge * gain_in_chips / (gain_in_chips + shortfall))


def worth(stack: Array, within_reach: Array, edge: Array, half_stack: Array) -> Any:
    """For one table or many."""
    return stack + edge * within_reach * stack / (stack + half_stack)


def outlooks(traits: Floats, rivals: int, rounds_left: int) -> Doubles:
    """By seat: what is known of that player, how many rivals there are, and how long is left."""
    found = np.ones((len(traits), UTILITY_SHAPE[0]))
    found[:, :-3] = traits[:, TELLING_TRAITS] - 0.5
    found[:, -3] = math.log(max(rivals, 1) / 8)
    found[:, -2] = math.log(min(max(rounds_left, 1), HORIZON) / HORIZON)
    return found


def first_weights() -> Floats:
    """Before any fit: an edge that grows with the rounds left, whoever is at the table."""
    weights = np.zeros(UTILITY_SHAPE, np.float32)
    weights[-2:] = (0.5, 0, 0.5), (math.log(0.7), math.log(20), math.log(150))
    return weights


def curve(
    weights: Floats, by_seat: Doubles, rivals_stacks: Doubles, scale: float = 1
) -> tuple[Any, Any, Doubles]:
    """The edge, the half stack and the reaches, for one table or many. Chips are in big blinds.

    The first two go by the table as a whole, in which each rival counts by their stack.
    """
    logs = (by_seat @ weights).clip(-10, 10)
    shares = rivals_stacks / np.maximum(rivals_stacks.sum(axis=-1, keepdims=True), 1)
    rate, half_stack, _ = np.exp((shares[..., None] * logs).sum(axis=-2)).T
    return np.minimum(-np.expm1(-scale * rate), MOST_EDGE), half_stack, np.exp(logs[..., 2])


def utility_at(
    stacks: Sequence[int],
    hero: int,
    traits: Floats,
    schedule: Schedule,
    weights: Floats,
    config: Config,
) -> Utility:
    """`traits` has a row for every possible seat."""
    if not schedule.rounds_left:
        return Utility(sum(stacks))
    theirs = np.zeros(MAX_SEATS)
    theirs[: len(stacks)] = stacks
    theirs[hero] = 0
    by_seat = outlooks(traits, int(np.count_nonzero(theirs)), schedule.rounds_left)
    edge, half_stack, reaches = curve(weights, by_seat, theirs, config.edge_scale)
    half_stack *= config.half_stack_scale * schedule.big_blind
    reaches *= schedule.big_blind
    return Utility(sum(stacks), float(edge), float(half_stack), reaches.tolist())
