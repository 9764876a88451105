"""A player for whom Python answers, as the fast table sees it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.guard import MOVES, check_or_fold, street_bet
from holdem.hand import Hand, Kind, Seat
from holdem.player import Strategy, Turn
from holdem.rules import Move, Rules
from holdem.system.mishaps import Mishaps


class Guest:
    """What the table asks of a guest. This one always folds."""

    seat = 0

    @property
    def failure(self) -> str | None:
        """Why the tester would have failed this bot, which then folds for the rest of a series."""
        return None

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self.seat = seat

    def decide(self, turn: Turn) -> Move:
        """A legal move."""
        return Move(Kind.FOLD)

    def observe(self, hand: Hand) -> None:
        """Take a finished hand with everybody's cards, and pass on what the tester reveals."""


class StrategyGuest(Guest):
    """A strategy in this process. As in the submitted bot, an exception costs a check or fold."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.mishaps = Mishaps()

    @property
    def swallowed(self) -> int:
        return self.mishaps.count

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        with self.mishaps.swallowed("start_game"):
            self.strategy.start_game(rules, names, seat)

    def decide(self, turn: Turn) -> Move:
        with self.mishaps.swallowed("decide"):
            return turn.offer.nearest(self.strategy.decide(turn))
        action, amount = check_or_fold(turn.offer, street_bet(turn.hand, turn.seat))
        return Move(MOVES[action], amount)

    def observe(self, hand: Hand) -> None:
        seats = [Seat(name, stack, (), shown, out) for name, stack, _, shown, out in hand.seats]
        seats[self.seat] = hand.seats[self.seat]
        with self.mishaps.swallowed("observe"):
            self.strategy.observe(replace(hand, seats=tuple(seats)))
