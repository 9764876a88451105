"""What a game is worth to each player: final chips or prizes by place, and bounties."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from holdem.errors import UsageError

MOST_PAYOUT = 10**9
MOST_BOUNTY = 10**6


@dataclass(frozen=True)
class Scoring:
    """The default is the contest's: a game is worth its final chips."""

    payouts: tuple[float, ...] = ()
    """The prizes from first place down, in any unit. With any, chips only decide the places."""
    bounty: float = 0.0
    """For each knockout, in the payouts' unit or else in chips. Those who share one share it."""

    def __post_init__(self) -> None:
        if not isinstance(self.payouts, list | tuple) or not all(
            _is_amount(each, MOST_PAYOUT) for each in self.payouts
        ):
            raise UsageError(
                f"payouts must be a list of numbers from 0 to {MOST_PAYOUT:,}, not {self.payouts!r}"
            )
        object.__setattr__(self, "payouts", tuple(self.payouts))
        if not _is_amount(self.bounty, MOST_BOUNTY):
            raise UsageError(
                f"bounty must be a number from 0 to {MOST_BOUNTY:,}, not {self.bounty!r}"
            )
        if any(lower > higher for higher, lower in pairwise(self.payouts)):
            raise UsageError("payouts run from first place down, like 50,30,20")
        if self.payouts and not self.payouts[0] and not self.bounty:
            raise UsageError("payouts of 0 need a bounty, or no game would be worth anything")

    @property
    def is_chips(self) -> bool:
        return not self.payouts and not self.bounty

    def check_seats(self, seats: int) -> None:
        if (paid := sum(prize > 0 for prize in self.payouts)) > seats:
            raise UsageError(f"{paid} places are paid, but a table has only {seats} seats")

    def scores(
        self, chips: Sequence[int], ahead: Sequence[int], knockouts: Sequence[float]
    ) -> list[float]:
        """Each player's, from how many finished `ahead` of them and their shares of knockouts.

        Players who tie share the prizes of the places that they take up.

        >>> Scoring((50, 30, 20), bounty=10).scores([900, 900, 0], [0, 0, 2], [1, 0, 0])
        [50.0, 40.0, 20.0]
        """
        prizes: Sequence[float] = chips
        if self.payouts:
            ties = [(start, ahead.count(start)) for start in ahead]
            prizes = [sum(self.payouts[start : start + tied]) / tied for start, tied in ties]
        return [prize + self.bounty * share for prize, share in zip(prizes, knockouts, strict=True)]

    def chip_worth(self, seats: int, stack: int) -> float:
        """All that a game can pay, over all its chips."""
        chips = seats * stack
        prizes = sum(self.payouts) if self.payouts else chips
        return (prizes + self.bounty * (seats - 1)) / chips

    def __str__(self) -> str:
        """
        >>> print(Scoring((50, 30, 20), bounty=2.5))
        payouts of 50, 30, 20 and a bounty of 2.5
        """
        prizes = ", ".join(f"{prize:.10g}" for prize in self.payouts)
        words = f"payouts of {prizes}" if self.payouts else "final chips"
        return f"{words} and a bounty of {self.bounty:.10g}" if self.bounty else words


def _is_amount(value: object, most: int) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most


CHIPS = Scoring()
