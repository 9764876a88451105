"""Which of all the legal actions before the flop are worth solving."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from strategy.betting_round.table import CALL, FOLD, RAISE, Action, RoundBetting

SHALLOW = 35
"""At this effective stack and below, raises are smaller."""
COMMITTING = 0.4
"""A raise of more than this share of the effective stack gives way to the all-in."""
SHOVE_POTS = 9
"""An all-in is offered when it is at most this many times the pot after a call."""
MOST_RAISES = 3
"""The next one is all-in. Each player in the pot after the second brings that a raise nearer."""
SAME_SIZE = 1.5
"""A played raise takes the place of the usual one if it is within this factor."""


class Sizes(NamedTuple):
    """Multiples of the bet faced. Each limper or caller adds one."""

    open: float
    open_out_of_position: float
    isolation: float
    three_bet: float
    three_bet_out_of_position: float
    four_bet: float


DEEP_SIZES = Sizes(2.25, 3.0, 2.5, 3.4, 4.4, 2.3)
SHALLOW_SIZES = Sizes(2.0, 2.5, 2.0, 2.8, 3.5, 2.1)


@dataclass(frozen=True)
class Menu:
    """What the tree offers."""

    push_fold_stack: float = 0
    """At this effective stack or less, a player goes all-in or folds unless somebody has come in
    with chips behind. With `math.inf`, the game is push-or-fold."""
    open_size: float | None = None
    """In big blinds, for every seat. By default it follows the stacks and the position."""
    open_limpers: int = 3
    """How many of the last seats may limp first in: by default the button and the blinds."""

    def actions(self, betting: RoundBetting) -> list[Action]:
        """The fold, the call, the raise and the all-in, where each makes sense."""
        most, top, to_call = betting.effective_stack, betting.top, betting.to_call
        actions = [FOLD] if to_call else []
        if most <= top or not to_call or self._may_call(betting):
            actions.append(CALL)
        if most <= top:
            return actions
        amount = self.raise_size(betting)
        players = len(betting.entered) + (betting.seat not in betting.entered)
        raises_left = max(MOST_RAISES - max(players - 2, 0), 1) - betting.raises
        sized = raises_left > 0 and self._leaves_room(betting, amount)
        if sized:
            actions.append(Action("raise", amount))
        if not sized or self._depth(betting) <= SHOVE_POTS * (betting.pot + to_call):
            actions.append(Action("allin", most))
        return actions

    def least_actions(self, betting: RoundBetting) -> list[Action]:
        """The first of `actions`: staying out, and the cheapest way of staying in."""
        if not betting.to_call:
            return [CALL]
        return [FOLD, CALL] if self._may_call(betting) else self.actions(betting)[:2]

    def first_actions(self, betting: RoundBetting) -> list[Action]:
        """For a decision that is solved for its own sake, where more can be afforded."""
        actions, amount = self.actions(betting), self.raise_size(betting)
        if betting.entered and self._leaves_room(betting, amount):
            actions.append(Action("raise", amount))
        return actions

    def choices(self, betting: RoundBetting, played: Action | None) -> tuple[Action, ...]:
        """The first actions and a legal `played`, from the smallest up."""
        actions, bet = set(self.first_actions(betting)), betting.bets[betting.seat]
        if played and played.verb == "raise":
            usual = "allin" if self.commits(betting, played) else "raise"
            sizes = [each for each in actions if each.verb == usual]
            apart = {abs(math.log((a.amount - bet) / (played.amount - bet))): a for a in sizes}
            if apart and (usual == "allin" or min(apart) <= math.log(SAME_SIZE)):
                actions.remove(apart[min(apart)])
        actions |= {played} if played else set()
        return tuple(sorted(actions, key=lambda each: (each != FOLD, each.amount)))

    def with_only(self, betting: RoundBetting, action: Action) -> tuple[Action, ...]:
        """The first actions of a player who has no wager, or none but `action`."""
        passive = (each for each in self.choices(betting, action) if not each.is_wager)
        return (*passive, action) if action.is_wager else (*passive,)

    def is_push_fold(self, betting: RoundBetting) -> bool:
        most, limits = betting.effective_stack, betting.table.limits
        return most <= self.push_fold_stack and all(
            betting.bets[seat] >= min(limits[seat], most) for seat in betting.entered
        )

    def commits(self, betting: RoundBetting, action: Action) -> bool:
        """Whether a wager is as good as all-in."""
        return action.amount > COMMITTING * betting.effective_stack

    def sized(self, betting: RoundBetting, action: Action) -> Action:
        """The legal form of an action. A raise without an amount gets the usual one."""
        if action == RAISE:
            action = next((each for each in self.actions(betting) if each.is_wager), action)
        return betting.legal(action)

    def raise_size(self, betting: RoundBetting) -> float:
        table, seat, top = betting.table, betting.seat, betting.top
        sizes = SHALLOW_SIZES if self._depth(betting) <= SHALLOW else DEEP_SIZES
        matched = sum(betting.bets[other] == top for other in betting.entered)
        rivals = [other for other in betting.entered or betting.live if other != seat]
        first = all(table.turn_after_flop(seat) < table.turn_after_flop(each) for each in rivals)
        if betting.raises > 1:
            multiple = sizes.four_bet
        elif betting.raises:
            multiple = (sizes.three_bet_out_of_position if first else sizes.three_bet) + matched - 1
        elif matched:
            multiple = sizes.isolation + matched + first / 2
        else:
            multiple = self.open_size or (sizes.open_out_of_position if first else sizes.open)
        return round(max(multiple * top, top + betting.step), 2)

    def _leaves_room(self, betting: RoundBetting, amount: float) -> bool:
        return amount <= COMMITTING * betting.effective_stack and not self.is_push_fold(betting)

    def _may_call(self, betting: RoundBetting) -> bool:
        """Only early open limps are left out, unless the game is push-or-fold."""
        if self.is_push_fold(betting):
            return False
        return bool(betting.entered) or len(betting.waiting) <= self.open_limpers

    def _depth(self, betting: RoundBetting) -> float:
        """The effective stack against those in the pot, or if there are none, the usual one of
        those to come."""
        limits, seat = betting.table.limits, betting.seat
        entered = [limits[other] for other in betting.entered if other != seat]
        others = sorted(limits[other] for other in betting.live if other != seat)
        return min(limits[seat], max(entered, default=others[len(others) // 2]))
