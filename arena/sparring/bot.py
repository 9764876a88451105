"""A sparring bot: a named decision list, which either table can seat."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from arena.sparring.charts import Chart, equity_chart
from arena.sparring.rules import Rule, fold, pack_rules
from holdem.betting import NOBODY, Betting
from holdem.cards import CLASS_NAMES, Cards
from holdem.errors import UsageError
from holdem.hand import Hand, Kind
from holdem.player import Strategy, Turn
from holdem.rules import Move, Rules
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.features import feature_names
from strategy.strength.holding import board_set, hole_set, load_strengths

MAX_TRIALS = 100_000


class _Sparring(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("rules", "nodes", "chart")),
        *((name, INT) for name in ("rule_count", "trials")),
    )


class _Move(ctypes.Structure):
    _fields_ = (("kind", INT), ("amount", INT))


_move = Kernel("sparring_move", _Move, POINTER, POINTER, UINT64, UINT64, POINTER)
_chances = Kernel("sparring_chances", None, POINTER, POINTER, INT, POINTER)


@dataclass(frozen=True, eq=False)
class SparringBot:
    """Plays the first rule that applies and passes its chance. If none does, checks or folds."""

    name: str
    rules: Sequence[Rule] = field(repr=False)
    trials: int = 0
    """The deals sampled for `equity` after the flop. With none, it is read from a table."""
    chart: Chart = field(default_factory=equity_chart, repr=False)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # The packed form holds pointers, which mean nothing in another process.
        return type(self), (self.name, self.rules, self.trials, self.chart)

    @cached_property
    def _packed(self) -> tuple[_Sparring, object]:
        """The struct, and the arrays that it points into."""
        load_strengths()
        chart = np.array(self.chart, np.float32)
        if chart.shape != (len(CLASS_NAMES),) or not 0 <= self.trials <= MAX_TRIALS:
            raise UsageError(f"{self.name}: needs a chart of 169 and 0 to {MAX_TRIALS:,} trials")
        rules, nodes = pack_rules([*self.rules, fold()])
        pointers = (rules.ctypes.data, nodes.ctypes.data, chart.ctypes.data)
        return _Sparring(*pointers, len(rules), self.trials), (rules, nodes, chart)

    @property
    def address(self) -> int:
        """The bot's `Sparring *`, valid while this object lives."""
        return ctypes.addressof(self._packed[0])

    def named(self, name: str) -> Self:
        return replace(self, name=name)

    def move(self, betting: Betting, hole: Cards, board: Cards, seed: int) -> Move:
        """The bot's move for the seat to act."""
        if not 0 <= betting.to_act < betting.seats:
            raise UsageError("the betting is over")
        cards = hole_set(hole, board), board_set(board)
        move = _move(self.address, ctypes.byref(betting), *cards, ctypes.byref(UINT64(seed)))
        return Move(Kind(move.kind), move.amount)

    def chances(self, features: NDArray[np.float32]) -> NDArray[np.float64]:
        """The chances of a fold, call and raise in each row. Chart, noise and mood read as 0."""
        rows = np.ascontiguousarray(features, np.float32)
        if rows.shape[1:] != (len(feature_names()),):
            raise UsageError(f"decisions need {len(feature_names())} columns")
        chances = np.zeros((len(rows), 3))
        _chances(self.address, rows.ctypes.data, len(rows), chances.ctypes.data)
        return chances

    def strategy(self, seed: int | None = None, hero: str = "") -> Strategy:
        """The bot as a player of a table that is written in Python. `hero` is a name."""
        return _SparringStrategy(self, seed, hero)


class _SparringStrategy:
    def __init__(self, bot: SparringBot, seed: int | None, hero: str) -> None:
        self._hero = hero
        self._bot, self._rng, self._game = bot, np.random.default_rng(seed), Betting()

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._game = Betting(names.index(self._hero) if self._hero in names else NOBODY)

    def decide(self, turn: Turn) -> Move:
        betting = self._game.copy().follow(turn.hand, turn.seat)
        hole, seed = turn.hand.seats[turn.seat].hole, int(self._rng.integers(2**63))
        move = self._bot.move(betting, hole, turn.hand.board, seed)
        return turn.offer.nearest(move)

    def observe(self, hand: Hand) -> None:
        self._game.follow(hand)
