"""Discounted CFR (Brown and Sandholm, arXiv 1809.04040) on an abstract game.

A game is a betting tree, the public cards between its streets, and each player's weighted hands.
A hand's counterfactual value is its payoff summed over the opponent's hands, each weighted by its
chance of coming this far. The players update in turn. Before iteration t + 1 adds its regrets,
the positive ones are scaled by t^ALPHA / (t^ALPHA + 1) and the negative ones by KEEP_LOSS; in the
average strategy, which is the solution, iteration t has the weight t^GAMMA.

Exploitability is the mean of what the two players gain by a best response to that average.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy.solver import layout
from strategy.solver.hands import Hands, NextCard, Side, meeting, seat, unblocked
from strategy.solver.layout import Indices
from strategy.solver.tree import IP, OOP, Node, Step
from strategy.solver.workspace import Mode, Workspace, rows_needed

ALPHA = 1.5
KEEP_LOSS = 0.25
GAMMA = 3
NODE_BYTES = 200
"""What a node takes while the tree is being laid out."""


class PublicState(NamedTuple):
    """A node on one board, with each player's weights times their chance of playing to it."""

    node: Node
    reach: tuple[Doubles, Doubles]
    block: int = 0
    number: int = 0
    board: int = 0


def bytes_needed(root: Node, deals: Sequence[NextCard], cards: Sequence[Indices], jobs: int) -> int:
    """The memory that a `Subgame` with these hands takes, without laying it out."""
    block_nodes = max(root.extent.widest, layout.BLOCK_NODES)
    dealing_nodes = (0, root.extent.street_nodes, block_nodes)[len(deals)]
    rows = rows_needed(block_nodes, dealing_nodes, len(deals), _threads(jobs))
    total = NODE_BYTES * root.extent.nodes + 4 * rows * layout.padded(max(map(len, cards)))
    for player in (OOP, IP):
        for street, live in enumerate(unblocked(cards[player], deals)):
            floats = int(layout.padded(live.sum(axis=1)).sum()) * root.extent.table_rows(
                street, player
            )
            total += 8 * floats + live.size * (layout.HAND.itemsize + 8)
    return int(total)


def _threads(jobs: int) -> int:
    return min(max(jobs, 1), layout.SHARES)


