"""The betting tree of two players. It knows nothing of cards.

Payoffs are zero-sum: each player is taken to have put in half of the starting pot.
"""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Self

from holdem.errors import UsageError
from strategy.solver.memory import TooLargeError
from strategy.solver.sizing import Sizing

OOP, IP = 0, 1
MAX_STATES = 200_000
MAX_RAISES = 60
STATES_BETWEEN_CHECKS = 500
DECIMALS = 2
"""The most that an amount has."""
_ACTION = re.compile(r"(fold|check|call|allin)|(bet|raise|allin)(\d{1,12}(?:\.\d\d?)?)")


def plain(amount: float) -> float:
    """An amount without the errors of floating point, and as an int if it is whole.

    >>> plain(0.1 + 0.2), plain(5.0)
    (0.3, 5)
    """
    return round(amount, DECIMALS) if round(amount, DECIMALS) % 1 else round(amount)


class Action(NamedTuple):
    """A `fold`, `check`, `call`, `bet`, `raise` or `allin`.

    The amount is the player's total for the street, and 0 unless the action is a wager.
    """

    verb: str
    amount: float = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> Action.parse("raise250")
        Action(verb='raise', amount=250)
        """
        found = _ACTION.fullmatch(text.lower())
        if not found:
            raise UsageError(f"{text!r} is not an action; write it like check, bet50 or raise250")
        return cls(found[1] or found[2], plain(float(found[3] or 0)))

    @property
    def is_wager(self) -> bool:
        return self.verb in ("bet", "raise", "allin")

    def total(self, stack: float) -> float:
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


Check = Callable[[Extent], None]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A point in the betting. Lines that come to the same state share their nodes."""

    step: Step
    street: int
    """Counted from the first street of the tree."""
    stake: float = 0
    """What the winner gains at the end of a street; at a fold, what OOP gains."""
    paid: tuple[float, float] = (0, 0)
    """Each player's chips in the pot since the root."""
    stack: float = 0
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


def _place(wanted: Action, actions: Sequence[Action], stack: float) -> int | None:
    for place, action in enumerate(actions):
        if action == wanted or (wanted.is_wager and 0 < action.amount == wanted.total(stack)):
            return place
    return None


class _State(NamedTuple):
    street: int
    paid: float
    """By each player, on earlier streets."""
    player: int = OOP
    own_bet: float = 0
    faced: float = 0
    wagers: int = 0


@dataclass(frozen=True, slots=True)
class TreeRules:
    """The rules from which a tree grows."""

    pot: float
    stack: float
    sizings: tuple[Sizing, ...]
    """One for each street of the tree."""
    ends_in_showdown: bool = True
    """If not, the last street ends in deals that lead nowhere."""
    min_bet: float = 1
    ip_sizings: tuple[Sizing, ...] = ()
    """Where they differ from OOP's."""
    decimals: int = 0
    """To which bets are rounded."""

    def tree(self, line: Sequence[Action] = (), check: Check = lambda part: None) -> Node:
        """Grow the tree. The wagers of `line` are added at the nodes where they were made.

        While a large tree grows, `check` is shown its largest part now and then, and may refuse it.
        """
        return _Grower(self, check).street(0, 0, tuple(line))


class _Grower:
    def __init__(self, betting: TreeRules, check: Check) -> None:
        self.betting, self.check = betting, check
        self.largest = Extent([0] * 6, 0, 0, 0)
        self.grown: dict[_State, Node] = {}

    def street(self, street: int, paid: float, line: tuple[Action, ...]) -> Node:
        if paid == self.betting.stack:
            return self.street_end(street, paid, line)
        return self.decision(_State(street, paid), line)

    def street_end(self, street: int, paid: float, line: tuple[Action, ...]) -> Node:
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
        stack = plain(self.betting.stack - state.paid)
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
            self.largest = max(self.largest, node.extent, key=lambda extent: extent.nodes)
            if len(self.grown) % STATES_BETWEEN_CHECKS == 0:
                self.check(self.largest)
        return node

    def actions(self, state: _State, stack: float, played: Action | None) -> tuple[Action, ...]:
        sizings = (state.player == IP and self.betting.ip_sizings) or self.betting.sizings
        sizing, faced, scale = sizings[state.street], state.faced, 10**self.betting.decimals
        capped = sizing.max_raises is not None and state.wagers > sizing.max_raises
        sizes = () if capped else sizing.raises if faced else sizing.bets
        pot = self.betting.pot + 2 * (state.paid + faced)
        least = faced + max(faced - state.own_bet, self.betting.min_bet)
        wanted = (min(max(size.total(faced, pot), least), stack) for size in sizes)
        totals = {plain(int(round(total * scale, 6) + 0.5) / scale) for total in wanted}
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
            return self.street_end(street, plain(paid + faced), line)
        following = _State(street, paid, 1 - player, faced, action.amount, wagers + action.is_wager)
        return self.decision(following, line)


def _paid(state: _State) -> tuple[float, float]:
    own, other = plain(state.paid + state.own_bet), plain(state.paid + state.faced)
    return (own, other) if state.player == OOP else (other, own)


def _refuse_leftover(line: Sequence[Action]) -> None:
    if line:
        raise UsageError(f"the line goes on with {line[0]} after the betting is over")
