"""A sequential test of a mean, which may be looked at after every series.

It rests on a confidence sequence: intervals that all hold the true mean at once, but for a chance
of `error_rate`. This one is the t-test's likelihood ratio, mixed over a normal prior on the effect
size. With n series, c = `PRIOR_SERIES` and q = (error_rate² c / (n + c)) ^ (1 / n), its radius is

    the standard deviation of the series × sqrt((n + c)(1 - q) / (q (n + c) - c)).
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum

from holdem.errors import UsageError
from replays.reports.interval import Mean

PRIOR_SERIES = 3
"""Makes the intervals tightest at a few dozen series."""
LEAST_SERIES_FOR_SAME = 20
"""Bots that seldom differ show no spread at first, which must not be taken for certainty."""
MOST_SERIES = 10**9


class Conclusion(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class SequentialTest:
    error_rate: float = 0.05
    """The most chance of any wrong verdict, such as calling equal bots different."""
    margin: float = 50.0
    """Bots whose mean scores differ by less than this are the same."""

    def __post_init__(self) -> None:
        if not 0 < self.error_rate <= 0.5:
            raise UsageError(f"an error rate is above 0 and at most 0.5, not {self.error_rate}")
        if not 0 < self.margin < math.inf:
            raise UsageError(f"a margin is a number above 0, not {self.margin}")

    def radius(self, difference: Mean, series: int) -> float:
        """Half the width of the interval, which is infinite for the first few series."""
        return self._radius(_deviation(difference, series), series)

    def verdict(self, difference: Mean, series: int) -> Conclusion:
        """
        >>> SequentialTest().verdict(Mean(-200.0, 50.0), series=40).value
        'worse'
        """
        return self._verdict(difference.value, _deviation(difference, series), series)

    def series_needed(self, difference: Mean, series: int) -> int | None:
        """How many more would bring a verdict, if the mean and the spread stay as they are."""
        if series < 2:
            return None
        deviation = _deviation(difference, series)

        def decided(more: int) -> bool:
            return self._verdict(difference.value, deviation, series + more) != Conclusion.UNDECIDED

        return bisect_left(range(MOST_SERIES), True, key=decided)

    def _radius(self, deviation: float, series: int) -> float:
        total = series + PRIOR_SERIES
        q = (self.error_rate**2 * PRIOR_SERIES / total) ** (1 / series)
        room = q * total - PRIOR_SERIES
        return deviation * math.sqrt(total * (1 - q) / room) if room > 0 else math.inf

    def _verdict(self, difference: float, deviation: float, series: int) -> Conclusion:
        radius = self._radius(deviation, series)
        if abs(difference) > radius:
            return Conclusion.BETTER if difference > 0 else Conclusion.WORSE
        if abs(difference) + radius < self.margin and series >= LEAST_SERIES_FOR_SAME:
            return Conclusion.SAME
        return Conclusion.UNDECIDED


def _deviation(mean: Mean, series: int) -> float:
    return (mean.stderr or 0.0) * math.sqrt(series - 1)
