"""Boosted trees as one plain array, in the layout of `Node` in sparring.h."""

import numpy as np
from numpy.typing import NDArray

from holdem.errors import UsageError

NODE = np.dtype([("column", "<i4"), ("skip", "<i4"), ("value", "<f4")])
LEAF = -1

Forest = NDArray[np.void]
NO_FOREST: Forest = np.empty(0, NODE)


def check_forest(forest: Forest, columns: int) -> None:
    """Every step must go forward and stay in bounds, so that a walk always ends."""
    if forest.dtype != NODE or forest.ndim != 1:
        raise UsageError("a forest is not an array of nodes")
    if np.any((forest["column"] < LEAF) | (forest["column"] >= columns)):
        raise UsageError("a tree splits on a column that does not exist")
    if np.any((forest["skip"] <= np.arange(len(forest))) | (forest["skip"] > len(forest))):
        raise UsageError("a tree has a branch that leads backward or out of its forest")
    if not np.all(np.isfinite(forest["value"])):
        raise UsageError("a tree holds a value that is not a number")
