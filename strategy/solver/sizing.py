"""The bets and raises that a street offers."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from holdem.errors import UsageError

MAX_SIZES = 12
_SIZE = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)\s*(%|x|c|bb)")


class Size(NamedTuple):
    """`50%` of the pot, `2.5x` the bet faced, `120c` or `2.5bb` more than it, or `allin`."""

    number: float
    unit: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> Size.parse("2.5x")
        Size(number=2.5, unit='x')
        """
        word = text.strip().lower() if isinstance(text, str) else ""
        if word in ("a", "allin", "all-in", "all in"):
            return cls(math.inf, "c")
        found = _SIZE.fullmatch(word)
        if not found or float(found[1]) <= (1 if found[2] == "x" else 0):
            raise UsageError(
                f"{text!r} is not a size; write it like '50%', '2.5x', '120c' or 'allin'"
            )
        return cls(float(found[1]), found[2].replace("bb", "c"))

    def total(self, faced: float, pot_after_call: float) -> float:
        """The player's total for the street, before rounding and limits."""
        if self.unit == "x":
            return faced * self.number
        return faced + (pot_after_call * self.number / 100 if self.unit == "%" else self.number)


@dataclass(frozen=True, slots=True)
class Sizing:
    """One street's sizes. With no bets, the street is checked through."""

    bets: tuple[Size, ...] = ()
    raises: tuple[Size, ...] = ()
    max_raises: int | None = None
    """How many raises may follow the bet. None lets them run to the stack."""

    def __post_init__(self) -> None:
        if any(size.unit == "x" for size in self.bets):
            raise UsageError("a size like '2.5x' is for raises: a first bet has none to multiply")
        if max(len(self.bets), len(self.raises)) > MAX_SIZES:
            raise UsageError(
                f"a street takes at most {MAX_SIZES} bet sizes and as many raise sizes"
            )
        if self.max_raises is not None and self.max_raises < 0:
            raise UsageError(f"max_raises cannot be {self.max_raises}")

    @classmethod
    def parse(
        cls,
        bets: str | Iterable[str] = (),
        raises: str | Iterable[str] = (),
        max_raises: int | None = None,
    ) -> Self:
        """Read lists of sizes, or strings of them with commas between.

        >>> Sizing.parse("50%, allin", ["3x"]) == Sizing.parse(["50%", "a"], "3x")
        True
        """
        return cls(parse_sizes(bets), parse_sizes(raises), max_raises)


def parse_sizes(texts: str | Iterable[str]) -> tuple[Size, ...]:
    if isinstance(texts, str):
        texts = filter(str.strip, texts.split(","))
    return tuple(map(Size.parse, texts))