class Subgame:
    """A game and the state of its solution. It is not for use by two threads at once."""

    def __init__(
        self,
        root: Node,
        deals: Sequence[NextCard],
        hands: tuple[Hands, Hands],
        weights: tuple[Doubles, Doubles],
        jobs: int = 1,
    ) -> None:
        self.deals, self.iterations = deals, 0
        self.root = PublicState(
            root, (weights[OOP] / weights[OOP].max(), weights[IP] / weights[IP].max())
        )
        oop_reach, ip_reach = self.root.reach
        self._pairs = float(oop_reach @ meeting(hands[OOP].cards, hands[IP].cards, ip_reach))
        if not self._pairs:
            raise UsageError("the ranges never meet: every pair of hands shares a card")
        self._tree = layout.FlatTree(root)
        if self._tree.blocks[-1].street != len(deals):
            raise ValueError("the tree needs one deal between each two of its streets")
        self._threads = _threads(jobs)
        seated = [(own, seat(own, deals)) for own in hands]
        streets = range(len(deals) + 1)
        self.sides = [
            Side(
                *seated[player],
                seated[1 - player],
                [root.extent.table_rows(s, player) for s in streets],
            )
            for player in (OOP, IP)
        ]
        self._workspace = Workspace(self._tree, deals, self.sides, self._threads)
        self._root_reach = [
            reach[side.seatings[0].hands_on(0)].astype(np.float32)
            for reach, side in zip(self.root.reach, self.sides, strict=True)
        ]
        oop, ip = self.sides
        self._sweeps = [self._workspace.sweep(OOP, oop, ip), self._workspace.sweep(IP, ip, oop)]

    def iterate(self, count: int = 1) -> None:
        for done in range(self.iterations, self.iterations + count):
            for player, sweep in enumerate(self._sweeps):
                sweep.keep_gain, sweep.keep_loss = done**ALPHA / (done**ALPHA + 1), KEEP_LOSS
                sweep.weight = (done + 1) ** GAMMA
                self._sweep_root(player, Mode.LEARN)
            self.iterations += 1

    def value(self, player: int, mode: Mode = Mode.FOLLOW) -> float:
        """What a player gains from a deal, on average."""
        self._sweep_root(player, mode)
        reach = self._root_reach[player].astype(np.float64)
        return float(self._workspace.values[0, : len(reach)] @ reach) / self._pairs

    def exploitability(self) -> float:
        return max(0.0, (self.value(OOP, Mode.EXPLOIT) + self.value(IP, Mode.EXPLOIT)) / 2)

    def _sweep_root(self, player: int, mode: Mode) -> None:
        reach = self._root_reach[1 - player]
        self._workspace.reach[0, : len(reach)] = reach
        self._sweeps[player].mode = mode
        self._workspace.run(self._sweeps[player], 0, 0)

    def strategy(self, at: PublicState) -> Doubles:
        """[action][hand]: how often the player to act takes each action."""
        row = int(self._tree.record(at.block, at.number)["table_row"])
        return self.sides[at.node.step].average(at.node.street, at.board, row, len(at.node.actions))

    def after_action(self, at: PublicState, place: int) -> PublicState:
        place = range(len(at.node.actions))[place]
        (oop, ip), share = at.reach, self.strategy(at)[place]
        reach = (oop * share, ip) if at.node.step is Step.OOP_ACTS else (oop, ip * share)
        number = int(self._tree.record(at.block, at.number)["first_child"]) + place
        return PublicState(at.node.children[place], reach, at.block, number, at.board)

    def after_deal(self, at: PublicState, branch: int) -> PublicState:
        cards = self.deals[at.node.street].cards
        branch = range(cards.shape[1])[branch]
        oop, ip = (
            reach * (side.hands.cards != cards[at.board, branch]).all(axis=1)
            for reach, side in zip(at.reach, self.sides, strict=True)
        )
        block, number = self._tree.entries[at.block, at.number]
        return PublicState(
            at.node.children[0], (oop, ip), block, number, at.board * cards.shape[1] + branch
        )

    def action_values(self, at: PublicState, mode: Mode, strangers: Hands | None = None) -> Doubles:
        """[action][hand]: what the player to act gains by each action; 0 if it meets no hand.

        `mode` says how they play afterwards. `strangers` are hands from outside that player's
        range, which have no strategy to follow.
        """
        player, street = int(at.node.step), at.node.street
        hero, villain, workspace = self.sides[player], self.sides[1 - player], self._workspace
        if strangers is not None:
            seatings = seat(strangers, self.deals)
            hero = Side(strangers, seatings, (villain.hands, villain.seatings), [0] * len(seatings))
            workspace = Workspace(self._tree, self.deals, [hero, villain], self._threads)
        sweep = workspace.sweep(player, hero, villain)
        sweep.mode = mode
        reach = at.reach[1 - player] / (at.reach[1 - player].max() or 1)
        record = self._tree.record(at.block, at.number)
        seated = reach[villain.seatings[street].hands_on(at.board)]
        workspace.reach[:] = 0
        workspace.reach[record[("ip_reach_row", "oop_reach_row")[player]], : len(seated)] = seated
        workspace.run(sweep, at.block, at.board, at.number)

        hands = hero.seatings[street].hands_on(at.board)
        values = np.zeros((len(at.node.actions), len(hero.hands.cards)))
        values[:, hands] = workspace.values[record["first_child"] :][: len(values), : len(hands)]
        met = meeting(hero.hands.cards, villain.hands.cards, reach)
        return np.divide(values, met, out=np.zeros_like(values), where=met > 0)
