"""A betting tree that grows where play goes.

With nine players free to call, the whole tree has millions of nodes, and nearly all of them hardly
ever come up. So the tree starts with each wager's first answers, and grows while it is solved:

- The betting after a call is a *stub* at first. It is valued as if the rest stayed out.
- Once a stub's chance times its pot is enough to move a value, it is *opened*: the next players
  may fold or call.
- A decision that matters still more is *widened*: its player may raise as well.

A stub flatters the caller, so a call that might pay is tried, becomes likely, and is opened.
"""

import heapq
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from operator import mul
from typing import NamedTuple, Self

from strategy.betting_round.menu import Menu
from strategy.betting_round.table import CALL, FOLD, NOBODY, Action, Line, RoundBetting
from strategy.icm import Prizes

GUESSED_CHANCES = {"fold": 0.7, "call": 0.2, "raise": 0.04, "allin": 0.02}
"""How often an action is taken, until the solver knows."""
COST_OF_RAISING = 2
"""To be widened, a decision must matter this many times more for each player who could answer."""
ROOM_FOR_RAISES = 0.3
"""Past this share of its greatest size, a tree keeps its room for those who may call."""
MOST_AT_ONCE = 0.12
"""The share of its greatest size by which a tree may grow before the chances are learnt afresh."""
OVERDUE = 2
"""Chances wander, so a solve does not wait for a node that is due by less than this factor."""
LATER_ATTENTION = 0.2
"""The attention of the decisions that follow the studied ones most closely."""
PRICED_IN = 0.15
"""In a stub, a player stays in if that costs at most this share of the pot."""


@dataclass(slots=True)
class RoundNode:
    betting: RoundBetting
    depth: int = 0
    actions: Line = ()
    """None at the end of the betting, and at a stub."""
    children: tuple[int, ...] = ()
    is_wide: bool = False
    """Whether it has all the menu's actions."""
    attention: float = 0
    """Each action here counts as taken at least this often, so that its value can be shown."""

    @property
    def is_stub(self) -> bool:
        return bool(self.betting.waiting) and not self.actions

    @property
    def ending(self) -> RoundBetting:
        """The betting by which a node without actions is valued."""
        betting = self.betting
        if not betting.waiting:
            return betting
        bets, folding, cheap = [*betting.bets], [], PRICED_IN * betting.pot
        for seat in betting.waiting:
            matched = min(betting.top, betting.table.limits[seat])
            if matched - bets[seat] <= cheap:
                bets[seat] = matched
            else:
                folding.append(seat)
        return betting._replace(bets=(*bets,), waiting=()).without(folding)


class Growth(NamedTuple):
    """How far a tree grows."""

    least_stake: float
    """A stub is opened once its chance times its pot is this share of the first pot."""
    most_nodes: int


