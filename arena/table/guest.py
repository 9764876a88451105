"""A player for whom Python answers, as the fast table sees it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapter import Adapter
from bot.engine import configured_ranking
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
    """A strategy in this process. As in the submitted bot, the fallback covers its exceptions."""

    def __init__(self, strategy: Strategy, seed: int = 0) -> None:
        self.strategy = strategy
        self.mishaps = Mishaps()
        self._adapter = Adapter(strategy, self.mishaps, seed)

    @property
    def swallowed(self) -> int:
        return self.mishaps.count

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        if (ranking := configured_ranking(self.strategy)) is not None:
            rules = replace(rules, ranking=ranking)
        with self.mishaps.swallowed("start_game"):
            self._adapter.start_game(rules, names, seat)

    def decide(self, turn: Turn) -> Move:
        return self._adapter.decide(turn)

    def observe(self, hand: Hand) -> None:
        seats = [Seat(name, stack, (), shown, out) for name, stack, _, shown, out in hand.seats]
        seats[self.seat] = hand.seats[self.seat]
        with self.mishaps.swallowed("observe"):
            self._adapter.observe(replace(hand, seats=tuple(seats)))
