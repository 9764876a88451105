"""What felted knows at a decision, in the engine's own words and amounts."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.adapter import Adapter
from bot.guard import FOLD, Answer, answer_for
from bot.rescaling import Rescaled
from holdem.hand import Kind
from holdem.messages import Limits, Message
from holdem.player import Strategy, Turn
from holdem.rules import Move
from strategy.ranges import Range
from strategy.search.planner import Planner
from strategy.statistics import PlayerStatistics, Statistics


class Opponent(NamedTuple):
    """A player who is still in the hand."""

    name: str
    uuid: str
    stack: float
    """The chips that they have behind."""
    statistics: PlayerStatistics
    range: Range


class Option(NamedTuple):
    action: str
    amount: float
    value: float
    """In chips. Only the differences between a decision's options count."""
    fold_rate: float
    """How often everybody else is expected to fold to it."""

    @property
    def answer(self) -> Answer:
        return self.action, self.amount


class Assessment(NamedTuple):
    turn: Turn
    opponents: list[Opponent]
    equity: float
    """Against those ranges, if everybody still in the hand saw the showdown."""
    options: list[Option]
    """Best first."""
    choice: Answer

    def best(self, *actions: str) -> Answer:
        """felted's choice if it is one of `actions`, and otherwise the best option that is.

        Where there is none, this is a check or a fold.
        """
        ranked = [self.choice, *(option.answer for option in self.options)]
        is_free = self.turn.offer.call <= self.turn.hand.street_bet(self.turn.seat)
        passive = [answer for answer in ranked if is_free and answer[0] == "call"]
        return next(iter([answer for answer in ranked if answer[0] in actions] + passive), FOLD)


class _Findings(NamedTuple):
    """In the real hand's seats and amounts."""

    ranges: Mapping[int, Range]
    equity: float
    values: list[tuple[Move, float, float]]
    """Each move, with its value and its fold rate."""
    choice: Move


def assess(
    adapter: Adapter, turn: Turn, limits: Limits, seats: Sequence[Message], statistics: Statistics
) -> Assessment:
    hand = turn.hand
    live = {place for place, seat in enumerate(hand.seats) if seat.stack} - hand.folded
    villains = sorted(live - {turn.seat})
    found = adapter.attempt(turn, partial(_search, adapter.strategy, turn))
    found = found or _estimate(adapter, turn, len(villains))
    opponents = [
        Opponent(
            hand.seats[place].name,
            seats[place]["uuid"],
            seats[place]["stack"],
            statistics[hand.seats[place].name],
            found.ranges.get(place)
            or Range.full().without(hand.seats[turn.seat].hole + hand.board),
        )
        for place in villains
    ]
    options = [
        Option(*answer_for(move, turn, limits), value / hand.chip, fold_rate)
        for move, value, fold_rate in sorted(found.values, key=lambda each: -each[1])
    ]
    return Assessment(
        turn, opponents, found.equity, options, answer_for(found.choice, turn, limits)
    )


def _search(strategy: Strategy, turn: Turn, rescaled: Rescaled) -> _Findings | None:
    if not isinstance(strategy, Planner):
        return None
    seen = rescaled.turn(turn)
    thought = strategy.think(seen)
    ranges = {rescaled.places[seat]: held for seat, held in thought.ranges.items()}
    values = [
        (rescaled.real_move(each.move, turn), each.value * rescaled.unit, each.fold_rate)
        for each in thought.values
        if seen.offer.nearest(each.move).kind == each.move.kind
    ]
    return _Findings(ranges, thought.equity(), values, rescaled.real_move(thought.choice, turn))


def _estimate(adapter: Adapter, turn: Turn, villains: int) -> _Findings:
    """Without the search: random hands, and a call that ends the betting."""
    equity = adapter.fallback.equity(turn, villains)
    put_in = turn.hand.contributions
    price = turn.offer.call - turn.hand.street_bet(turn.seat)
    pot = price + sum(min(chips, put_in[turn.seat] + price) for chips in put_in)
    values = [(Move(Kind.CALL, turn.offer.call), equity * pot - price, 0.0)]
    values += [(Move(Kind.FOLD), 0.0, 0.0)] if price else []
    return _Findings({}, equity, values, adapter.decide(turn))
