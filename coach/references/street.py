"""One street after the flop, for any number of players, and for prize money.

Everybody's play on this street is solved together, so the opponents are sound. The later streets
are valued as they are before the flop: by how much of its equity a hand realises.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from coach.references.buckets import bucketed
from coach.references.rounds import Round, seated
from coach.situation import Situation
from holdem.hand import Street
from strategy.betting_round.lines import Lines
from strategy.betting_round.menu import Menu
from strategy.betting_round.table import CALL, FOLD, Action, RoundBetting
from strategy.ranges import Range

FIRST_BETS, LATER_BET, RAISE = (0.33, 0.75), 0.5, 0.6
"""As shares of the pot after a call."""
COMMITTING = 0.5
"""A bet of more than this share of what is behind gives way to the all-in."""
SHOVE_POTS = 2
"""The first decision has an all-in beside its bets, if that is at most so many pots."""
CROWD = 3
"""Once so many have paid on this street, the only raise is the all-in."""


@dataclass(frozen=True)
class StreetMenu(Menu):
    """One bet and one raise, and then only the all-in. A crowd has no raise but the all-in."""

    def actions(self, betting: RoundBetting) -> list[Action]:
        is_sized = betting.raises < 2 and len(betting.entered) < CROWD
        return self._offer(betting, (RAISE if betting.raises else LATER_BET,) * is_sized)

    def least_actions(self, betting: RoundBetting) -> list[Action]:
        return [FOLD, CALL] if betting.to_call else [CALL]

    def first_actions(self, betting: RoundBetting) -> list[Action]:
        actions = self._offer(betting, (RAISE,) if betting.raises else FIRST_BETS)
        behind = betting.effective_stack - betting.top
        shoves = 0 < behind <= SHOVE_POTS * (betting.pot + betting.to_call)
        return actions + [Action("allin", betting.effective_stack)] * shoves

    def commits(self, betting: RoundBetting, action: Action) -> bool:
        bet = betting.bets[betting.seat]
        return action.amount - bet > COMMITTING * (betting.effective_stack - bet)

    def _offer(self, betting: RoundBetting, shares: tuple[float, ...]) -> list[Action]:
        actions = self.least_actions(betting)
        if betting.effective_stack <= betting.top:
            return actions
        pot = betting.pot + betting.to_call
        amounts = sorted({betting.top + max(share * pot, betting.step) for share in shares})
        wagers = [Action("raise", amount) for amount in amounts]
        sized = [wager for wager in wagers if not self.commits(betting, wager)]
        return actions + (sized or [Action("allin", betting.effective_stack)])


def round_from(start: Situation, ranges: Mapping[int, Range], first: int) -> Round:
    """The street that begins at `start`, whose player's hand gets a class of its own."""
    board = start.hand.board
    order, table = seated(start, first)
    classes, of_combo = bucketed(board, [*map(ranges.get, order)], start.hole, start.ranking)
    by_class, shapes = np.ones((len(order), len(classes.sizes))), {}
    for seat, hands in ranges.items():
        weights = hands.without(board).weights
        held = np.bincount(of_combo, weights / weights.sum(), len(classes.sizes))
        by_class[order.index(seat)] = held / classes.sizes
        shapes[seat] = weights / (held / classes.sizes + 1e-30)[of_combo]
    folded = [place for place, seat in enumerate(order) if seat not in ranges]
    lines = Lines(table.start(top=0).without(folded), by_class, classes, StreetMenu())
    return Round(Street(len(board) - 2), order, lines, of_combo, shapes)
