"""A growing tree, laid out as the arrays that sweep.c reads."""

import math
from collections import defaultdict
from functools import cache

import numpy as np

from strategy.betting_round import realisation
from strategy.betting_round.payoffs import contenders, payoffs
from strategy.betting_round.table import FOLD, MOST_SEATS, NOBODY, RoundBetting
from strategy.betting_round.tree import GrowingTree, RoundNode

MOST_ACTIONS = 6
DEEP = 100
FIRST_SHARE, FIRST_TIGHTENING = 0.5, 0.35
"""At first this share of hands would pay a pot to play on, times the second for each raise."""
FIRST_REGRET = 0.4
"""Times the geometric mean of the pot and the stack. It makes the first steps small."""

_NO_CHILDREN = (0,) * MOST_ACTIONS
_NODE = np.dtype(
    [
        *((name, np.int32) for name in ("seat", "live", "number", "actions")),
        ("children", np.int32, MOST_ACTIONS),
        *((name, np.float32) for name in ("attention", "first_regret", "first_share")),
    ]
)
_ENDING = np.dtype(
    [
        *(("count", np.int32), ("seats", np.int32, MOST_SEATS)),
        *((name, np.int32) for name in ("aggressor", "depth", "correction", "deals", "is_shrunk")),
        ("bets", np.float64, MOST_SEATS),
    ],
    align=True,
)


class Layout:
    """A stub that is opened leaves its ending behind, unused."""

    def __init__(self, tree: GrowingTree) -> None:
        self._tree, self._expansions = tree, 0
        seats = len(tree.nodes[0].betting.bets)
        self.nodes, self.endings = np.zeros(0, _NODE), np.zeros(0, _ENDING)
        self.payoffs = np.zeros((0, seats, seats), np.float32)
        self.decisions = self.height = 0

    def catch_up(self) -> None:
        """Lay out the nodes that the tree has added or expanded since the last time."""
        nodes, known = self._tree.nodes, len(self.nodes)
        if len(nodes) == known:
            return
        self.nodes = np.concatenate([self.nodes, np.zeros(len(nodes) - known, _NODE)])
        self.nodes["seat"][known:] = NOBODY
        self.height = max(self.height, *(node.depth + 1 for node in nodes[known:]))
        self._add_endings([n for n in range(known, len(nodes)) if not nodes[n].actions])
        self._add_decisions(sorted({n for n, _ in self._tree.expansions[self._expansions :]}))
        self._expansions = len(self._tree.expansions)

    def _add_endings(self, numbers: list[int]) -> None:
        endings, known = [self._tree.nodes[number].ending for number in numbers], len(self.endings)
        self.nodes["number"][numbers] = known + np.arange(len(numbers))
        self.nodes["live"][numbers] = [_live_bits(ending.live) for ending in endings]
        self.endings = np.concatenate([self.endings, np.zeros(len(endings), _ENDING)])
        self.payoffs = np.pad(self.payoffs, ((0, len(endings)), (0, 0), (0, 0)))
        alike = defaultdict[int, dict[int, RoundBetting]](dict)
        for place, ending in enumerate(endings, known):
            alike[len(ending.live)][place] = ending
        for group in alike.values():
            self._value([*group], [*group.values()])

    def _value(self, places: list[int], endings: list[RoundBetting]) -> None:
        """Endings with equally many players are valued together."""
        table, count, records = endings[0].table, len(endings[0].live), self.endings
        bets = np.array([ending.bets for ending in endings])
        seats = np.array([contenders(ending) for ending in endings])
        self.payoffs[places, :, :count] = payoffs(table, bets, seats)
        behind = np.take_along_axis(table.limits - bets, seats, axis=1)
        shows_down = (behind.min(axis=1) <= 0) | (count == 1)
        effective = np.sort(behind, axis=1)[:, -min(count, 2)]
        depths = realisation.depth_of(effective / (bets.sum(axis=1) + sum(table.antes)))
        records["count"][places], records["seats"][places, :count] = count, seats
        records["bets"][places, : len(table.stacks)] = bets
        records["aggressor"][places] = [ending.aggressor for ending in endings]
        records["depth"][places] = np.where(shows_down, NOBODY, depths)
        records["correction"][places] = NOBODY

    def _add_decisions(self, numbers: list[int]) -> None:
        nodes, records = [self._tree.nodes[number] for number in numbers], self.nodes
        if any(len(node.actions) > MOST_ACTIONS for node in nodes):
            raise ValueError(f"a node has at most {MOST_ACTIONS} actions")
        opened = np.array(numbers, np.intp)[records["seat"][numbers] == NOBODY]
        records["number"][opened] = self.decisions + np.arange(len(opened))
        self.decisions += len(opened)
        records["seat"][numbers] = [node.betting.seat for node in nodes]
        records["live"][numbers] = [_live_bits(node.betting.live) for node in nodes]
        records["actions"][numbers] = [len(node.actions) for node in nodes]
        padded = [(node.children + _NO_CHILDREN)[:MOST_ACTIONS] for node in nodes]
        records["children"][numbers] = np.reshape(padded, (-1, MOST_ACTIONS))
        records["attention"][numbers] = [node.attention for node in nodes]
        records["first_regret"][numbers] = [_first_regret(node.betting) for node in nodes]
        children = [child for node in nodes for child in node.children]
        records["first_share"][children] = [each for node in nodes for each in _first_shares(node)]


@cache
def _live_bits(seats: tuple[int, ...]) -> int:
    return sum(1 << seat for seat in seats)


def _first_regret(betting: RoundBetting) -> float:
    stack = min(betting.effective_stack - betting.bets[betting.seat], DEEP)
    return FIRST_REGRET * math.sqrt(betting.pot * stack)


def _first_shares(node: RoundNode) -> list[float]:
    """The share of all hands that the first strategy gives to each action."""
    betting = node.betting
    offered = FIRST_SHARE * betting.pot * FIRST_TIGHTENING**betting.raises
    paid = ((action.amount or betting.top) - betting.bets[betting.seat] for action in node.actions)
    shares = [offered / max(each, offered) for each in paid]
    return [0, *shares[1:]] if node.actions[0] == FOLD else shares
