"""A betting tree and two players' hands as the flat records of game.h."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.native import FLOAT, INT, POINTER
from strategy.solver.tree import Node, Step

LANES, MAX_STREETS, MAX_ACTIONS, MAX_HANDS, CARDS, SHARES = 8, 3, 16, 1328, 52, 16
BLOCK_NODES = 96
"""Lines share a block up to this size, which fills the lanes and still fits the cache."""

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

NODE = np.dtype(
    [
        *((name, "i4") for name in ("step", "first_child", "children", "table_row")),
        *((name, "i4") for name in ("oop_reach_row", "ip_reach_row", "source")),
        ("stake", "f4"),
    ]
)
HAND = np.dtype([("rank", "u4"), ("parent", "i2"), ("twin", "i2"), ("cards", "u1", 2)], align=True)


class LayerRecord(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("hands", "counts", "starts", "regrets", "sums")),
        ("stride", INT),
    )


class SideRecord(ctypes.Structure):
    _fields_ = (("streets", LayerRecord * MAX_STREETS), ("equity", POINTER))


class GameRecord(ctypes.Structure):
    _fields_ = (
        ("nodes", POINTER),
        ("blocks", POINTER),
        ("branches", INT * MAX_STREETS),
        ("chance", FLOAT * MAX_STREETS),
        ("row_vectors", INT),
        ("block_rows", INT),
    )


class SweepRecord(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("game", "hero", "villain")),
        *((name, INT) for name in ("player", "mode", "threads")),
        *((name, FLOAT) for name in ("keep_gain", "keep_loss", "weight")),
    )


def padded(hands: Any) -> Any:
    """A count of hands, or an array of counts, rounded up to whole vectors."""
    return -(-hands // LANES) * LANES


def aligned_zeros(count: int) -> Floats:
    spare = np.zeros(count + 16, np.float32)
    skip = -spare.ctypes.data % 64 // 4
    return spare[skip : skip + count]


class Block(NamedTuple):
    street: int
    first_node: int
    nodes: int
    entries: int
    first_child: int
    children: int


class FlatTree:
    """The tree cut into blocks, each holding some lines' betting on one street."""

    def __init__(self, root: Node) -> None:
        self.blocks: list[Block] = []
        self.entries: dict[tuple[int, int], tuple[int, int]] = {}
        """From the block and number of a deal to those of the node that follows it."""
        self._records: list[tuple[float, ...]] = []
        self._table_rows = [[0, 0] for _ in range(MAX_STREETS)]
        groups = [[(0, root)]]
        for group in groups:
            first_node, first_child = len(self._records), len(groups)
            for lines in _grouped(self._add(group)):
                for entry, (source, _) in enumerate(lines):
                    self.entries[len(self.blocks), source] = (len(groups), entry)
                groups.append(lines)
            street, nodes = group[0][1].street, len(self._records) - first_node
            children = len(groups) - first_child
            self.blocks.append(Block(street, first_node, nodes, len(group), first_child, children))
        self.node_records = np.array(self._records, NODE)
        self.block_records = np.array(self.blocks, np.int32)
        self._records.clear()

    def record(self, block: int, number: int) -> Any:
        return self.node_records[self.blocks[block].first_node + number]

    def _add(self, lines: Sequence[tuple[int, Node]]) -> list[tuple[int, Node]]:
        """Record one block, and return the lines that go on from its deals."""
        queue = [(node, entry, entry, source) for entry, (source, node) in enumerate(lines)]
        onward = []
        for number, (node, oop_row, ip_row, source) in enumerate(queue):
            first, actions, table_row = len(queue), len(node.actions), 0
            if node.step is Step.DEAL:
                onward += [(number, child) for child in node.children]
            elif actions == 1:
                queue.append((node.children[0], oop_row, ip_row, 0))
            elif actions:
                table_row = self._table_rows[node.street][node.step]
                self._table_rows[node.street][node.step] += actions
                for place, child in enumerate(node.children, first):
                    rows = (place, ip_row) if node.step is Step.OOP_ACTS else (oop_row, place)
                    queue.append((child, *rows, 0))
            self._records.append(
                (node.step, first, actions, table_row, oop_row, ip_row, source, node.stake)
            )
        return onward


def _grouped(lines: Sequence[tuple[int, Node]]) -> list[list[tuple[int, Node]]]:
    groups: list[list[tuple[int, Node]]] = []
    room = 0
    for source, node in lines:
        if node.street_nodes > room:
            groups.append([])
            room = BLOCK_NODES
        groups[-1].append((source, node))
        room -= node.street_nodes
    return groups


class Deal(NamedTuple):
    """The public card that opens a street."""

    cards: Indices
    """[board of the street before][branch]. Boards are numbered in this order."""
    chance: float
    """The probability of each branch that neither hand blocks."""


