"""Computes the preflop tables in strategy/data: `python -m scripts.make_preflop` (two minutes)."""

from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_NAMES
from holdem.system.atomic import replacing
from strategy.equity.enumeration import Enumerator
from strategy.equity.matchup import Matchup
from strategy.equity.sampling import Sampler
from strategy.ranges import COMBO_CLASSES, COMBO_SETS, Range
from strategy.strength.all_in import CLASS_SIZES, HEADS_UP_FILE, THREE_WAY_FILE, top_classes

CLASSES = len(CLASS_NAMES)
# Classes are ordered by their mean equity against these shares of the best hands.
RIVALS = (0.03, 0.1, 0.3)
THREE_WAY_TERMS = 6
THREE_WAY_BATCHES, BATCH = 128, 2**16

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
    """The order decides who the rivals are, so refine it a number of times."""
    order = np.argsort(-equities.mean(axis=1))
    for _ in range(20):
        rivals = [top_classes(order, share) for share in RIVALS]
        scores = [np.average(equities[:, top], axis=1, weights=deals[:, top]) for top in rivals]
        order = np.argsort(-np.mean(scores, axis=0))
    return order


def sample_three_way(cell: int, attention: Table) -> Table:
    """One class's equity against each pair of classes, which are dealt as often as `attention`."""
    rivals = Range.of_classes(attention / CLASS_SIZES)
    sampler = Sampler(Matchup([Range.parse(CLASS_NAMES[cell]), rivals, rivals]), seed=cell)
    won, seen = np.zeros((2, CLASSES * CLASSES))
    for _ in range(THREE_WAY_BATCHES):
        combos, ranks, weights = sampler.showdowns(BATCH)
        winners = ranks == ranks.max(axis=0)
        pairs = COMBO_CLASSES[combos[1]] * CLASSES + COMBO_CLASSES[combos[2]]
        won += np.bincount(pairs, weights * winners[0] / winners.sum(axis=0), len(won))
        seen += np.bincount(pairs, weights, len(seen))
    won, seen = (each.reshape(CLASSES, -1) + each.reshape(CLASSES, -1).T for each in (won, seen))
    equities: Table = np.divide(won, seen, out=np.full_like(won, 1 / 3), where=seen > 0)
    return equities


def factor_three_way(order: NDArray[np.intp]) -> tuple[Table, Table]:
    """Each class's matrix cut down to its largest eigenvalues, which also drops most of the noise.

    The better hands get more attention, since those are the ones that go all-in three ways.
    """
    attention = 1 / (np.argsort(order) + 8)
    root = np.sqrt(attention)
    scales, factors = [], []
    for cell in range(CLASSES):
        values, vectors = np.linalg.eigh(sample_three_way(cell, attention) * np.outer(root, root))
        largest = np.argsort(-np.abs(values))[:THREE_WAY_TERMS]
        scales.append(values[largest])
        factors.append(vectors[:, largest].T / root)
    return np.array(scales), np.array(factors)


def save(path: Path, **tables: Any) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **tables)
    print(f"Wrote {path}")


def main() -> None:
    deals, (equities, ties) = count_deals(), enumerate_heads_up()
    order = order_classes(equities, deals)
    save(
        HEADS_UP_FILE,
        equities=equities.astype(np.float32),
        ties=ties.astype(np.float32),
        deals=deals.astype(np.uint8),
        order=order.astype(np.uint8),
    )
    scales, factors = factor_three_way(order)
    save(THREE_WAY_FILE, scales=scales.astype(np.float32), factors=factors.astype(np.float16))


if __name__ == "__main__":
    main()
