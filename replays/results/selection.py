"""Which games to look at."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from replays.results.result import Result
from replays.rooms.amounts import Money
from replays.terms import Format


@dataclass(frozen=True)
class Selection:
    """A game must pass every test that is set. Both dates are included."""

    game: str | None = None
    since: date | None = None
    until: date | None = None
    buy_ins: Collection[Money] = ()
    """Prices of one entry, with its fee. One without a currency stands for any."""
    kinds: Collection[Format] = ()

    def __bool__(self) -> bool:
        return self.game is not None or any((self.since, self.until, self.buy_ins, self.kinds))

    def admits(self, game: str, started: datetime | None, result: Result | None) -> bool:
        first, last = self.since or date.min, self.until or date.max
        dated = first <= started.date() <= last if started else not self.is_by_date
        return (
            dated
            and self.game in (None, game)
            and (not self.buy_ins or (result is not None and self._has_price(result)))
            and (not self.kinds or (result.kind if result else Format.CONTEST) in self.kinds)
        )

    @property
    def is_by_date(self) -> bool:
        return bool(self.since or self.until)

    def _has_price(self, result: Result) -> bool:
        return any(
            each.amount == result.price.value and each.currency in ("", result.currency)
            for each in self.buy_ins
        )
