"""Boosted trees as one plain array, in the layout of `ForestNode` in sparring.h."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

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


def join_forests(forests: Iterable[Forest]) -> Forest:
    """One forest whose log-odds are the sum of theirs."""
    moved, start = [NO_FOREST], 0
    for forest in forests:
        moved.append(forest.copy())
        moved[-1]["skip"] += start
        start += len(forest)
    return np.concatenate(moved)


def constant_tree(log_odds: float) -> Forest:
    return np.array([(LEAF, 1, log_odds)], NODE)


def box_tree(bounds: Mapping[int, tuple[float, float]], log_odds: float) -> Forest:
    """A tree that adds `log_odds` where `above < x <= most` in each column, and 0 elsewhere."""
    end = 3 * len(bounds) + 2
    nodes: list[tuple[int, int, float]] = []
    for column, (above, most) in bounds.items():
        nodes += [(column, len(nodes) + 2, above), (LEAF, end, 0), (column, end - 1, most)]
    return np.array([*nodes, (LEAF, end, log_odds), (LEAF, end, 0)], NODE)


def lookup_tree(column: int, log_odds: NDArray[np.floating]) -> Forest:
    """A tree that adds `log_odds[x]`, for a column `x` of whole numbers."""
    lasts = [*np.flatnonzero(np.diff(log_odds)).tolist(), len(log_odds) - 1]
    values, end = log_odds[lasts].tolist(), 2 * len(lasts) - 1
    nodes: list[tuple[int, int, float]] = []
    for last, value in zip(lasts[:-1], values, strict=False):
        nodes += [(column, len(nodes) + 2, last), (LEAF, end, value)]
    return np.array([*nodes, (LEAF, end, values[-1])], NODE)


def export_trees(model: Mapping[str, Any], columns: Sequence[int]) -> Forest:
    """LightGBM's `dump_model()` as a forest. `columns` says which features it was given."""
    nodes: list[tuple[int, int, float]] = []

    def add(node: Mapping[str, Any], tree_end: int) -> None:
        if "leaf_value" in node:
            nodes.append((LEAF, tree_end, node["leaf_value"]))
            return
        place = len(nodes)
        nodes.append((LEAF, 0, 0))
        add(node["left_child"], tree_end)
        nodes[place] = (columns[node["split_feature"]], len(nodes), _round_down(node["threshold"]))
        add(node["right_child"], tree_end)

    for tree in model["tree_info"]:
        add(tree["tree_structure"], len(nodes) + 2 * tree["num_leaves"] - 1)
    return np.array(nodes, NODE)


def _round_down(threshold: float) -> float:
    """The float32 that splits float32 values just as `threshold` does."""
    near = np.float32(threshold)
    return float(near if float(near) <= threshold else np.nextafter(near, np.float32("-inf")))
