"""The computed facts about a decision, from which it is explained."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from coach.advice import Advice
from coach.holding import Outs, made_hand, outs
from coach.situation import Situation
from coach.verdicts import Option
from holdem.cards import CLASS_OF_COMBO
from holdem.hand import Kind
from holdem.ranking import rank_combos
from strategy.equity import equity
from strategy.equity.matchup import MAX_PLAYERS
from strategy.ranges import Range
from strategy.strength.holding import preflop_equities

STDERR = 0.003
STRONGEST = 0.15
"""The top of a range, for counting blockers."""


class Price(NamedTuple):
    to_call: int
    pot: int
    """The chips that the player can win."""

    @property
    def needed(self) -> float:
        return self.to_call / (self.pot + self.to_call)


class Wager(NamedTuple):
    option: Option
    folds: float
    """The chance that everybody folds."""
    break_even: float
    """The folds at which it would pay even if it never won when called."""
    equity_when_called: float | None
    """Against one hand that continues, if any does."""


class Blockers(NamedTuple):
    """The shares of an opponent's range that the player's cards rule out."""

    strongest: float
    rest: float


@dataclass(frozen=True)
class Facts:
    made_hand: str
    outs: Outs
    rivals: int
    """How many ranges `equity` is against."""
    contested: bool
    """False before the flop when nobody has come in, so that equity is against any two cards."""
    equity: float
    price: Price | None
    wagers: tuple[Wager, ...]
    """The one played and the best one, where there are such."""
    blockers: Blockers

    @classmethod
    def of(cls, advice: Advice, played: Option | None = None) -> Self:
        situation = advice.situation
        hole, board = situation.hole, situation.hand.board
        rivals = _rivals(situation)
        ranges = [advice.ranges[seat] for seat in rivals] or [Range.full()]
        aggressor = situation.betting.aggressor
        wagers = [option for option in advice.options if option.move.kind is Kind.RAISE]
        best = max(wagers, key=lambda option: (option.frequency, option.ev), default=None)
        return cls(
            made_hand(hole, board),
            outs(hole, board),
            len(ranges),
            bool(rivals),
            _equity(situation, ranges),
            _price(situation),
            tuple(_wager(advice, option) for option in wagers if option in (played, best)),
            _blockers(situation, advice.ranges.get(aggressor, ranges[0])),
        )


def _rivals(situation: Situation) -> list[int]:
    """Those who are in the pot by choice, or after the flop everybody left."""
    entered = {action.seat for action in situation.moves_so_far}
    rivals = [seat for seat in situation.opponents if situation.street or seat in entered]
    return rivals[: MAX_PLAYERS - 1]


def _equity(situation: Situation, ranges: Sequence[Range]) -> float:
    players = [Range.of_hole(situation.hole), *ranges]
    board, ranking = situation.hand.board, situation.ranking
    return float(equity(players, board, stderr=STDERR, ranking=ranking).equities[0])


def _price(situation: Situation) -> Price | None:
    betting = situation.betting
    if not betting.to_call:
        return None
    matched = betting.put_in[situation.seat] + betting.to_call
    return Price(betting.to_call, sum(min(chips, matched) for chips in betting.put_in))


def _wager(advice: Advice, option: Option) -> Wager:
    situation = advice.situation
    folds, continuing = advice.response(option.move)
    risk = option.move.amount - situation.betting.bet[situation.seat]
    is_called = continuing.without((*situation.hole, *situation.hand.board)).combinations > 1e-9
    called = _equity(situation, [continuing]) if is_called else None
    return Wager(option, folds, risk / (risk + situation.betting.pot), called)


def _blockers(situation: Situation, villain: Range) -> Blockers:
    board = situation.hand.board
    strengths = rank_combos(board) if board else preflop_equities()[CLASS_OF_COMBO, 0]
    whole, left = villain.without(board).weights, villain.without((*board, *situation.hole)).weights
    order = np.argsort(strengths)[::-1]
    weakest = order[np.searchsorted(np.cumsum(whole[order]), STRONGEST * whole.sum())]
    top = strengths >= strengths[weakest]
    parts = (top, ~top)
    return Blockers(
        *(float((whole - left)[part].sum() / (whole[part].sum() or 1)) for part in parts)
    )
