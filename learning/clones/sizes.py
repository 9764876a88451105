"""The ways in which bots size a raise, and finding the ways of one player."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.clones.units import Unit
from learning.decisions import Decisions

MOST_FORMULAS, MOST_BANDS = 6, 6
LEAST_RAISES, LEAST_SHARE = 5, 0.04
"""A formula must give at least this many of a player's raises, and this share of them."""
RAISES_A_BAND = 12


class SizeFormula(NamedTuple):
    """A raise of `least` to `most` units, drawn uniformly."""

    unit: Unit
    least: float
    most: float


MIN_RAISE, ALL_IN = SizeFormula(Unit.MIN_RAISES, 1, 1), SizeFormula(Unit.STACKS, 1, 1)


def find_sizings(raises: Decisions) -> list[tuple[SizeFormula, NDArray[np.bool_]]]:
    """A player's sizings, each with the raises that it accounts for. Every raise has one.

    Bots size by formula, so exact formulas such as "three times the bet" are taken first,
    greedily. The raises left over are cut into bands, in the unit in which they vary least.
    """
    found = []
    left = np.ones(len(raises), np.bool_)
    matches = _formula_matches(raises)
    for _ in range(MOST_FORMULAS):
        sizing = max(matches, key=lambda each: np.count_nonzero(matches[each] & left))
        rows = matches[sizing] & left
        if rows.sum() < max(LEAST_RAISES, LEAST_SHARE * len(raises)):
            break
        found.append((sizing, rows))
        left = left & ~rows
    return found + (_bands(raises, left) if left.any() else [])


def _scale(unit: Unit, raises: Decisions) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each raise, the amount that a size of 0 would make, and the chips in one unit."""
    call, least, most = raises.offer.T
    pot, to_call = (raises.column(name) * raises.big_blind for name in ("pot", "to_call"))
    start, step = {
        Unit.POTS: (call, pot + to_call),
        Unit.BARE_POTS: (0, pot),
        Unit.BLINDS: (call, raises.big_blind),
        Unit.BETS: (0, call),
        Unit.MIN_RAISES: (0, least),
        Unit.STACKS: (0, most),
    }[unit]
    return np.asarray(start, np.float64), np.asarray(step, np.float64)


def _sizes(unit: Unit, raises: Decisions) -> NDArray[np.float64]:
    start, step = _scale(unit, raises)
    return np.maximum(raises.amount - start, 1) / np.maximum(step, 1)


def _formula_matches(raises: Decisions) -> dict[SizeFormula, NDArray[np.bool_]]:
    """For each likely formula, the raises that it gives to within a chip. Plain ones are first."""
    _, least, most = raises.offer.T
    matches = {MIN_RAISE: raises.amount <= least, ALL_IN: raises.amount >= most}
    unclipped = (least < raises.amount) & (raises.amount < most)
    for unit in sorted(set(Unit) - {Unit.LEGAL_RANGE}):
        start, step = _scale(unit, raises)
        sizes = _sizes(unit, raises)[unclipped & (step > 0)]
        values, counts = np.unique(sizes.round(2), return_counts=True)
        for size in values[np.argsort(-counts, kind="stable")[: 2 * MOST_FORMULAS]].tolist():
            amounts = np.clip(start + size * step, least, most)
            matches.setdefault(SizeFormula(unit, size, size), np.abs(amounts - raises.amount) <= 1)
    return matches


def _bands(
    raises: Decisions, rows: NDArray[np.bool_]
) -> list[tuple[SizeFormula, NDArray[np.bool_]]]:
    units = (Unit.POTS, Unit.BLINDS, Unit.STACKS)
    unit = min(units, key=lambda each: np.log(_sizes(each, raises)[rows]).std())
    sizes = _sizes(unit, raises)
    ordered = np.flatnonzero(rows)[np.argsort(sizes[rows], kind="stable")]
    bands = []
    for band in np.array_split(ordered, min(max(len(ordered) // RAISES_A_BAND, 1), MOST_BANDS)):
        least, most = np.quantile(sizes[band], [0.2, 0.8]).tolist()
        bands.append((SizeFormula(unit, least, most), np.isin(np.arange(len(raises)), band)))
    return bands
