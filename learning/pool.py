"""Millions of examples, thinned and packed into a byte an input so that they fit in memory."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategy.opponents.examples import MODEL_INPUTS, Examples
from strategy.opponents.network import HERO_BET_INPUT, ROWS_A_HAND, SITUATION_INPUTS
from strategy.opponents.tally import HERO_CELL, NEARBY_UNIT, SUMMARY_INPUTS, WHOLE_SPOT_CELL

STEPS_A_UNIT = 63
# Most decisions are made in tiny pots, where they tell the least and matter the least.
UNRAISED_KEPT, SMALL_POT_KEPT, WHOLLY_KEPT_POT = 0.25, 0.55, 12
LEAST_CONTRAST, FEWEST_COUNTED = 2, 8
"""In doublings of the odds of a fold or a raise, and in decisions."""

PACKED = np.dtype(
    [
        ("summary", np.int8, SUMMARY_INPUTS),
        ("inputs", np.int8, MODEL_INPUTS),
        ("rows", np.int16, ROWS_A_HAND),
        ("choice", np.int8),
        ("can_raise", np.int8),
        ("pot", np.float32),
    ]
)
Pool = NDArray[Any]
"""An array of `PACKED`."""


def fill_pool(games: Iterable[Examples], size: int, rng: np.random.Generator) -> Pool:
    """Up to `size` examples. Which are kept depends on the situation alone, so it biases no fit."""
    pool, filled = np.empty(size, PACKED), 0
    for examples in games:
        chances = np.interp(examples["pot"], (0, WHOLLY_KEPT_POT), (SMALL_POT_KEPT, 1))
        chances[examples["unraised"] > 0] = UNRAISED_KEPT
        kept = examples[rng.random(len(examples)) < chances][: size - filled]
        room = pool[filled : filled + len(kept)]
        for name in ("summary", "inputs"):
            room[name] = np.rint(kept[name] * STEPS_A_UNIT).clip(-127, 127)
        for name in ("rows", "choice", "can_raise", "pot"):
            room[name] = kept[name]
        if (filled := filled + len(kept)) == size:
            break
    return pool[:filled]


def singling_out(pool: Pool) -> Pool:
    """The rare answers to the hero's bets by players who have met them unlike other people's.

    Like the thinning, this looks only at the inputs.
    """
    pool = pool[pool["inputs"][:, HERO_BET_INPUT] > 0]
    nearby = pool["inputs"][:, SITUATION_INPUTS:].reshape(len(pool), 3, -1)
    figures = nearby[:, :, [WHOLE_SPOT_CELL, HERO_CELL]] / np.float32(STEPS_A_UNIT * NEARBY_UNIT)
    contrast = np.abs(figures[:, :2, 1] - figures[:, :2, 0]).max(axis=1)
    is_counted = figures[:, 2, 1] > np.log2(FEWEST_COUNTED)
    return pool.compress((contrast > LEAST_CONTRAST) & is_counted)
