"""The strategy of last resort: equity against random hands, by treys, weighed against pot odds.

It needs neither the C library nor numpy.
"""

import math
import random
import time
from collections.abc import Sequence

from treys import Card, Evaluator

from bot.guard import street_bet
from holdem.cards import CARD_NAMES
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.rules import Move, Rules

TRIALS = 150
FEWEST_TRIALS = 8


class FallbackStrategy:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._evaluator = Evaluator()
        self._deck = [Card.new(name) for name in CARD_NAMES]

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        """It remembers nothing."""

    def observe(self, hand: Hand) -> None:
        """It learns nothing."""

    def decide(self, turn: Turn) -> Move:
        hand, offer = turn.hand, turn.offer
        live = {seat for seat, each in enumerate(hand.seats) if each.stack} - hand.folded
        equity = self._equity(turn, villains=len(live) - 1)
        price = offer.call - street_bet(hand, turn.seat)
        most = hand.contributions[turn.seat] + price
        pot = price + sum(min(chips, most) for chips in hand.contributions)
        if offer.can_raise and equity > (1 + 1 / len(live)) / 2:  # halfway from par to certain
            return offer.nearest(Move(Kind.RAISE, offer.call + pot))
        return Move(Kind.CALL, offer.call) if equity * pot >= price else Move(Kind.FOLD)

    def _equity(self, turn: Turn, villains: int) -> float:
        deadline = time.perf_counter() + (math.inf if turn.seconds is None else turn.seconds)
        hole = [self._deck[card] for card in turn.hand.seats[turn.seat].hole]
        board = [self._deck[card] for card in turn.hand.board]
        unseen = [card for card in self._deck if card not in hole + board]
        won, trials = 0.0, 0
        while trials < FEWEST_TRIALS or (trials < TRIALS and time.perf_counter() < deadline):
            dealt = self._random.sample(unseen, 2 * villains + 5 - len(board))
            runout = board + dealt[2 * villains :]
            holes = [hole, *(dealt[place : place + 2] for place in range(0, 2 * villains, 2))]
            ranks = [self._evaluator.evaluate(cards, runout) for cards in holes]
            won += (ranks[0] == min(ranks)) / ranks.count(min(ranks))
            trials += 1
        return won / trials
