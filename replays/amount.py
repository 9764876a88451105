"""An amount of money, which is told by the room, estimated, or unknown."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Amount:
    """Arithmetic carries the doubt along: what rests on an estimate is one, and so for the unknown.

    >>> Amount.told(12) - Amount.estimated(10)
    Amount(value=2.0, is_estimate=True)
    >>> Amount.told(12) + Amount.unknown()
    Amount(value=None, is_estimate=False)
    """

    value: float | None
    is_estimate: bool

    @classmethod
    def told(cls, value: float) -> Self:
        return cls(round(float(value), 6), is_estimate=False)

    @classmethod
    def estimated(cls, value: float) -> Self:
        return cls(round(float(value), 6), is_estimate=True)

    @classmethod
    def unknown(cls) -> Self:
        return cls(None, is_estimate=False)

    @property
    def is_known(self) -> bool:
        return self.value is not None

    def as_estimate(self, is_in_doubt: bool = True) -> "Amount":
        return Amount.estimated(self.value) if is_in_doubt and self.value is not None else self

    def __add__(self, other: "Amount") -> "Amount":
        if self.value is None or other.value is None:
            return Amount.unknown()
        total = Amount.told(self.value + other.value)
        return total.as_estimate(self.is_estimate or other.is_estimate)

    def __sub__(self, other: "Amount") -> "Amount":
        return self + other * -1

    def __mul__(self, times: float) -> "Amount":
        if self.value is None:
            return self
        return Amount.told(self.value * times).as_estimate(self.is_estimate)


NOTHING = Amount.told(0)
"""The room says that there was none."""
UNSAID = Amount.unknown()


def known_part(*amounts: Amount) -> Amount:
    """The sum of those that are known, which is only an estimate of the whole if any is not.

    >>> known_part(Amount.told(12), UNSAID), known_part(UNSAID, UNSAID)
    (Amount(value=12.0, is_estimate=True), Amount(value=None, is_estimate=False))
    """
    known = [each for each in amounts if each.is_known]
    return sum(known, NOTHING).as_estimate(len(known) < len(amounts)) if known else UNSAID
