"""How lucky a seat was in a game, as numbers whose mean is exactly zero.

Give every seat a model: a sparring bot models itself, and a stand-in models anyone else. Let V
be the hero's expected stack after the hand if the models play on from some point. Then

    luck = the real stack - V(before the deal) - the sum of the advantages,

where the advantage of a decision by a seat that is not its own model is V(after the real move)
minus V(after the model's move). Every other step of the hand (a card, or a sparring bot's move)
follows the very distribution that V averages over, so it leaves V unchanged on average. The mean
of luck is therefore zero whatever the stand-in is; a good one only makes it explain more.

Each V is an unbiased average of rollouts. An advantage is also averaged over the cards that the
sparring bots might hold, given how they have played, which removes the luck of running into the
top of a range. All-in equity is the special case in which no decision is left.

Chips compound, and a busted player wins no more. So luck is measured for several functions of
the stack, early and late in the game, and `estimate.py` learns what each is worth in final chips.
"""

import ctypes
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arena.record import ACTION, Game
from arena.sparring.bot import SparringBot
from arena.sparring.styles import STYLES
from arena.table import Play
from holdem.betting import MAX_SEATS, Betting
from holdem.errors import UsageError
from holdem.native import INT, POINTER, UINT64, Kernel

WORTHS = 3
"""The functions of the stack: itself, and two bulges that are 0 with no chips and with all."""
KINDS_OF_LUCK = 1 + 2 * WORTHS
MOST_SAMPLES = 10_000

_luck_of_hand = Kernel("luck_of_hand", None, POINTER, POINTER, ctypes.c_char_p, INT, POINTER)


class _Judge(ctypes.Structure):
    _fields_ = (
        ("models", POINTER * MAX_SEATS),
        ("play", Play),
        ("seed", UINT64),
        *((name, INT) for name in ("known", "hero", "samples")),
    )


@cache
def _stand_in() -> SparringBot:
    return replace(STYLES["calculator"](np.random.default_rng(2)), trials=0)


def luck_of_game(
    game: Game, hero: int, bots: Sequence[SparringBot | None], *, samples: int, seed: int
) -> NDArray[np.float64]:
    """`KINDS_OF_LUCK` numbers in chips, of which the first is the plain sum over the hands.

    `bots` has the sparring bot that played each seat, or None. `samples` is the rollouts for
    each estimate, and grows with the pot.
    """
    if len(bots) != len(game.names) or not 0 <= hero < len(bots):
        raise UsageError(f"game {game.id}: luck needs one of its {len(game.names)} seats")
    if not 1 <= samples <= MOST_SAMPLES:
        raise UsageError(f"luck needs 1 to {MOST_SAMPLES:,} samples, not {samples}")
    bots = [bot if bot and not any(len(rule.forest) for rule in bot.rules) else None for bot in bots]
    models = tuple((bot or _stand_in()).address for bot in bots)
    # On another engine a sparring bot meets other offers, so it is only a model of itself.
    known = sum(1 << seat for seat, bot in enumerate(bots) if bot and game.bots_seed is not None)
    judge = _Judge(models, Play(game.bots_seed or 0, Betting()), seed, known, hero, samples)
    luck = np.zeros((len(game.records), WORTHS))
    address, first_row, row_size = ctypes.addressof(judge), luck.ctypes.data, luck.strides[0]
    for index, (deal, log, _, _) in enumerate(game.records):
        if not deal.stacks[hero]:
            break
        row = first_row + index * row_size
        _luck_of_hand(address, ctypes.addressof(deal), log, len(log) // ACTION.size, row)
    left = 1 - np.arange(1, len(luck) + 1) / game.rules.rounds
    return np.concatenate([[luck[:, 0].sum()], left @ luck, (left * (1 - left)) @ luck])
