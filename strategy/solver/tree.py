"""The betting tree of two players. It knows nothing of cards.

Payoffs are zero-sum: each player is taken to have put in half of the starting pot.
"""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Self

from holdem.errors import UsageError
from strategy.solver.memory import TooLargeError
from strategy.solver.sizing import Sizing

OOP, IP = 0, 1
MAX_STATES = 200_000
MAX_RAISES = 60


class Action(NamedTuple):
    """A `fold`, `check`, `call`, `bet`, `raise` or `allin`.

    The amount is the player's total for the street, and 0 unless the action is a wager.
    """

    verb: str
    amount: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> Action.parse("raise250")
        Action(verb='raise', amount=250)
        """
        found = re.fullmatch(r"(fold|check|call|allin)|(bet|raise|allin)(\d{1,12})", text.lower())
        if not found:
            raise UsageError(f"{text!r} is not an action; write it like check, bet50 or raise250")
        return cls(found[1] or found[2], int(found[3] or 0))

    @property
    def is_wager(self) -> bool:
        return self.verb in ("bet", "raise", "allin")

    def total(self, stack: int) -> int:
        """A wager's amount for a player who began the street with `stack`."""
        return stack if self == ("allin", 0) else min(self.amount, stack)

    def __str__(self) -> str:
        return f"{self.verb}{self.amount or ''}"


FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")


class Step(IntEnum):
    """What happens at a node. The first two are the players' numbers."""

    OOP_ACTS = 0
    IP_ACTS = 1
    FOLD = 2
    SHOWDOWN = 3
    DEAL = 4


class Extent(NamedTuple):
    """The size of the tree from a node down, known without walking it."""

    rows: list[int]
    """The actions that OOP and IP choose among, on each of three streets in turn."""
    nodes: int
    street_nodes: int
    """The nodes from here to the end of the street."""
    widest: int
    """The most that `street_nodes` is, here or later."""

    def table_rows(self, street: int, player: int) -> int:
        return self.rows[2 * street + player]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A point in the betting. Lines that come to the same state share their nodes."""

    step: Step
    street: int
    """Counted from the first street of the tree."""
    stake: float = 0
    """What the winner gains at the end of a street; at a fold, what OOP gains."""
    paid: tuple[int, int] = (0, 0)
    """Each player's chips in the pot since the root."""
    stack: int = 0
    """What each player had behind when the street began."""
    actions: tuple[Action, ...] = ()
    children: tuple["Node", ...] = ()
    """One for each action. A deal has one, or none if the hand is then valued by equity."""
    extent: Extent = field(init=False)

    def __post_init__(self) -> None:
        rows, nodes, street_nodes, widest = [0] * 6, 1, 1, 1
        if len(self.children) > 1:
            rows[2 * self.street + self.step] = len(self.children)
        for child in self.children:
            below = child.extent
            rows = list(map(operator.add, rows, below.rows))
            nodes += below.nodes
            street_nodes += below.street_nodes * (child.street == self.street)
            widest = max(widest, street_nodes, below.widest)
        self.extent = Extent(rows, nodes, street_nodes, widest)

    def find(self, action: Action) -> int:
        """The place of an action. A wager is known by its amount, capped at the stack."""
        place = _place(action, self.actions, self.stack)
        if place is None:
            offered = ", ".join(map(str, self.actions))
            raise UsageError(f"{action} is not in the tree here; the actions are {offered}")
        return place


def _place(wanted: Action, actions: Sequence[Action], stack: int) -> int | None:
    for place, action in enumerate(actions):
        if action == wanted or (wanted.is_wager and 0 < action.amount == wanted.total(stack)):
            return place
    return None


class _State(NamedTuple):
    street: int
    paid: int
    """By each player, on earlier streets."""
    player: int = OOP
    own_bet: int = 0
    faced: int = 0
    wagers: int = 0


