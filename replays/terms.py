"""What a game is played for: its kind, its price and its prizes."""

from enum import StrEnum
from typing import NamedTuple

from replays.amount import UNSAID, Amount

ROYALE_PRIZES = (4, 3, 2)
"""What a Mystery Battle Royale's first three places pay, in buy-ins."""
ROYALE_ENTRANTS = 18
ROYALE_FINALISTS = 9
ROYALE_BOUNTIES = ROYALE_FINALISTS - 1
"""Only the final table's are paid, and the winner does not collect their own."""
ROYALE_BOUNTY, ROYALE_FEE = 0.42, 0.08
"""The parts of its buy-in."""


class Format(StrEnum):
    """A tournament that is of several kinds counts as the first."""

    CONTEST = "contest"
    CASH = "cash"
    BATTLE_ROYALE = "battle royale"
    SPIN = "spin"
    """A few players, and a prize drawn by lot."""
    SATELLITE = "satellite"
    KNOCKOUT = "knockout"
    SIT_AND_GO = "sit and go"
    REGULAR = "regular"


class EntryTerms(NamedTuple):
    """Whatever the files do not tell is None or empty."""

    kind: Format = Format.CONTEST
    one_table: bool = False
    """Everybody still in is seated in every hand."""
    currency: str = ""
    buy_in: float | None = None
    """The price of one entry, with its fee and bounty."""
    bounty: float | None = None
    """The part of the buy-in that goes to bounties: 0 where the room says that none does."""
    entrants: int | None = None
    prizes: tuple[float, ...] = ()
    """For the places, from first down, without bounties."""
    fee: float | None = None
    """The part of the buy-in that the room keeps."""
    progressive: bool = False
    """Half of a bounty is paid, and half goes on the winner's head. Seat lines show the whole."""
    stack: int | None = None
    """Everybody's chips at the start."""
    is_price_estimated: bool = False

    @property
    def price(self) -> Amount:
        """`buy_in`, with how well it is known."""
        if self.buy_in is None:
            return UNSAID
        return Amount.told(self.buy_in).as_estimate(self.is_price_estimated)


UNTOLD = EntryTerms(Format.REGULAR)
