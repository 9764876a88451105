"""Knockouts set against the chances to make one.

An attempt is contesting the last pot of an all-in player. Only someone who covers that player can
reach their last pot, and every knockout starts as an attempt.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from holdem.hand import Hand
from holdem.pots import open_pots
from knockouts.rule import Elimination, last_pot


class Attempt(NamedTuple):
    player: str
    victim: str
    share: float
    """Of the bounty: 0 if the attempt failed, and 1/n for a knockout shared by n players."""


def attempts(hand: Hand, eliminated: Iterable[Elimination]) -> list[Attempt]:
    """Every attempt in a finished hand, given the hand's eliminations."""
    put_in = hand.contributions
    all_in = [place for place, seat in enumerate(hand.seats) if 0 < seat.stack == put_in[place]]
    layers = open_pots(hand) if all_in else []
    if not layers:
        return []
    names = [seat.name for seat in hand.seats]
    out = {elimination.victim: elimination for elimination in eliminated}
    found = []
    for seat in all_in:
        exit_ = None if hand.payouts[seat] else out.get(names[seat])
        found += [
            Attempt(names[rival], names[seat], exit_.share(names[rival]) if exit_ else 0.0)
            for rival in layers[last_pot(layers, put_in[seat])].eligible
            if rival != seat
        ]
    return found


@dataclass(frozen=True, slots=True)
class Tally:
    knockouts: int = 0
    """A shared one counts 1."""
    shares: float = 0.0
    attempts: int = 0

    @classmethod
    def of(cls, made: Iterable[Attempt]) -> Self:
        """
        >>> Tally.of([Attempt("Hero", "A", 0.5), Attempt("Hero", "B", 0)])
        Tally(knockouts=1, shares=0.5, attempts=2)
        """
        shares = [attempt.share for attempt in made]
        return cls(sum(share > 0 for share in shares), sum(shares, 0.0), len(shares))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.knockouts + other.knockouts,
            self.shares + other.shares,
            self.attempts + other.attempts,
        )

    @property
    def conversion(self) -> float | None:
        return self.knockouts / self.attempts if self.attempts else None

    def as_json(self) -> dict[str, object]:
        counts = {"knockouts": self.knockouts, "shares": round(self.shares, 6)}
        return {**counts, "attempts": self.attempts, "conversion": self.conversion}
