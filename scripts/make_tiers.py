"""Counts what strategy/opponents/tiers.py needs, over millions of deals. It takes half a minute.

python -m scripts.make_tiers
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_NAMES
from holdem.hand import Street
from holdem.system.arrays import Doubles
from holdem.system.atomic import replacing
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.opponents.network import HAND_ROWS, ROWS_A_HAND
from strategy.opponents.tiers import CENSUS, TIERS
from strategy.strength.holding import load_strengths

DEALS = 8_000_000
NARROWING = 1.6
"""The strongest n tiers hold (n / TIERS) to this power of all hands."""
FIRST_CLASS_ROW = 1

_deal_hands = Kernel("deal_hands", None, INT, UINT64, POINTER, POINTER)


def shares(groups: NDArray[Any], values: NDArray[Any], width: int) -> Doubles:
    """As `[group, value]`: how often a deal of that group has that value."""
    sizes = np.bincount(groups)
    counts = np.bincount(np.ravel(groups * width + values), minlength=len(sizes) * width)
    return counts.reshape(-1, width) / sizes[:, None]


def census(deals: int) -> dict[str, Doubles]:
    load_strengths()
    rows = np.empty((deals, len(Street), ROWS_A_HAND), np.int32)
    strengths = np.empty((deals, len(Street)), np.float32)
    _deal_hands(deals, 0, rows.ctypes.data, strengths.ctypes.data)
    sizes = np.diff(np.rint(deals * np.linspace(0, 1, TIERS + 1) ** NARROWING).astype(int))[::-1]
    held = np.empty((len(Street), deals), np.intp)
    for street in Street:
        weakest_first = np.argsort(strengths[:, street], kind="stable")
        held[street, weakest_first] = np.repeat(np.arange(TIERS), sizes)

    classes = rows[:, Street.PREFLOP, 0] - FIRST_CLASS_ROW
    assert classes.max() == len(CLASS_NAMES) - 1
    on_the_river = np.array([shares(each, held[Street.RIVER], TIERS) for each in held])
    return {
        "shares": sizes / deals,
        "strengths": np.array([np.bincount(held[at], strengths[:, at]) / sizes for at in Street]),
        "onward": np.array([shares(held[at - 1], held[at], TIERS) for at in Street if at]),
        "beaten": on_the_river.cumsum(axis=2) - on_the_river / 2,
        "flopped": shares(classes, held[Street.FLOP], TIERS),
        "rows": np.array([shares(held[at], rows[:, at].T, HAND_ROWS) for at in Street]),
    }


def main() -> None:
    arrays: dict[str, Any] = {name: each.astype(np.float32) for name, each in census(DEALS).items()}
    with replacing(CENSUS) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


if __name__ == "__main__":
    main()