class GrowingTree:
    """Nodes are only ever added, so their numbers stay good."""

    def __init__(self, root: RoundBetting, menu: Menu, first_actions: Line = ()) -> None:
        """The root's choice among `first_actions` is studied, or without any the whole game."""
        self.nodes, self.menu, self._first_actions = [RoundNode(root)], menu, first_actions
        self.hero = root.seat if first_actions else NOBODY
        """The seat whose choice at the root is studied, if one is."""
        self.chances = [1.0]
        """Of each node, counting the attention of those on the way."""
        self.expansions: list[tuple[int, bool]] = []
        """Each node that was given actions, and whether they were all the menu's, in order."""
        self._pots = [root.pot]
        self._queue: list[tuple[float, int]] = []
        self._most_for_raises = 0.0

    @classmethod
    def regrown(
        cls, root: RoundBetting, menu: Menu, expansions: Iterable[tuple[int, bool]]
    ) -> Self:
        """The whole game's tree that had these `expansions`."""
        tree = cls(root, menu)
        for number, is_wide in expansions:
            tree._add_actions(number, is_wide)
        return tree

    def for_prizes(self, prizes: Prizes) -> Self:
        """The same tree at a table that plays for other prizes."""
        tree, table = copy(self), replace(self.nodes[0].betting.table, prizes=prizes)
        tree.nodes = [replace(n, betting=n.betting._replace(table=table)) for n in self.nodes]
        return tree

    def grow(self, growth: Growth) -> None:
        """Open and widen all that matters by the present `chances`, the most urgent first."""
        least = growth.least_stake * self.nodes[0].betting.pot
        self._queue.clear()
        self._most_for_raises = ROOM_FOR_RAISES * growth.most_nodes
        if self.nodes[0].is_stub:
            self._expand(0, is_wide=True, least=least)
        else:
            for number in self._candidates(least):
                self._enqueue(number, least)
        most = min(len(self.nodes) + MOST_AT_ONCE * growth.most_nodes, growth.most_nodes)
        while self._queue and len(self.nodes) < most:
            _, number = heapq.heappop(self._queue)
            if self._is_due(number, least):
                self._expand(number, self._may_raise(number, least), least)

    def is_grown(self, growth: Growth) -> bool:
        """Whether nothing is left that is far past the point of being opened or widened."""
        least = OVERDUE * growth.least_stake * self.nodes[0].betting.pot
        is_full = len(self.nodes) >= growth.most_nodes
        return is_full or not any(self._is_due(number, least) for number in self._candidates(least))

    def _candidates(self, least: float) -> list[int]:
        """The nodes that have enough at stake to be due. Most have not."""
        stakes = enumerate(map(mul, self.chances, self._pots))
        return [number for number, stake in stakes if stake >= least]

    def _urgency(self, number: int, widening: bool) -> float:
        stake, live = self.chances[number] * self._pots[number], self.nodes[number].betting.live
        return stake / (COST_OF_RAISING * (len(live) - 1)) if widening else stake

    def _may_raise(self, number: int, least: float) -> bool:
        return (
            len(self.nodes) < self._most_for_raises
            and self._urgency(number, widening=True) >= least
        )

    def _is_due(self, number: int, least: float) -> bool:
        node = self.nodes[number]
        if node.is_wide or not node.betting.waiting or self._is_of_no_interest(number):
            return False
        if node.actions:
            return self._may_raise(number, least)
        return self._urgency(number, widening=False) >= least

    def _enqueue(self, number: int, least: float) -> None:
        if self._is_due(number, least):
            urgency = self._urgency(number, widening=bool(self.nodes[number].actions))
            heapq.heappush(self._queue, (-urgency, number))

    def _is_of_no_interest(self, number: int) -> bool:
        """Only under ICM does a player who has folded care what happens next."""
        has_folded = number == 1 and self._first_actions[:1] == (FOLD,)
        return has_folded and not self.nodes[0].betting.table.prizes.payouts

    def _expand(self, number: int, is_wide: bool, least: float) -> None:
        """Nobody is ever left without the first answer to a bet."""
        self._add_actions(number, is_wide)
        node = self.nodes[number]
        for action, child in zip(node.actions, node.children, strict=True):
            stays_out = action == FOLD or (action == CALL and not node.betting.to_call)
            is_answered = stays_out or (action.is_wager and is_wide) or number == 0
            if is_answered and self.nodes[child].is_stub and not self._is_of_no_interest(child):
                self._expand(child, self._may_raise(child, least), least)
            else:
                self._enqueue(child, least)

    def _add_actions(self, number: int, is_wide: bool) -> None:
        node = self.nodes[number]
        betting, node.attention = node.betting, self._attention(number)
        if number == 0 and self._first_actions:
            actions = self._first_actions
        else:
            actions = (*(self.menu.actions if is_wide else self.menu.least_actions)(betting),)
        for action in actions[len(node.actions) :]:
            node.children += (len(self.nodes),)
            self.nodes.append(RoundNode(betting.after(action), node.depth + 1))
            self._pots.append(self.nodes[-1].betting.pot)
            self.chances.append(self.chances[number] * max(_guess(betting, action), node.attention))
        node.actions, node.is_wide = actions, is_wide
        self.expansions.append((number, is_wide))

    def _attention(self, number: int) -> float:
        """Studied are the root's choice and its player's later ones, or in the whole game every
        seat's choice first in and the answers to it."""
        betting, root = self.nodes[number].betting, self.nodes[0].betting
        if self._first_actions:
            is_studied, follows = number == 0, betting.seat == root.seat
        else:
            is_studied, follows = not betting.entered, len(betting.entered) == 1
        return 1 if is_studied else LATER_ATTENTION if follows else 0


def _guess(betting: RoundBetting, action: Action) -> float:
    return GUESSED_CHANCES["fold" if action == CALL and not betting.to_call else action.verb]
