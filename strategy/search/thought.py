"""All that went into one decision, and the short record of it that a replay keeps."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from holdem.betting import Betting
from holdem.hand import Kind
from holdem.player import Turn
from holdem.ranking import CATEGORY_SHIFT, rank_combos
from holdem.reasons import Reasons, SeatRange, WeighedMove, class_digits
from holdem.rules import Move, Rules
from strategy.equity import equity
from strategy.equity.matchup import MAX_PLAYERS, Matchup
from strategy.equity.sampling import Sampler
from strategy.ranges import COMBO_CLASSES, Range
from strategy.search.ensemble import Ensemble
from strategy.search.estimates import Valued
from strategy.search.table_value import TableValue

EQUITY_STDERR = 0.003
DEALS_FOR_THE_RECORD = 8192
"""These leave a standard error of at most 0.006, for a fraction of what the decision took."""


@dataclass
class Thought:
    """The ranges are read on demand, so ask for them before the planner sees anything more."""

    turn: Turn
    rules: Rules
    ensemble: Ensemble
    table_value: TableValue
    values: list[Valued]
    choice: Move
    _equity: float | None = field(default=None, init=False)

    @property
    def betting(self) -> Betting:
        return self.ensemble.first.betting

    @cached_property
    def ranges(self) -> dict[int, Range]:
        """Of each opponent who is still in the hand, by seat."""
        seats = (seat for seat in self.betting.live_seats if seat != self.turn.seat)
        weights = {seat: self.ensemble.range_of(seat) for seat in seats}
        return {seat: Range(each / each.max()) for seat, each in weights.items()}

    def equity(self) -> float:
        """Against those ranges, if everybody now in the hand saw the showdown."""
        if self._equity is None:
            board, ranking = self.turn.hand.board, self.rules.ranking
            found = equity(self._players(), board, stderr=EQUITY_STDERR, ranking=ranking)
            self._equity = found.equities[0]
        return self._equity

    def reasons(self) -> Reasons:
        """The equity is the one that `equity` gave, if anybody asked. The search needs none."""
        share = self._quick_equity() if self._equity is None else self._equity
        ranges = tuple(map(self._seat_range, self.ranges))
        return Reasons(ranges, min(round(share, 3), 1.0), self._moves(), self.choice)

    def _players(self) -> list[Range]:
        hero = Range.of_hole(self.turn.hand.seats[self.turn.seat].hole)
        return [hero, *self.ranges.values()][:MAX_PLAYERS]

    def _quick_equity(self) -> float:
        matchup = Matchup(self._players(), self.turn.hand.board, ranking=self.rules.ranking)
        _, ranks, weights = Sampler(matchup, seed=0).showdowns(DEALS_FOR_THE_RECORD)
        is_best = ranks == ranks.max(axis=0)
        return float((is_best[0] / is_best.sum(axis=0) * weights).sum())

    def _seat_range(self, seat: int) -> SeatRange:
        weights, board = self.ranges[seat].weights, self.turn.hand.board
        shares, is_possible = weights / weights.sum(), weights > 0
        made: tuple[int, ...] = ()
        if board:
            by_category = np.bincount(rank_combos(board) >> CATEGORY_SHIFT, shares)
            made = tuple(np.trim_zeros(np.rint(100 * by_category).astype(int), "b").tolist())
        if weights[is_possible].min() == 1:
            return SeatRange(seat, made=made)
        width = 1 / np.square(shares).sum() / is_possible.sum()
        combinations = np.bincount(COMBO_CLASSES, is_possible).clip(1)
        by_class = np.bincount(COMBO_CLASSES, weights) / combinations
        classes = class_digits((by_class / by_class.max()).tolist())
        return SeatRange(seat, round(float(width), 3), classes, made)

    def _moves(self) -> tuple[WeighedMove, ...]:
        # The policy's values mean nothing but for their differences.
        level = 0.0 if any(each.deals for each in self.values) else self.values[0].value
        return tuple(
            WeighedMove(
                *move,
                round(value - level, 1) + 0.0,
                deals,
                round(fold_rate, 3) if deals and move.kind is Kind.RAISE else None,
            )
            for move, value, deals, fold_rate, _ in self.values
        )
