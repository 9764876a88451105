"""Tiers of strength, which stand for all hands on all boards.

On each street, hands are sorted by their equity against a random hand and cut into tiers, which
are narrower among the strongest. A range in outline is a weight on each tier. It depends on the
betting alone, so a search can follow it down a line without dealing any cards.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_NAMES
from holdem.hand import Street
from strategy.opponents.network import BASIS, Weights

TIERS = 32
CENSUS = Path(__file__).parent.with_name("data") / "tiers.npz"
"""All that does not depend on a model, and how often each tier uses each of the network's rows."""

_TIERS = np.dtype(
    [
        ("shares", "f4", TIERS),
        ("strengths", "f4", (len(Street), TIERS)),
        ("hands", "f4", (len(Street), BASIS, TIERS)),
        *((name, "f4", (len(Street) - 1, TIERS, TIERS)) for name in ("onward", "backward")),
        ("beaten", "f4", (len(Street), TIERS, TIERS)),
        ("flopped", "f4", (len(CLASS_NAMES), TIERS)),
    ]
)


def tiers_of(weights: Weights) -> NDArray[Any]:
    """The `Tiers` of tiers.h, with the hands as the model of these weights sees them."""
    tiers = np.empty((), _TIERS)
    with np.load(CENSUS) as census:
        for name in ("shares", "strengths", "onward", "beaten", "flopped"):
            tiers[name] = census[name]
        # A matrix product would round differently from one processor to the next.
        tiers["hands"] = np.einsum("str,rk->skt", census["rows"], weights["hands"], dtype=float)
    tiers["backward"] = tiers["onward"].swapaxes(1, 2)
    return tiers
