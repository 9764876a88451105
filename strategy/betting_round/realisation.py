"""How much of its equity a hand realises after the flop.

A class's share of the pot is its equity against the opponent's range, plus a surplus. The surplus
adds up the hand's playability, its position, its equity, the value bets that a favourite gets paid,
and the bets that push an underdog out once it has only called. All of it grows with the
stack-to-pot ratio. `scripts/make_realisation.py` fits the weights to the postflop solver.

The strength of the player's own range is left out. It would fit the solver better, but a weak hand
would then ride free on the strong ones beside it, however many joined it, and the charts would
re-raise 32s.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.cards import CLASS_NAMES, RANKS
from holdem.system.arrays import Doubles

FILE = Path(__file__).parent.with_name("data") / "realisation.json"
DEPTHS = np.geomspace(0.1, 100, 32)
"""The stack-to-pot ratios at which the surplus is tabulated."""
HALF_GROWN = (1.0, 12.0)
"""The surplus has two parts, which reach half their full size at these stack-to-pot ratios: one
comes with any betting at all, and the other with the implied odds of deep stacks."""
EFFECTS = ("position", "equity", "value", "weak call")


def _traits(name: str) -> dict[str, float]:
    high, low = (RANKS.index(rank) + 2 for rank in name[:2])
    is_pair = high == low
    tops = range(5, 15)
    straights = sum(top - 4 <= low and high <= top for top in tops) + (high == 14 and low <= 5)
    return {
        "any": 1,
        "suited": name.endswith("s"),
        "pair": is_pair,
        "small pair": is_pair * (14 - high) / 12,
        "aces": name == "AA",
        "kings": name == "KK",
        "straights": (not is_pair) * straights / 4,
        "high card": (not is_pair) * (high - 8) / 6,
        "kicker": (not is_pair) * (low - 8) / 6,
        "ace": high == 14 and not is_pair,
        "suited ace": high == 14 and name.endswith("s"),
        "broadway": low >= 10 and not is_pair,
    }


def features(equities: Doubles, in_position: bool, is_caller: bool) -> dict[str, Doubles]:
    """What the surplus of each class is a weighted sum of. sweep.c does the same sum."""
    lead = equities - 0.5
    position = (1 if in_position else -1) * equities * (1 - equities)
    effects = position, lead, np.maximum(lead, 0) ** 2, is_caller * np.maximum(-lead, 0)
    return _playability() | dict(zip(EFFECTS, effects, strict=True))


@cache
def _playability() -> dict[str, Doubles]:
    by_class = [_traits(name) for name in CLASS_NAMES]
    return {name: np.array([each[name] for each in by_class], float) for name in by_class[0]}


def growth(stack_to_pot: ArrayLike) -> Doubles:
    """`[..., part]`: how much of each part of the surplus there is at a depth."""
    ratio = np.asarray(stack_to_pot, float)[..., None]
    return np.asarray(ratio / (ratio + HALF_GROWN))


def weights_at(stack_to_pot: ArrayLike) -> dict[str, Doubles]:
    """Each feature's weight."""
    parts = json.loads(FILE.read_bytes())
    return {name: growth(stack_to_pot) @ weights for name, weights in parts.items()}


def tabulated(playability: Doubles | None = None, streets: int = 3) -> Doubles:
    """For each of `DEPTHS`, a row of playabilities, and a row that starts with `EFFECTS`.

    For a round of betting after the flop, give the `streets` that follow it, and how much of a
    suited hand's playability each class has.
    """
    weights, rows = weights_at(DEPTHS), np.zeros((len(DEPTHS), 2, len(CLASS_NAMES)))
    traits = _playability() if playability is None else {"any": np.ones(1), "suited": playability}
    rows[:, 0] = sum(np.outer(weights[name], trait) for name, trait in traits.items())
    rows[:, 1, : len(EFFECTS)] = np.transpose([weights[name] for name in EFFECTS])
    return rows * streets / 3


def depth_of(stack_to_pot: Doubles) -> NDArray[np.intp]:
    """The nearest of `DEPTHS`."""
    return np.searchsorted(np.sqrt(DEPTHS[1:] * DEPTHS[:-1]), stack_to_pot)
