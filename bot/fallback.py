"""The strategy of last resort: equity against random hands, weighed against pot odds.

It needs neither the C library nor numpy, and plays any table.
"""

import math
import random
import time
from collections.abc import Sequence
from functools import cached_property

import treys
from pypokerengine.engine.card import Card as EngineCard
from pypokerengine.engine.hand_evaluator import HandEvaluator

from holdem.cards import CARD_NAMES, ENGINE_NAMES, Card
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.rules import Move, Ranking, Rules

TRIALS = 150
FEWEST_TRIALS = 8
MOST_HANDS = 22
"""The deck holds no more beside the bot's own and the board."""
CHEAP = 0.05
"""A player yet to act is expected to call a bet of up to this share of their stack."""
RAISE_FROM_PAR = 2.0
"""It raises with this many times an even share, or halfway from that share to certain."""

_TREYS_CARDS = [treys.Card.new(name) for name in CARD_NAMES]
_ENGINE_CARDS = [EngineCard.from_str(name) for name in ENGINE_NAMES]


class FallbackStrategy:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._ranking = Ranking.TESTER

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._ranking = rules.ranking

    def observe(self, hand: Hand) -> None:
        """It learns nothing."""

    def decide(self, turn: Turn) -> Move:
        hand, offer, put_in = turn.hand, turn.offer, turn.hand.contributions
        price = offer.call - hand.street_bet(turn.seat)
        most = put_in[turn.seat] + price
        callers = _callers(turn, most)
        pot = price + sum(
            min(most, seat.stack if place in callers else put_in[place])
            for place, seat in enumerate(hand.seats)
        )
        # Whoever has raised is given two random hands, and plays the better.
        raisers = {action.seat for action in hand.actions if action.kind is Kind.RAISE}
        equity = self.equity(turn, len(callers) + len(raisers & callers))
        par = 1 / (len(callers) + 1)
        if offer.can_raise and equity > min(RAISE_FROM_PAR * par, (1 + par) / 2):
            return offer.nearest(Move(Kind.RAISE, offer.call + pot))
        return Move(Kind.CALL, offer.call) if equity * pot >= price else Move(Kind.FOLD)

    def equity(self, turn: Turn, villains: int) -> float:
        deadline = time.perf_counter() + (math.inf if turn.seconds is None else turn.seconds)
        hole, board = turn.hand.seats[turn.seat].hole, turn.hand.board
        unseen = [card for card in range(52) if card not in hole + board]
        hidden = 2 * min(villains, MOST_HANDS)
        won, trials = 0.0, 0
        while trials < FEWEST_TRIALS or (trials < TRIALS and time.perf_counter() < deadline):
            dealt = self._random.sample(unseen, hidden + 5 - len(board))
            others = [dealt[place : place + 2] for place in range(0, hidden, 2)]
            won += self._share(hole, others, [*board, *dealt[hidden:]])
            trials += 1
        return won / trials

    def _share(self, hole: Sequence[Card], others: list[list[Card]], board: list[Card]) -> float:
        ours, winners = self._rank(hole, board), 1
        for other in others:
            if (theirs := self._rank(other, board)) > ours:
                return 0.0
            winners += theirs == ours
        return 1 / winners

    def _rank(self, hole: Sequence[Card], board: Sequence[Card]) -> int:
        if self._ranking is Ranking.PYPI:
            cards = ([_ENGINE_CARDS[card] for card in each] for each in (hole, board))
            return int(HandEvaluator.eval_hand(*cards))
        cards = ([_TREYS_CARDS[card] for card in each] for each in (hole, board))
        return -int(self._treys.evaluate(*cards))

    @cached_property
    def _treys(self) -> treys.Evaluator:
        return treys.Evaluator()


def _callers(turn: Turn, most: int) -> set[int]:
    """The opponents who are expected to stay, if the bot's stake comes to `most`."""
    hand, put_in = turn.hand, turn.hand.contributions
    live = {place for place, seat in enumerate(hand.seats) if seat.stack}
    return {
        place
        for place in live - hand.folded - {turn.seat}
        if min(most, stack := hand.seats[place].stack) - put_in[place] <= CHEAP * stack
    }
