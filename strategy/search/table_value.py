"""What the table is worth to the hero once a hand is over, by what the game pays.

It is one function of all the stacks, the rounds and blinds to come, and the scoring.

1. The blinds take the stacks that cannot pay them.
2. The `Utility` gives the chips that the hero will end with.
3. Each place goes to one of those left in proportion to a power of their expected chips, as in the
   Plackett-Luce model. With endless play to come the power is 1, which is ICM. It grows as the
   rounds run out, and after the last the places are simply read off.
4. A rival is likelier to bust the shorter their stack, and the hero's share of those knockouts goes
   with its share of the final chips.

The worth is in chips: all the table's chips stand for all the payouts.
"""

import ctypes
from collections.abc import Sequence
from typing import NamedTuple

from holdem.betting import MAX_SEATS, Betting
from holdem.errors import UsageError
from holdem.scoring import Scoring
from holdem.system.native import DOUBLE, INT, POINTER, Kernel
from strategy.search.schedule import Schedule
from strategy.search.utility import Utility

CHIP_BESIDE_PAYOUTS = 0.01
"""Where no prize is at stake, the bot still plays for the chips."""
LAST_ROUNDS = 3
SHORT_STACK = 8
"""In big blinds."""

_worth = Kernel("table_worth", DOUBLE, POINTER, POINTER, INT, POINTER)


class Forecast(NamedTuple):
    """From the stacks to the places and knockouts. These defaults are where the fit starts."""

    edge_share: float = 1.0
    """How much of the utility's edge counts toward the places."""
    lead: float = 0.003
    lead_power: float = 1.5
    """The power of step 3 is 1 + lead × (all chips / swing) ** lead_power."""
    hunting: float = 1.0
    """The hero's share of the knockouts, over its share of the final chips."""
    swings_to_bust: float = 4.0
    """A stack of so many swings is as likely to bust as not."""


class Rewards(ctypes.Structure):
    """That of table_value.h: what each place, a knockout and a final chip are worth."""

    _fields_ = (("places", DOUBLE * MAX_SEATS), ("bounty", DOUBLE), ("chip", DOUBLE), ("paid", INT))


def rewards_of(scoring: Scoring, chips: float, chip: float = 1) -> Rewards:
    """At a table with so many `chips`, in a hand where one of the table's own counts as `chip`."""
    if not scoring.payouts:
        return Rewards(bounty=scoring.bounty * chip, chip=1)
    unit = chips / max(sum(scoring.payouts), scoring.bounty)
    places = tuple(unit * prize for prize in scoring.payouts[:MAX_SEATS] if prize)
    return Rewards(places, unit * scoring.bounty, CHIP_BESIDE_PAYOUTS, len(places))


class TableValue(ctypes.Structure):
    """That of table_value.h. The defaults value every chip alike."""

    _fields_ = (
        ("_utility", DOUBLE * (3 + MAX_SEATS)),
        ("schedule", Schedule),
        ("rewards", Rewards),
        ("_forecast", DOUBLE * len(Forecast._fields)),
    )

    def __init__(
        self,
        utility: Utility = Utility(),  # noqa: B008
        schedule: Schedule = Schedule(),  # noqa: B008
        rewards: Rewards = Rewards(chip=1),  # noqa: B008
        forecast: Forecast = Forecast(),  # noqa: B008
    ) -> None:
        if not (0 <= utility.edge < 1 and utility.half_stack > 0 and min(utility.reaches) > 0):
            raise UsageError(f"cannot search with {utility}")
        super().__init__((*utility[:-1], *utility.reaches), schedule, rewards, forecast)
        self.utility = utility

    def worth(self, hand: Betting, hero: int, stacks: Sequence[int]) -> float:
        """Of the `stacks` that a hand leaves, without the bounties that were won in it."""
        if not 0 <= hero < hand.seats == len(stacks):
            raise UsageError(f"cannot value {len(stacks)} stacks for seat {hero} of {hand.seats}")
        packed = (INT * MAX_SEATS)(*stacks)
        return float(_worth(ctypes.byref(self), ctypes.byref(hand), hero, packed))

    def is_won_by_folding(self, betting: Betting) -> bool:
        """Whether the seat to act is sure of the first prize if it never risks another chip."""
        if not self.rewards.paid or self.rewards.bounty:
            return False
        hero, stacks = betting.to_act, betting.stack[: betting.seats]
        if self.schedule.rounds_left:
            return bool(stacks[hero] - self.schedule.most_cost > self.utility.chips / 2)
        rivals = [seat for seat in range(betting.seats) if seat != hero]
        in_play = betting.pot + sum(stacks[seat] for seat in betting.live_seats if seat != hero)
        return bool(stacks[hero] > max(in_play, *(stacks[seat] for seat in rivals)))

    def is_unusual(self, betting: Betting) -> bool:
        """Whether the turn hangs on what the rollout policy, which plays for chips, cannot see."""
        hero = betting.to_act
        if betting.stack[hero] < self.schedule.safe_stack:
            return True
        if self.rewards.paid and self.schedule.rounds_left < LAST_ROUNDS:
            return True
        if not self.rewards.bounty:
            return False
        whole = {seat: betting.stack[seat] + betting.put_in[seat] for seat in betting.live_seats}
        within_reach = min(whole.pop(hero), SHORT_STACK * betting.big_blind)
        return any(stack <= within_reach for stack in whole.values())
