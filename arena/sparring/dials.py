"""The random settings that make each member of a style a different bot."""

from dataclasses import dataclass
from math import exp, log
from typing import TypeVar

import numpy as np

Option = TypeVar("Option")


@dataclass(frozen=True)
class Dials:
    rng: np.random.Generator
    breadth: float = 1
    """Every range is stretched about its middle by this factor."""

    def number(self, least: float, most: float) -> float:
        return (least + most + self.breadth * (most - least) * self.rng.uniform(-1, 1)) / 2

    def share(self, least: float, most: float) -> float:
        """A probability, an equity or a share of hands."""
        return min(max(self.number(least, most), 0), 0.99)

    def scale(self, least: float, most: float) -> float:
        """A positive amount, as likely to be doubled as halved."""
        return exp(self.number(log(least), log(most)))

    def trials(self) -> int:
        """A sample size for equity, small as a contest's clock makes it."""
        return round(self.scale(50, 200))

    def pick(self, *options: Option) -> Option:
        return options[self.rng.integers(len(options))]

    def sometimes(self, chance: float) -> bool:
        return self.rng.random() < chance
