"""Measures strategy/data/strengths.npz: `python -m scripts.make_strengths` (about a minute)."""

import numpy as np

from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO, COMBOS
from holdem.system.atomic import replacing
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.strength.holding import PATTERNS, STRENGTHS_FILE, equity_against_random

DEALS = 60_000_000
HOLDINGS_A_PATTERN = 100
PREFLOP_TRIALS = 300_000


def main() -> None:
    equity_sum, seen = np.zeros(PATTERNS, np.float32), np.zeros(PATTERNS, np.int32)
    measure = Kernel("measure_patterns", None, INT, INT, UINT64, POINTER, POINTER)
    measure(DEALS, HOLDINGS_A_PATTERN, 1, equity_sum.ctypes.data, seen.ctypes.data)
    patterns = np.flatnonzero(seen)

    holes = [COMBOS[CLASS_OF_COMBO.index(cell)] for cell in range(len(CLASS_NAMES))]
    preflop = [
        [equity_against_random(hole, (), count, PREFLOP_TRIALS, seed) for count in range(1, 10)]
        for seed, hole in enumerate(holes)
    ]
    with replacing(STRENGTHS_FILE) as draft, draft.open("wb") as file:
        np.savez_compressed(
            file,
            pattern_steps=np.diff(patterns, prepend=0).astype(np.int32),
            pattern_strengths=np.rint(255 * equity_sum[patterns] / seen[patterns]).astype(np.uint8),
            preflop=np.array(preflop, np.float32),
        )
    print(f"{len(patterns):,} patterns written to {STRENGTHS_FILE}")


if __name__ == "__main__":
    main()