@dataclass(frozen=True, slots=True)
class Hands:
    """One player's hands."""

    cards: Indices
    """[hand][2]. Hands that share a card never meet."""
    ranks: NDArray[np.uint32]
    """[board of the last street][hand]. A higher rank wins."""
    equity: Floats | None = None
    """[hand][opponent's hand]: stakes won at the first deal, on top of the play that follows."""


def unblocked(cards: Indices, deals: Sequence[Deal]) -> list[NDArray[np.bool_]]:
    """For each street, [board][hand]: whether the board leaves both of the hand's cards."""
    live = [np.ones((1, len(cards)), np.bool_)]
    for deal in deals:
        dealt = deal.cards[:, :, None]
        left = live[-1][:, None, :] & (dealt != cards[:, 0]) & (dealt != cards[:, 1])
        live.append(left.reshape(deal.cards.size, len(cards)))
    return live


class Seating:
    """One player's hands on each board of a street: weakest first, and blocked ones left off."""

    def __init__(self, live: NDArray[np.bool_], ranks: NDArray[np.uint32] | None) -> None:
        keys = ~live if ranks is None else np.where(live, ranks, np.iinfo(np.uint32).max)
        self.order = np.argsort(keys, axis=1, kind="stable").astype(np.int16)
        """[board][place]: the hand there."""
        self.counts = live.sum(axis=1, dtype=np.int32)
        self.places = np.full((len(live), live.shape[1] + 1), -1, np.int16)
        """[board][hand]: its place. An extra column gives hand -1 the place -1."""
        self.places[np.arange(len(live))[:, None], self.order] = np.arange(live.shape[1])

    def hands_on(self, board: int) -> NDArray[np.int16]:
        return self.order[board, : self.counts[board]]


def seat(hands: Hands, deals: Sequence[Deal]) -> list[Seating]:
    live = unblocked(hands.cards, deals)
    return [Seating(street, hands.ranks if street is live[-1] else None) for street in live]


class Side:
    """One player's records on every street, with room for `table_rows` actions on each."""

    def __init__(
        self,
        hands: Hands,
        seatings: Sequence[Seating],
        opponent: tuple[Hands, Sequence[Seating]],
        table_rows: Sequence[int],
    ) -> None:
        self.hands, self.seatings = hands, seatings
        self.record = SideRecord()
        self._arrays: list[tuple[NDArray[Any], ...]] = []
        twins = twins_of(hands.cards, opponent[0].cards)
        for street, (seating, rows) in enumerate(zip(seatings, table_rows, strict=True)):
            records = self._hand_records(street, twins, opponent[1][street])
            lengths = padded(seating.counts.astype(np.int64)) * rows
            ends = np.cumsum(lengths)
            regrets, sums = aligned_zeros(ends[-1]), aligned_zeros(ends[-1])
            self._arrays.append((records, seating.counts, ends - lengths, regrets, sums))
            addresses = (array.ctypes.data for array in self._arrays[-1])
            self.record.streets[street] = LayerRecord(*addresses, len(hands.cards))
        if hands.equity is not None:
            own, other = seatings[0].order[0], opponent[1][0].order[0]
            self._equity = np.zeros((padded(len(own)), len(other)), np.float32)
            self._equity[: len(own)] = hands.equity[own][:, other]
            self.record.equity = self._equity.ctypes.data

    def _hand_records(self, street: int, twins: Indices, opponent: Seating) -> NDArray[Any]:
        order = self.seatings[street].order
        boards = np.arange(len(order))[:, None]
        records = np.zeros(order.shape, HAND)
        records["cards"] = self.hands.cards.astype(np.uint8)[order]
        records["twin"] = opponent.places[boards, twins[order]]
        if street == len(self.seatings) - 1:
            records["rank"] = self.hands.ranks[boards, order]
        if street:
            before = self.seatings[street - 1].places
            records["parent"] = before[boards // (len(order) // len(before)), order]
        return records

    def average(self, street: int, board: int, table_row: int, actions: int) -> NDArray[np.float64]:
        """[action][hand]: the average strategy at a decision, and 0 for a blocked hand."""
        _, _, starts, _, sums = self._arrays[street]
        hands = self.seatings[street].hands_on(board)
        frequencies = np.zeros((actions, len(self.hands.cards)))
        frequencies[:, hands] = 1
        if actions > 1:
            width = padded(len(hands))
            table = sums[starts[board] + table_row * width :][: actions * width]
            rows = table.reshape(-1, actions, LANES).swapaxes(0, 1).reshape(actions, width)
            shares = rows[:, : len(hands)].astype(np.float64) + 1e-18
            frequencies[:, hands] = shares / shares.sum(axis=0)
        return frequencies


def twins_of(cards: Indices, others: Indices) -> Indices:
    """For each hand, the one of `others` with the same two cards, or -1."""
    by_cards = np.full((CARDS, CARDS), -1)
    by_cards[others[:, 0], others[:, 1]] = by_cards[others[:, 1], others[:, 0]] = range(len(others))
    return by_cards[cards[:, 0], cards[:, 1]]
