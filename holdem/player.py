"""What a table asks of anything that plays. No engine dictionary gets this far."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from holdem.hand import Hand
from holdem.rules import Move, Offer, Rules


class Turn(NamedTuple):
    """A decision to make."""

    hand: Hand
    """The hand so far, showing only this seat's hole cards. Its `id` is the round number."""
    seat: int
    offer: Offer
    seconds: float | None = None
    """The most time to spend, or None for no clock, as in a seeded run."""
    spare: float = 0.0
    """The seconds from the bank that a big pot may take on top."""


class Strategy(Protocol):
    """One object plays a whole series, reseated for each game."""

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None: ...

    def decide(self, turn: Turn) -> Move: ...

    def observe(self, hand: Hand) -> None:
        """Learn from a finished hand, in which showdowns reveal only `shown_ranks`."""
