"""The records of subgame.h, and a betting tree laid out in them."""

import ctypes
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Floats
from holdem.system.native import FLOAT, INT, POINTER
from strategy.solver.tree import Node, Step

LANES, MAX_STREETS, MAX_ACTIONS, MAX_HANDS, CARDS, SHARES = 8, 3, 16, 1328, 52, 16
BLOCK_NODES = 96
"""Lines share a block up to this size, which fills the lanes and still fits the cache."""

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
        ("deals", INT),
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
            if actions > MAX_ACTIONS:
                raise ValueError(f"a node has at most {MAX_ACTIONS} actions")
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
        if node.extent.street_nodes > room:
            groups.append([])
            room = BLOCK_NODES
        groups[-1].append((source, node))
        room -= node.extent.street_nodes
    return groups
