"""How lucky a player was in a game, as numbers whose mean is exactly zero.

Give every seat a model. A rule bot is its own. Anyone else is modelled by their habits in the
series so far, which are rough but quick. Let V be the hero's expected stack after the hand, if the
models play on from some point. Then

    luck = the real stack - V(before the deal) - the sum of the advantages,

where the advantage of a decision by a seat that is not its own model is V(after the real move)
minus V(after the model's move). Every other step of the hand (a card, or a rule bot's move)
follows the very distribution that V averages over, so it leaves V unchanged on average. The mean
of luck is therefore zero however wrong the models are; good ones only make it explain more.

Each V is an unbiased average of rollouts. An advantage is also averaged over the cards that the
rule bots might hold, given how they have played, which removes the luck of running into the
top of a range. All-in equity is the special case in which no decision is left.

Chips compound, and a busted player wins no more. So luck is measured for several functions of
the stack, early and late in the game, and `estimate.py` learns what each is worth in final chips.
"""

import ctypes
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena.sparring.bot import SparringBot
from arena.table.fast import HandInPlay
from arena.table.record import PlayedGame
from holdem.betting import MAX_SEATS, Betting
from holdem.errors import UsageError
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.strength.holding import load_strengths

WORTHS = 3
"""The functions of the stack: itself, and two bulges that are 0 with no chips and with all."""
MOST_SAMPLES = 10_000
HABITS_SIZE = 4 * 4 * (12 * 4 + 2)
"""The floats in the `Habits` of habits.h."""

_luck_of_game = Kernel("luck_of_game", None, POINTER, POINTER, INT, ctypes.c_char_p, POINTER)


class _Judge(ctypes.Structure):
    _fields_ = (
        *((name, POINTER * MAX_SEATS) for name in ("bots", "habits")),
        ("play", HandInPlay),
        ("seed", UINT64),
        *((name, INT) for name in ("hero", "samples")),
    )


class LuckMeter:
    """Measures the first player's luck through one series.

    `bots` has each player's sparring bot, or None. `samples` is the rollouts for each estimate
    in a small pot; bigger pots get more.
    """

    def __init__(self, bots: Sequence[SparringBot | None], samples: int) -> None:
        if not 1 <= samples <= MOST_SAMPLES:
            raise UsageError(f"luck needs 1 to {MOST_SAMPLES:,} samples, not {samples}")
        load_strengths()
        self._bots, self._samples = bots, samples
        self._habits = np.zeros((len(bots), HABITS_SIZE), np.float32)

    def measure(self, game: PlayedGame, seating: Sequence[int], seed: int) -> NDArray[np.float64]:
        """`1 + 2 * WORTHS` numbers in chips, of which the first is the plain sum over the hands.

        `seating` has the player in each seat.
        """
        if not sorted(seating) == list(range(len(self._bots))) == list(range(len(game.names))):
            raise UsageError(f"game {game.id}: {list(seating)} does not seat each player once")
        play = HandInPlay(
            game.bots_seed or 0, Betting(seating.index(0)), ranking=game.rules.ranking
        )
        judge = _Judge(play=play, seed=seed)
        judge.hero, judge.samples = seating.index(0), self._samples
        for seat, player in enumerate(seating):
            # On another engine a sparring bot meets other offers, and its draws are not known.
            bot = None if game.bots_seed is None else self._bots[player]
            # A clone's forests are some thirty times too slow for rollouts.
            if bot and not any(len(rule.forest) for rule in bot.rules):
                judge.bots[seat] = bot.address
            else:
                judge.habits[seat] = self._habits[player].ctypes.data

        luck = np.zeros((len(game.records), WORTHS))
        records = game.records
        _luck_of_game(ctypes.byref(judge), records, len(records), game.log, luck.ctypes.data)
        left = 1 - np.arange(1, len(luck) + 1) / game.rules.rounds
        return np.concatenate([[luck[:, 0].sum()], left @ luck, (left * (1 - left)) @ luck])
