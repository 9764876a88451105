"""What each player has been seen to do, counted from hands and kept by name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.hand import Action, Hand, Kind, Street


class Facing(IntEnum):
    """What a player is up against. The last that fits applies."""

    NOTHING = 0
    BLIND = 1
    BET = 2
    RERAISE = 3
    LARGE_BET = 4
    """A third of the player's stack or more."""
    ALL_IN = 5

    @classmethod
    def of(cls, to_call: int, stack: int, raises: int) -> "Facing":
        if to_call <= 0:
            return cls.NOTHING
        if raises and 3 * to_call >= stack:
            return cls.ALL_IN if to_call >= stack else cls.LARGE_BET
        return cls(cls.BLIND + min(raises, 2))


class Reaction(NamedTuple):
    action: Action
    facing: Facing
    stack: int
    """The player's chips just before."""


def reactions(hand: Hand) -> Iterator[Reaction]:
    """The hand's folds, calls and raises, each with what prompted it."""
    stacks = [seat.stack for seat in hand.seats]
    bets, street, raises = [0] * len(stacks), Street.PREFLOP, 0
    for action in hand.actions:
        if action.street != street:
            bets, street, raises = [0] * len(stacks), action.street, 0
        if not action.kind.is_forced:
            stack = stacks[action.seat]
            yield Reaction(action, Facing.of(max(bets) - bets[action.seat], stack, raises), stack)
        stacks[action.seat] -= action.paid
        bets[action.seat] += action.paid * (action.kind != Kind.ANTE)
        raises += action.kind == Kind.RAISE


# Round figures for a contest's field: folds, calls and raises for each `Facing`.
_BEFORE_FLOP = [(2, 88, 10), (64, 25, 11), (76, 20, 4), (72, 21, 7), (80, 12, 8), (80, 20, 0)]
_AFTER_FLOP = [(1, 69, 30), (60, 30, 10), (60, 31, 9), (50, 35, 15), (62, 24, 14), (60, 40, 0)]
POPULATION = np.array([_BEFORE_FLOP, _AFTER_FLOP, _AFTER_FLOP, _AFTER_FLOP]) / 100
# How much the play on each street says about the play on another.
_ALIKE = np.array([[1, 0.05, 0.05, 0.05], *[[0.05, 1, 1, 1]] * 3])
POPULATION_VPIP, POPULATION_PFR = 0.33, 0.11
PRIOR_HANDS = 6
"""How many of a player's own choices count as much as the population's."""


@dataclass
class PlayerStatistics:
    """Counts for one player. The rates start from the population's and follow the counts."""

    hands: int = 0
    """The hands in which the player had a choice before the flop."""
    entered: int = 0
    raised: int = 0
    showdowns: int = 0
    failed: bool = False
    counts: NDArray[np.float64] = field(default_factory=lambda: np.zeros(POPULATION.shape))
    """As `[street, facing, kind]`."""
    raise_shares: float = 0.0
    """The sum, over all raises, of the share of the stack that went in."""

    @property
    def vpip(self) -> float:
        return (self.entered + PRIOR_HANDS * POPULATION_VPIP) / (self.hands + PRIOR_HANDS)

    @property
    def pfr(self) -> float:
        return (self.raised + PRIOR_HANDS * POPULATION_PFR) / (self.hands + PRIOR_HANDS)

    @property
    def reraise(self) -> float:
        return float(self.rates()[Street.PREFLOP, Facing.BET, Kind.RAISE])

    @property
    def raise_share(self) -> float:
        """The share of the stack that a raise usually puts in."""
        return self.raise_shares / (float(self.counts[..., Kind.RAISE].sum()) + 1)

    def rates(self) -> NDArray[np.float64]:
        """How often the player folds, calls and raises, as `[street, facing, kind]`.

        Where little has been seen, the population's rates lean as the player does elsewhere.
        """
        if self.failed:
            return np.broadcast_to([1.0, 0.0, 0.0], POPULATION.shape)
        seen = self.counts.sum(axis=2, keepdims=True)
        did, usual = (_ALIKE @ each.sum(axis=1) + 1 for each in (self.counts, seen * POPULATION))
        prior = POPULATION * (did / usual)[:, None]
        prior *= PRIOR_HANDS / prior.sum(axis=2, keepdims=True)
        rates: NDArray[np.float64] = (self.counts + prior) / (seen + PRIOR_HANDS)
        return rates


class Statistics(dict[str, PlayerStatistics]):
    def __missing__(self, name: str) -> PlayerStatistics:
        return self.setdefault(name, PlayerStatistics())

    def observe(self, hand: Hand) -> None:
        """Count a finished hand. A failed bot's folds are not its own, and are left out."""
        players = [self[seat.name] for seat in hand.seats]
        asked, entered, raised = set[int](), set[int](), set[int]()
        for action, facing, stack in reactions(hand):
            if hand.seats[action.seat].failed:
                continue
            players[action.seat].counts[action.street, facing, action.kind] += 1
            if action.kind == Kind.RAISE:
                players[action.seat].raise_shares += action.paid / max(stack, 1)
            if action.street == Street.PREFLOP:
                asked.add(action.seat)
                if action.paid:
                    entered.add(action.seat)
                if action.kind == Kind.RAISE:
                    raised.add(action.seat)
        showing = {action.seat for action in hand.actions} - hand.folded
        for place, (seat, player) in enumerate(zip(hand.seats, players, strict=True)):
            player.hands += place in asked
            player.entered += place in entered
            player.raised += place in raised
            player.showdowns += place in showing and len(showing) > 1
            player.failed = seat.failed
