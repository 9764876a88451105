"""The rows in which the C sweeps work, and the call that runs one."""

import ctypes
from collections.abc import Sequence
from enum import IntEnum

from holdem.system.native import INT, POINTER, Kernel
from strategy.solver import layout
from strategy.solver.hands import NextCard, Side

_sweep = Kernel("solver_sweep", None, POINTER, INT, INT, INT, POINTER)


class Mode(IntEnum):
    LEARN = 0
    FOLLOW = 1
    """Both players follow the average strategy."""
    EXPLOIT = 2
    """The hero plays a best response to it."""


def rows_needed(block_nodes: int, dealing_nodes: int, deals: int, threads: int) -> int:
    """Given the nodes of the largest block, and of the largest that has children."""
    return 2 * (1 + deals * threads) * block_nodes + layout.SHARES * dealing_nodes


class Workspace:
    """Rows wide enough for the hands of both sides. `reach` and `values` are the first block's."""

    def __init__(
        self, tree: layout.FlatTree, deals: Sequence[NextCard], sides: Sequence[Side], threads: int
    ) -> None:
        width = layout.padded(max(len(side.hands.cards) for side in sides))
        rows = max(block.nodes for block in tree.blocks)
        self._threads = threads
        self._record = layout.GameRecord(
            tree.node_records.ctypes.data,
            tree.block_records.ctypes.data,
            (1, *(deal.cards.shape[1] for deal in deals)),
            (1, *(deal.chance for deal in deals)),
            len(deals),
            width // layout.LANES,
            rows,
        )
        dealing = max(block.nodes if block.children else 0 for block in tree.blocks)
        sheets = layout.aligned_zeros(rows_needed(rows, dealing, len(deals), threads) * width)
        self.reach, self.values = sheets[: 2 * rows * width].reshape(2, rows, width)
        self._address = sheets.ctypes.data

    def sweep(self, player: int, hero: Side, villain: Side) -> layout.SweepRecord:
        addresses = map(ctypes.addressof, (self._record, hero.record, villain.record))
        return layout.SweepRecord(*addresses, player, Mode.LEARN, self._threads)

    def run(self, sweep: layout.SweepRecord, block: int, board: int, start: int = 0) -> None:
        _sweep(ctypes.addressof(sweep), block, board, start, self._address)
