"""What a file says of how a tournament went. Stores keep these as JSON."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from replays.amount import NOTHING, UNSAID, Amount, known_part
from replays.terms import UNTOLD, EntryTerms


class Authority(IntEnum):
    """Where a summary comes from. A later one overrules an earlier one."""

    HEADER = 0
    """A hand's first lines, which tell the terms and the player, and no result."""
    OLD_STORE = 1
    """A store of version 1, which took tickets for cash and missed some re-entries."""
    HISTORY = 2
    """A result told among the hands."""
    SUMMARY = 3


class Winnings(NamedTuple):
    currency: str
    prize: Amount
    """In cash, for the place."""
    bounties: Amount = UNSAID
    tickets: tuple[Amount, ...] = ()
    """The face value of each."""
    lumped: bool = False
    """The room gives one sum, so `prize` holds any bounties too."""

    @property
    def worth(self) -> float:
        """Of all that is known."""
        return known_part(self.prize, self.bounties, *self.tickets).value or 0

    def plus(self, other: "Winnings") -> "Winnings":
        """With those of another entry."""
        return Winnings(
            self.currency or other.currency,
            known_part(self.prize, other.prize),
            known_part(self.bounties, other.bounties),
            self.tickets + other.tickets,
            self.lumped or other.lumped,
        )


NO_PRIZE = Winnings("", NOTHING)


class Finish(NamedTuple):
    player: str
    place: int | None
    entries: int | None
    winnings: Winnings | None


@dataclass(frozen=True)
class Summary:
    tournament: str
    authority: Authority
    title: str = ""
    terms: EntryTerms = UNTOLD
    started: datetime | None = None
    """On the room's clock."""
    player: str = ""
    """Empty if this file does not say whose it is."""
    place: int | None = None
    winnings: Winnings | None = None
    """None until the player is out, and where the words for them are not understood."""
    entries: int | None = None
    rebuys: Amount = UNSAID
    """What rebuys and add-ons cost."""
    entry: str = ""
    """Tells one entry or rebuy from another, where each is told apart from the rest."""
    finishes: tuple[Finish, ...] = ()
    """Everybody's, kept only where the summary does not say whose it is."""
    ahead: int | None = None
    """The seconds by which the player's own clock is ahead of the room's."""
    is_former: bool = False
    """An earlier release read the file, so a new reading of it replaces this one."""
    disagreements: tuple[str, ...] = ()
    """Where several files were put together: how they differed, and which was believed."""
