"""A player for whom Python answers, as the fast table sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from traceback import extract_tb

from holdem.hand import Hand, Kind, Seat
from holdem.player import Strategy, Turn
from holdem.rules import Move, Rules


class Guest:
    """What the table asks of a guest. This one always folds."""

    def __init__(self) -> None:
        self.swallowed: Counter[str] = Counter()
        """How often each exception was raised and played through."""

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

    def close(self) -> None:
        """The series is over."""


class StrategyGuest(Guest):
    """A strategy in this process. As in the submitted bot, an exception costs a check or fold."""

    def __init__(self, strategy: Strategy) -> None:
        super().__init__()
        self.strategy = strategy

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        try:
            self.strategy.start_game(rules, names, seat)
        except Exception as error:
            self._swallow(error)

    def decide(self, turn: Turn) -> Move:
        try:
            return turn.offer.nearest(self.strategy.decide(turn))
        except Exception as error:
            self._swallow(error)
        street = max(len(turn.hand.board) - 2, 0)
        bet = sum(
            action.paid
            for action in turn.hand.actions
            if (action.seat, action.street) == (turn.seat, street) and action.kind is not Kind.ANTE
        )
        return Move(Kind.CALL, bet) if bet == turn.offer.call else Move(Kind.FOLD)

    def observe(self, hand: Hand) -> None:
        seats = [Seat(name, stack, (), shown, out) for name, stack, _, shown, out in hand.seats]
        seats[self.seat] = hand.seats[self.seat]
        try:
            self.strategy.observe(replace(hand, seats=tuple(seats)))
        except Exception as error:
            self._swallow(error)

    def _swallow(self, error: Exception) -> None:
        place = extract_tb(error.__traceback__)[-1]
        self.swallowed[f"{type(error).__name__} in {place.name}: {error!s:.200}"] += 1
