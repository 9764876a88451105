"""The ways in which bots size a raise, and finding the ways of one player."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.decisions import Decisions

MOST_FORMULAS, MOST_BANDS = 6, 6
LEAST_RAISES, LEAST_SHARE = 5, 0.04
"""A formula must give at least this many of a player's raises, and this share of them."""
RAISES_A_BAND = 12


class Unit(IntEnum):
    """What a size of `x` raises to. The result is rounded, then kept within the offer."""

    POTS = 0
    """A call, plus `x` times the pot after calling."""
    BARE_POTS = 1
    """`x` times the pot as it stands."""
    BLINDS = 2
    """A call, plus `x` big blinds."""
    BETS = 3
    """`x` times the bet faced."""
    MIN_RAISES = 4
    """`x` times the least raise."""
    STACKS = 5
    """`x` times the all-in."""
    LEGAL_RANGE = 6
    """`x` of the way from the least raise to the all-in."""


class Sizing(NamedTuple):
    """A raise of `least` to `most` units, drawn uniformly."""

    unit: Unit
    least: float
    most: float


MIN_RAISE, ALL_IN = Sizing(Unit.MIN_RAISES, 1, 1), Sizing(Unit.STACKS, 1, 1)


def find_sizings(raises: Decisions) -> list[tuple[Sizing, NDArray[np.bool_]]]:
    """A player's sizings, each with the raises that it accounts for. Every raise has one.

    Bots size by formula, so exact formulas such as "three times the bet" are taken first,
    greedily. The raises left over are cut into bands by their share of the pot.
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
    if left.any():
        sizes = raises.raise_size
        ordered = np.flatnonzero(left)[np.argsort(sizes[left], kind="stable")]
        for band in np.array_split(ordered, np.clip(len(ordered) // RAISES_A_BAND, 1, MOST_BANDS)):
            least, most = np.quantile(sizes[band], [0.2, 0.8]).tolist()
            found.append((Sizing(Unit.POTS, least, most), np.isin(np.arange(len(raises)), band)))
    return found


def _formula_matches(raises: Decisions) -> dict[Sizing, NDArray[np.bool_]]:
    """For each likely formula, the raises that it gives to within a chip. Plain ones are first."""
    call, least, most = raises.offer.T
    pot, to_call = (raises.column(name) * raises.big_blind for name in ("pot", "to_call"))
    lines = {
        Unit.POTS: (call, pot + to_call),
        Unit.BARE_POTS: (0, pot),
        Unit.BLINDS: (call, raises.big_blind),
        Unit.BETS: (0, call),
        Unit.MIN_RAISES: (0, least),
        Unit.STACKS: (0, most),
    }
    matches = {MIN_RAISE: raises.amount <= least, ALL_IN: raises.amount >= most}
    free = (least < raises.amount) & (raises.amount < most)
    for unit, (start, step) in lines.items():
        sizes = ((raises.amount - start) / np.maximum(step, 1))[free & (step > 0)]
        values, counts = np.unique(sizes.round(2), return_counts=True)
        for size in values[np.argsort(-counts, kind="stable")[: 2 * MOST_FORMULAS]].tolist():
            amounts = np.clip(start + size * step, least, most)
            matches.setdefault(Sizing(unit, size, size), np.abs(amounts - raises.amount) <= 1)
    return matches