@dataclass(frozen=True, slots=True)
class Betting:
    """The rules from which a tree grows."""

    pot: int
    stack: int
    sizings: tuple[Sizing, ...]
    """One for each street of the tree."""
    ends_in_showdown: bool = True
    """If not, the last street ends in deals that lead nowhere."""
    min_bet: int = 1

    def tree(self, line: Sequence[Action] = ()) -> Node:
        """Grow the tree. The wagers of `line` are added at the nodes where they were made."""
        return _Grower(self).street(0, 0, tuple(line))


class _Grower:
    def __init__(self, betting: Betting) -> None:
        self.betting = betting
        self.grown: dict[_State, Node] = {}

    def street(self, street: int, paid: int, line: tuple[Action, ...]) -> Node:
        if paid == self.betting.stack:
            return self.street_end(street, paid, line)
        return self.decision(_State(street, paid), line)

    def street_end(self, street: int, paid: int, line: tuple[Action, ...]) -> Node:
        stake = self.betting.pot / 2 + paid
        if street + 1 < len(self.betting.sizings):
            following = self.street(street + 1, paid, line)
            return Node(Step.DEAL, street, stake, (paid, paid), children=(following,))
        _refuse_leftover(line)
        step = Step.SHOWDOWN if self.betting.ends_in_showdown else Step.DEAL
        return Node(step, street, stake, (paid, paid))

    def decision(self, state: _State, line: tuple[Action, ...]) -> Node:
        if not line and state in self.grown:
            return self.grown[state]
        if len(self.grown) > MAX_STATES or state.wagers > MAX_RAISES:
            raise TooLargeError(
                f"the betting is too large to measure, with over {MAX_STATES:,} different states "
                f"or {MAX_RAISES} raises in a row; use fewer or larger sizes, or set max_raises"
            )
        stack = self.betting.stack - state.paid
        actions = self.actions(state, stack, line[0] if line else None)
        played = _place(line[0], actions, stack) if line else None
        if line and played is None:
            facing = f"a bet of {state.faced}" if state.faced else "no bet"
            raise UsageError(f"the line cannot {line[0]} when facing {facing}")
        children = tuple(
            self.after(state, action, line[1:] if place == played else ())
            for place, action in enumerate(actions)
        )
        node = Node(Step(state.player), state.street, 0, _paid(state), stack, actions, children)
        if not line:
            self.grown[state] = node
        return node

    def actions(self, state: _State, stack: int, played: Action | None) -> tuple[Action, ...]:
        sizing, faced = self.betting.sizings[state.street], state.faced
        capped = sizing.max_raises is not None and state.wagers > sizing.max_raises
        sizes = () if capped else sizing.raises if faced else sizing.bets
        pot = self.betting.pot + 2 * (state.paid + faced)
        least = faced + max(faced - state.own_bet, self.betting.min_bet)
        totals = {int(min(max(size.total(faced, pot), least), stack) + 0.5) for size in sizes}
        if played and played.is_wager:
            totals.add(played.total(stack))
        verb = "raise" if faced else "bet"
        wagers = [Action("allin" if t == stack else verb, t) for t in sorted(totals) if t > faced]
        return (FOLD, CALL, *wagers) if faced else (CHECK, *wagers)

    def after(self, state: _State, action: Action, line: tuple[Action, ...]) -> Node:
        street, paid, player, own_bet, faced, wagers = state
        if action == FOLD:
            _refuse_leftover(line)
            lost = self.betting.pot / 2 + paid + own_bet
            return Node(Step.FOLD, street, lost if player == IP else -lost, _paid(state))
        if action == CALL or (action == CHECK and player == IP):
            return self.street_end(street, paid + faced, line)
        following = _State(street, paid, 1 - player, faced, action.amount, wagers + action.is_wager)
        return self.decision(following, line)


def _paid(state: _State) -> tuple[int, int]:
    own, other = state.paid + state.own_bet, state.paid + state.faced
    return (own, other) if state.player == OOP else (other, own)


def _refuse_leftover(line: Sequence[Action]) -> None:
    if line:
        raise UsageError(f"the line goes on with {line[0]} after the betting is over")
