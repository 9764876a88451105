"""Computes the preflop tables in strategy/data: `python -m scripts.make_preflop` (two minutes)."""

from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.atomic import replacing
from holdem.cards import CLASS_NAMES
from strategy.enumeration import Enumerator
from strategy.matchup import Matchup
from strategy.preflop import HEADS_UP_FILE, top_classes
from strategy.ranges import COMBO_CLASSES, COMBO_SETS, Range

CLASSES = len(CLASS_NAMES)
# Classes are ordered by their mean equity against these shares of the best hands.
RIVALS = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)

Table = NDArray[np.float64]


def count_deals() -> Table:
    members = np.eye(CLASSES)[COMBO_CLASSES]
    deals: Table = members.T @ (COMBO_SETS[:, None] & COMBO_SETS == 0) @ members
    return deals


def enumerate_heads_up() -> tuple[Table, Table]:
    ranges = [Range.parse(name) for name in CLASS_NAMES]
    equities, ties = np.zeros((2, CLASSES, CLASSES))
    for first, second in combinations_with_replacement(range(CLASSES), 2):
        result = Enumerator(Matchup([ranges[first], ranges[second]])).equities()
        equities[first, second], equities[second, first] = result.equities
        ties[first, second], ties[second, first] = result.ties
    return equities, ties


def order_classes(equities: Table, deals: Table) -> NDArray[np.intp]:
    """The order decides who the rivals are, so refine it until it settles."""
    order = np.argsort(-equities.mean(axis=1))
    for _ in range(20):
        rivals = [top_classes(order, share) for share in RIVALS]
        scores = [np.average(equities[:, top], axis=1, weights=deals[:, top]) for top in rivals]
        order = np.argsort(-np.mean(scores, axis=0))
    return order


def save(path: Path, **tables: Any) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **tables)
    print(f"Wrote {path}")


def main() -> None:
    deals, (equities, ties) = count_deals(), enumerate_heads_up()
    save(
        HEADS_UP_FILE,
        equities=equities.astype(np.float32),
        ties=ties.astype(np.float32),
        deals=deals.astype(np.uint8),
        order=order_classes(equities, deals).astype(np.uint8),
    )


if __name__ == "__main__":
    main()
