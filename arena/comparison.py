"""Two bots on the same deals, seats and opponents, until a sequential test can tell them apart."""

import math
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from arena.bots import Bot
from arena.outside.transcript import Transcript
from arena.results import Progress
from arena.series import SERIES_GAMES, Match
from arena.simulation import Score, Simulation
from arena.statistics.estimate import luck_weights, without_luck
from arena.statistics.sequential import Conclusion, SequentialTest
from arena.workers import IN_PROCESS, Workers
from replays.reports.interval import Mean

DEFAULT_TEST = SequentialTest()
LOOK_GROWTH = 1.02
"""A look refits the weights of luck, so long runs look after this much growth, not every series."""


class Difference(NamedTuple):
    """First minus second, in mean score, measured three ways from the same games."""

    corrected: Mean
    paired: Mean
    """Without the correction for luck."""
    plain: Mean
    """Its error is what two unrelated runs of this length would have had."""


@dataclass
class Comparison:
    first: Simulation
    second: Simulation
    test: SequentialTest = DEFAULT_TEST
    interrupted: bool = False

    @property
    def games(self) -> int:
        """Played by each bot."""
        return self.second.games

    @property
    def series(self) -> int:
        return len(self.second.results)

    def by_chips(self) -> "Comparison":
        return replace(self, first=self.first.by_chips(), second=self.second.by_chips())

    def difference(self) -> Difference:
        won, luck, series, chip_worth = self.first.hero_games()
        other = self.second.hero_games()
        gaps = won - other.won
        corrected = chip_worth * without_luck(gaps / chip_worth, luck - other.luck, series)
        paired = Mean.of(gaps, series)
        errors = [Mean.of(each, series).stderr for each in (won, other.won)]
        unpaired = paired.stderr and sum((error or 0) ** 2 for error in errors) ** 0.5
        return Difference(Mean.of(corrected, series), paired, Mean(paired.value, unpaired))

    def scores(self) -> tuple[Score, Score]:
        """Each bot's own. Luck is weighed as for `difference`, which is thus first minus second."""
        one, other = self.first.hero_games(), self.second.hero_games()
        series, worth = one.series, one.chip_worth
        weights = worth * luck_weights((one.won - other.won) / worth, one.luck - other.luck, series)
        first, second = (
            Score(self.games, Mean.of(won, series), Mean.of(won - np.sum(had * weights, 1), series))
            for won, had, _, _ in (one, other)
        )
        return first, second

    def interval(self) -> tuple[float, float] | None:
        """Where the true difference lies, but for the test's error rate. One series cannot tell."""
        difference = self.difference().corrected
        radius = self.test.radius(difference, self.series)
        if self.series < 2:
            return None
        if math.isinf(radius):
            # The test cannot have stopped the run yet, so Student's interval holds.
            from scipy.special import stdtrit

            quantile = float(stdtrit(self.series - 1, 1 - self.test.error_rate / 2))
            radius = quantile * (difference.stderr or 0.0)
        return difference.value - radius, difference.value + radius

    def verdict(self) -> Conclusion:
        """Of the first bot."""
        return self.test.verdict(self.difference().corrected, self.series)

    def games_needed(self) -> int | None:
        """How many more each bot is likely to need for a verdict. One series cannot tell."""
        series = self.test.series_needed(self.difference().corrected, self.series)
        return None if series is None else SERIES_GAMES * series


def usual_margin(match: Match) -> float:
    """What the default margin in chips is worth by the match's scoring, to two digits."""
    return float(f"{DEFAULT_TEST.margin * match.chip_worth:.2g}")


def compare(
    match: Match,
    rival: Bot,
    games: int,
    *,
    test: SequentialTest | None = None,
    stop_early: bool = True,
    independent: bool = False,
    workers: Workers = IN_PROCESS,
    progress: Progress = bool,
    transcript: Transcript | None = None,
) -> Comparison:
    """Compare the match's hero with `rival` by its scoring, over at most `games` games each.

    They share their random seed, which cancels more noise, unless `independent`. Ctrl-C returns
    what has finished.
    """
    other = replace(match, hero=rival, hero_draw=match.hero_draw + independent)
    test = test or SequentialTest(margin=usual_margin(match))
    comparison = Comparison(
        Simulation(match.hero.name, conditions=match),
        Simulation(rival.name, conditions=other),
        test,
    )
    pairs = zip(match.series(games), other.series(games), strict=True)
    next_look = 0.0
    try:
        with closing(workers.play(chain.from_iterable(pairs))) as results:
            for first, second in zip(results, results, strict=True):
                comparison.first.add(first, transcript)
                comparison.second.add(second, transcript)
                progress(len(first.chips))
                if stop_early and comparison.series >= next_look:
                    next_look = comparison.series * LOOK_GROWTH
                    if comparison.verdict() is not Conclusion.UNDECIDED:
                        break
    except KeyboardInterrupt:
        comparison.interrupted = True
        del comparison.first.results[comparison.series :]
    return comparison
