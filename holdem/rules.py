"""The settings of a game, and what a player may do on their turn."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from holdem.hand import Kind


class Ranking(IntEnum):
    """Who wins a showdown."""

    STANDARD = 0
    TESTER = 1
    """The contest's: with two pair, all kickers below the lower pair tie."""
    PYPI = 2
    """That of PyPokerEngine 1.0.1: A-2-3-4-5 is no straight, a flush is only its top card, and
    the hole ranks break ties in place of kickers."""


class Level(NamedTuple):
    """The forced bets from `round` on. The big blind is twice the small one."""

    round: int
    small_blind: int
    ante: int


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the contest's."""

    rounds: int = 50
    stack: int = 1500
    small_blind: int = 15
    ante: int = 0
    levels: tuple[Level, ...] = ()
    ranking: Ranking = Ranking.TESTER

    def level(self, round_number: int) -> Level:
        """The blinds and ante of a round, counted from 1."""
        begun = [level for level in self.levels if level.round <= round_number]
        return max(begun, default=Level(1, self.small_blind, self.ante))


class Move(NamedTuple):
    """A fold, call or raise. The amount is the player's total for the street."""

    kind: Kind
    amount: int = 0


class Offer(NamedTuple):
    """The legal amounts, as street totals. Both raise limits are -1 when raising is closed."""

    call: int
    min_raise: int
    max_raise: int

    @property
    def can_raise(self) -> bool:
        return 0 < self.min_raise <= self.max_raise

    def allows(self, move: Move) -> bool:
        if move.kind is Kind.RAISE:
            return self.can_raise and self.min_raise <= move.amount <= self.max_raise
        return move in (Move(Kind.FOLD), Move(Kind.CALL, self.call))

    def nearest(self, move: Move) -> Move:
        """The legal move closest to `move`.

        >>> Offer(30, 60, 500).nearest(Move(Kind.RAISE, 9999)).amount
        500
        """
        if move.kind is Kind.FOLD:
            return Move(Kind.FOLD)
        if move.kind is Kind.RAISE and self.can_raise:
            return Move(Kind.RAISE, min(max(int(move.amount), self.min_raise), self.max_raise))
        return Move(Kind.CALL, self.call)
