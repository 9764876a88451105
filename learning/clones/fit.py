"""Fitting a clone of each player.

Before and after the flop, a clone asks in turn: fold? if not, call? if not, which size?
The first two start from a few trees fitted on the whole field, so that a clone plays like its
rivals in the spots where its original was never seen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from holdem.errors import FeltedError, UsageError
from holdem.hand import Hand, Kind
from learning.clones.boosting import Question, boost
from learning.clones.clone import Branch, Clone
from learning.clones.guards import POSTFLOP_GUARDS, PREFLOP_GUARDS, Guard, guard_trees
from learning.clones.sizes import MIN_RAISE, find_sizings
from learning.decisions import Decisions
from learning.forest import NO_FOREST, join_forests

EQUITY_TRIALS = 200
LEAST_DECISIONS = 100
LEAST_SHOWN = 0.9
"""Cards seen only at showdowns would make a clone that never folds."""
FIELD_TREES = 25

# Every column that moves with the size of a bet is constrained or unused,
# so that a smaller bet never wins more folds than a larger one in the same spot.
_PRESSURE: tuple[str, ...] = (
    "to_call",
    "top",
    "pot",
    "price",
    "bet_to_pot",
    "commitment",
    "facing_all_in",
)
_PRESSURE += ("raw_pot", "raw_price", "raw_bet_to_pot")
_HAND: tuple[str, ...] = (
    "strength",
    "preflop_strength",
    "equity",
    "equity_edge",
    "equity_margin",
    "category",
)
_HAND += ("raw_equity_margin",)
_FOLDS = Question(
    trees=110,
    leaves=16,
    trends=dict.fromkeys(_PRESSURE, 1)
    | dict.fromkeys((*_HAND, "made", "flush_draw", "straight_outs"), -1),
    unused=("bucket", "depth", "raw_depth", "effective", "can_raise", "behind"),
)
_CALLS = Question(trees=110, leaves=16)
_SIZES = Question(trees=30, leaves=6)


class Cloner:
    """Reads hands, given in the order played, and then fits whom it is asked for, but `me`."""

    def __init__(
        self, hands: Iterable[Hand], least_decisions: int = LEAST_DECISIONS, me: str | None = None
    ) -> None:
        self._dealt: Counter[str] = Counter()
        self._shown: Counter[str] = Counter()
        seen = Decisions.of(self._counting(hands), EQUITY_TRIALS)
        counts = np.bincount(seen.player).tolist()
        self.decisions = {
            name: count
            for name, count in sorted(zip(seen.names, counts, strict=True))
            if name != me
            and count >= least_decisions
            and self._shown[name] >= LEAST_SHOWN * self._dealt[name]
        }
        """For each player who can be cloned."""
        self.left_out = sorted(self._dealt.keys() - self.decisions.keys() - {me})
        if not self.decisions:
            raise FeltedError(
                f"nobody can be cloned: that takes {least_decisions:,} decisions, "
                "and hole cards that are known even when folded"
            )
        seen = seen.where(np.isin(seen.player, [seen.names.index(n) for n in self.decisions]))
        postflop = seen.column("street") > 0
        self._preflop = _Phase(seen.where(~postflop), PREFLOP_GUARDS)
        self._postflop = _Phase(seen.where(postflop), POSTFLOP_GUARDS)

    def choose(self, names: Iterable[str]) -> list[str]:
        """The names, once each, if all can be cloned. No names means everybody."""
        chosen = list(dict.fromkeys(names)) or list(self.decisions)
        for name in chosen:
            if name not in self.decisions:
                reason = "was seen too little" if name in self.left_out else "is not in these games"
                raise UsageError(f"{name!r} {reason}; choose from {', '.join(self.decisions)}")
        return chosen

    def clone(self, name: str) -> Clone:
        phases = self._preflop.choices(name), self._postflop.choices(name)
        return Clone(name, self.decisions[name], EQUITY_TRIALS, *phases)

    def clones(self) -> Iterator[Clone]:
        return map(self.clone, self.decisions)

    def _counting(self, hands: Iterable[Hand]) -> Iterator[Hand]:
        for hand in hands:
            self._dealt.update(seat.name for seat in hand.seats if seat.stack)
            self._shown.update(seat.name for seat in hand.seats if seat.stack and seat.hole)
            yield hand


class _Gate:
    """One question, asked of the decisions that reach it."""

    def __init__(self, kind: Kind, question: Question, seen: Decisions) -> None:
        self._kind, self._question, self._seen = kind, question, seen
        self._field = boost(replace(question, trees=FIELD_TREES), seen.features, seen.kind == kind)

    def choice(self, name: str, guards: tuple[Guard, ...]) -> Branch:
        rows = _rows_of(name, self._seen)
        own = self._seen.where(rows)
        start = self._field.where(rows)
        answer = boost(self._question, own.features, own.kind == self._kind, start)
        guarding = guard_trees(guards, self._kind, own)
        return Branch(self._kind, join_forests([answer.forest, guarding]))


class _Phase:
    """The play before the flop, or after it."""

    def __init__(self, seen: Decisions, guards: tuple[Guard, ...]) -> None:
        could_raise = (seen.kind != Kind.FOLD) & (seen.column("can_raise") > 0)
        self._gates = (
            _Gate(Kind.FOLD, _FOLDS, seen),
            _Gate(Kind.CALL, _CALLS, seen.where(could_raise)),
        )
        self._raises, self._guards = seen.where(seen.kind == Kind.RAISE), guards

    def choices(self, name: str) -> tuple[Branch, ...]:
        gates = (gate.choice(name, self._guards) for gate in self._gates)
        return (*gates, *_size_choices(self._raises.where(_rows_of(name, self._raises))))


def _rows_of(name: str, seen: Decisions) -> NDArray[np.bool_]:
    return np.asarray(seen.player == seen.names.index(name))


def _size_choices(raises: Decisions) -> Iterator[Branch]:
    """Each size against those after it, so that the last is certain."""
    *sizings, (last, _) = find_sizings(raises) or [(MIN_RAISE, np.empty(0, np.bool_))]
    left = np.ones(len(raises), np.bool_)
    for sizing, rows in sizings:
        yield Branch(Kind.RAISE, boost(_SIZES, raises.features[left], rows[left]).forest, sizing)
        left &= ~rows
    yield Branch(Kind.RAISE, NO_FOREST, last)
