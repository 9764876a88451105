"""The betting tree before the flop: which of all the legal actions are worth solving."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from strategy.preflop.table import CALL, FOLD, RAISE, Action, Betting

SHALLOW = 35
"""At this effective stack and below, raises are smaller."""
COMMITTING = 0.4
"""A raise of more than this share of the effective stack gives way to the all-in."""
SHOVE_POTS = 9
"""An all-in is offered when it is at most this many times the pot after a call."""
MOST_RAISES = 3
"""The next one is all-in."""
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

    shoves_only: bool = False
    open_size: float | None = None
    """In big blinds, for every seat. By default it follows the stacks and the position."""
    open_limpers: int = 3
    """How many of the last seats may limp first in: by default the button and the blinds."""
    most_in_pot: int = 3
    """Once so many have put chips in by choice, those who would have to pay to join them fold."""

    def actions(self, betting: Betting) -> list[Action]:
        """The fold, the call, the raise and the all-in, where each makes sense."""
        most, top, to_call = betting.effective_stack, betting.top, betting.to_call
        actions = [FOLD] if to_call else []
        if most <= top or not to_call or self._may_call(betting):
            actions.append(CALL)
        if most <= top:
            return actions
        amount = self.raise_size(betting)
        sized = (
            not self.shoves_only and betting.raises < MOST_RAISES and amount <= COMMITTING * most
        )
        if sized:
            actions.append(Action("raise", amount))
        if not sized or self._depth(betting) <= SHOVE_POTS * (betting.pot + to_call):
            actions.append(Action("allin", most))
        return actions

    def sized(self, betting: Betting, action: Action) -> Action:
        """The legal form of an action. A raise without an amount gets the usual one."""
        if action == RAISE:
            action = next((each for each in self.actions(betting) if each.is_wager), action)
        return betting.legal(action)

    def raise_size(self, betting: Betting) -> float:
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

    def _may_call(self, betting: Betting) -> bool:
        """Left out are early open limps, and cold calls of a re-raise that is not all-in."""
        if self.shoves_only:
            return False
        if not betting.entered:
            return len(betting.waiting) <= self.open_limpers
        is_cold = betting.raises > 1 and betting.seat not in betting.entered
        return not is_cold or any(
            betting.table.limits[other] == betting.top for other in betting.entered
        )

    def _depth(self, betting: Betting) -> float:
        """The effective stack against those in the pot, or if there are none, the usual one of
        those to come."""
        limits, seat = betting.table.limits, betting.seat
        entered = [limits[other] for other in betting.entered if other != seat]
        others = sorted(limits[other] for other in betting.live if other != seat)
        return min(limits[seat], max(entered, default=others[len(others) // 2]))


class Node(NamedTuple):
    betting: Betting
    actions: tuple[Action, ...] = ()
    """None at the end of the betting."""
    first_child: int = 0


def grow(root: Betting, menu: Menu) -> list[Node]:
    """The whole game from `root` on. A node's children follow each other in the list."""
    return _grown([Node(root)], menu)


def choices(root: Betting, menu: Menu, played: Action | None) -> tuple[Action, ...]:
    """The menu's actions, a call if anybody is in the pot, and a legal `played`."""
    actions = menu.actions(root)
    if played == CALL or (root.entered and not menu.shoves_only):
        actions.append(CALL)
    if played and played.is_wager:
        actions = [each for each in actions if not _stands_for(played, each)] + [played]
    return tuple(sorted(set(actions), key=lambda each: (each != FOLD, each.amount)))


def grow_choice(root: Betting, menu: Menu, actions: tuple[Action, ...]) -> list[Node]:
    """The part of the game that a choice among `actions` depends on."""
    most = max(menu.most_in_pot, len({*root.entered, root.seat}) + 1)
    children = [root.after(action) for action in actions]
    if actions[0] == FOLD and not root.table.prizes.payouts:
        # Only under ICM does a player who has folded care what happens next.
        children[0] = children[0]._replace(waiting=())
    return _grown([Node(root, actions, 1), *map(Node, children)], replace(menu, most_in_pot=most))


def _stands_for(played: Action, usual: Action) -> bool:
    low, high = sorted((played.amount, usual.amount))
    return played.verb == usual.verb and high <= SAME_SIZE * low


def _grown(nodes: list[Node], menu: Menu) -> list[Node]:
    for number, (betting, given, _) in enumerate(nodes):
        if given or not betting.waiting:
            continue
        actions = menu.actions(betting)
        nodes[number] = Node(betting, tuple(actions), len(nodes))
        nodes += [Node(_capped(betting.after(action), menu.most_in_pot)) for action in actions]
    return nodes


def _capped(betting: Betting, most: int) -> Betting:
    if len(betting.entered) < most:
        return betting
    outside = (seat for seat in betting.waiting if seat not in betting.entered)
    folding = [seat for seat in outside if betting.bets[seat] < betting.top]
    return betting.without(folding) if folding else betting
