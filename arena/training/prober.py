"""The hero's stand-in while there is no trained bot: it shows how others answer every size."""

import numpy as np

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import ALL_IN, MIN_RAISE, bet, call, pots

_SIZES = (MIN_RAISE, pots(0.3, 0.3), pots(0.55, 0.25), pots(1, 0.3), pots(2, 0.35), pots(5, 0.5))
_SHARES = np.array([0.11, 0.11, 0.15, 0.12, 0.08, 0.04])


def prober(rng: np.random.Generator) -> SparringBot:
    """Sees many flops, bets and raises with anything, and stakes its stack mostly on good hands."""
    rules = [
        bet(ALL_IN, c.POSTFLOP, c.strength >= 0.9, chance=0.25),
        bet(ALL_IN, c.PREFLOP, c.chart <= 0.05, chance=0.25),
    ]
    shares = _SHARES * rng.uniform(0.3, 1.6) * rng.gamma(4, 0.25, len(_SIZES))
    for size, share in zip(_SIZES, shares.clip(max=1).tolist(), strict=True):
        rules += [
            bet(size, c.POSTFLOP, c.FREE, c.depth >= 1, chance=share),
            bet(size, c.POSTFLOP, c.strength >= 0.82, chance=share),
            bet(size, c.commitment <= 0.15, chance=share / 3),
        ]
    rules += [
        call(c.PREFLOP, c.to_call <= 1, chance=rng.uniform(0.4, 1)),
        call(c.strength - 0.3 * c.commitment - 0.3 * c.price >= rng.uniform(0.35, 0.55)),
    ]
    return SparringBot("prober", rules)
