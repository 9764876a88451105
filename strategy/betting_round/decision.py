"""One seat's play at one point of a solution."""

from dataclasses import dataclass

import numpy as np

from holdem.system.arrays import Doubles
from strategy.betting_round.payoffs import fold_payoff
from strategy.betting_round.table import Action, RoundBetting
from strategy.ranges import Range


@dataclass(frozen=True, eq=False)
class Decision:
    """One seat's play at one point. The rows of the arrays follow `CLASS_NAMES`."""

    betting: RoundBetting
    actions: tuple[Action, ...]
    frequencies: Doubles
    """`[class, action]`. A class that never comes here takes its best action."""
    evs: Doubles
    """`[class, action]`, in big blinds since before the blinds and antes."""
    ranges: Doubles
    """`[seat, class]`: how often each class has played the line so far."""
    sizes: Doubles
    """The combinations in each class."""
    doubt: str | None = None
    """Why the figures are not to be trusted, if they are not."""

    @property
    def weights(self) -> Doubles:
        """The chance of each class, for the seat to act."""
        dealt = self.ranges[self.betting.seat] * self.sizes
        return np.asarray(dealt / (dealt.sum() or 1))

    @property
    def shares(self) -> Doubles:
        """How often the whole range takes each action."""
        return self.weights @ self.frequencies

    @property
    def gains(self) -> Doubles:
        """The EVs over folding."""
        return self.evs - (self.evs[:, :1] if self.betting.to_call else fold_payoff(self.betting))

    def find(self, action: Action) -> int | None:
        """The place of an action. A raise or an all-in without an amount is the tree's own."""
        wanted = action if action.is_wager and not action.amount else self.betting.legal(action)
        for place, each in enumerate(self.actions):
            if each.verb == wanted.verb and wanted.amount in (0, each.amount):
                return place
        return None

    def range_of(self, action: Action) -> Range:
        """The hands that take an action, weighted by how often they come here and take it."""
        place = self.find(action)
        often = 0 if place is None else self.frequencies[:, place]
        return Range.of_classes(self.ranges[self.betting.seat] * often)

    def ranges_after(self, place: int) -> Doubles:
        """`ranges`, once the action at `place` has been taken."""
        ranges = self.ranges.copy()
        ranges[self.betting.seat] *= self.frequencies[:, place]
        return ranges
