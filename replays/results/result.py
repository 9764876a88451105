"""How one tournament went for one player who exported it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Self

from replays.amount import UNSAID, Amount, known_part


@dataclass
class Result:
    """docs/results.md describes the fields. What the files do not tell is None, or unknown."""

    game: str
    room: str
    title: str
    player: str
    started: datetime | None
    kind: str
    entrants: int | None
    place: int | None
    currency: str
    price: Amount
    entries: int = 1
    buy_in: Amount = UNSAID
    fees: Amount = UNSAID
    payout_currency: str = ""
    payout: Amount = UNSAID
    prize: Amount = UNSAID
    bounties: Amount = UNSAID
    ticket: Amount = UNSAID
    tickets: int | None = None
    itm: bool | None = None
    hands: int = 0
    knockouts: int | None = None
    shares: float | None = None
    attempts: int | None = None
    paid_knockouts: int | None = None
    rush_knockouts: int | None = None
    final_table: bool | None = None
    arrival_chips: int | None = None
    arrival_bb: float | None = None
    knockouts_9_6: int | None = None
    knockouts_5_4: int | None = None
    knockouts_3_2: int | None = None
    inferred: list[str] = field(default_factory=list)
    """The fields, other than amounts, that are estimates."""
    disagreements: list[str] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        return self.buy_in.is_known and self.payout.is_known

    @property
    def worth(self) -> Amount:
        """Of all that was won. A ticket counts at face value, as the entry that it buys does."""
        return known_part(self.payout, self.ticket) if self.payout.is_known else UNSAID

    @property
    def profit(self) -> Amount:
        return self.worth - self.buy_in if self.payout_currency == self.currency else UNSAID

    @property
    def estimates(self) -> list[str]:
        amounts = (name for name in (*AMOUNTS, "profit") if getattr(self, name).is_estimate)
        return [*amounts, *self.inferred]

    def as_row(self) -> dict[str, Any]:
        """By `COLUMNS`: an amount is its number, and is named under `estimates` if it is one."""
        row = {name: getattr(self, name) for name in COLUMNS}
        return row | {name: row[name].value for name in AMOUNTS}

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        plain = {name: row[name] for name in COLUMNS if name != "estimates"}
        plain |= {name: Amount(row[name], name in row["estimates"]) for name in AMOUNTS}
        inferred = [name for name in row["estimates"] if name not in (*AMOUNTS, "profit")]
        return cls(**plain, inferred=inferred)

    def as_json(self) -> dict[str, object]:
        started = self.started and self.started.isoformat(" ")
        return {**self.as_row(), "started": started, "profit": self.profit.value}


AMOUNTS = tuple(each.name for each in fields(Result) if each.type is Amount)
COLUMNS = tuple("estimates" if each.name == "inferred" else each.name for each in fields(Result))
