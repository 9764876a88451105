"""Many series of one match, and how its hero did in them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from arena.outside.transcript import Transcript
from arena.results import Progress, Results
from arena.results import Standing as Standing
from arena.series import Match
from arena.statistics.estimate import without_luck
from arena.statistics.leaks import leaks_of
from arena.workers import IN_PROCESS, Workers
from holdem.scoring import CHIPS
from holdem.system.arrays import Doubles
from knockouts.rule import Elimination
from replays.reports.interval import Mean
from replays.reports.leaks import Leaks


class Score(NamedTuple):
    """The hero's mean score over some games. By default a game's score is its final chips."""

    games: int
    raw: Mean
    corrected: Mean


class HeroGames(NamedTuple):
    """An entry for each game."""

    won: Doubles
    luck: Doubles
    """A row of it, in chips."""
    series: NDArray[np.int64]
    chip_worth: float
    """Roughly what a chip adds to `won`."""


@dataclass
class Simulation(Results):
    hero: str

    def by_chips(self) -> Self:
        """The same games, had each been worth its final chips."""
        results = [
            replace(result, scores=[[*map(float, game)] for game in result.chips])
            for result in self.results
        ]
        return replace(self, conditions=replace(self.conditions, scoring=CHIPS), results=results)

    def hero_games(self) -> HeroGames:
        won = [game[0] for result in self.results for game in result.scores]
        luck = [row for result in self.results for row in result.luck]
        series = [result.number for result in self.results for _ in result.chips]
        chip_worth = self.conditions.chip_worth
        return HeroGames(np.array(won, float), np.array(luck), np.array(series), chip_worth)

    def score(self) -> Score:
        return self._score(np.ones(self.games, bool))

    def first_games(self) -> Score:
        """The first game of each series, which the hero starts knowing nothing of the others."""
        firsts = [place == 0 for result in self.results for place in range(len(result.chips))]
        return self._score(np.array(firsts))

    def _score(self, chosen: NDArray[np.bool_]) -> Score:
        won, luck, series, chip_worth = self.hero_games()
        corrected = chip_worth * without_luck(won / chip_worth, luck, series)
        means = (Mean.of(each[chosen], series[chosen]) for each in (won, corrected))
        return Score(int(chosen.sum()), *means)

    def leaks(self) -> Leaks:
        """Where the hero's chips went."""
        return leaks_of([result.leaks for result in self.results if result.leaks])

    def knockouts(self) -> list[Elimination]:
        """The hero's own."""
        return [each for each in self.eliminations() if self.hero in each.by]


def simulate(
    match: Match,
    games: int,
    *,
    workers: Workers = IN_PROCESS,
    out: Path | None = None,
    progress: Progress = bool,
    transcript: Transcript | None = None,
) -> Simulation:
    """Play `games` games, writing a replay of each into `out`. Ctrl-C returns what has finished."""
    simulation = Simulation(match.hero.name, conditions=match)
    simulation.gather(
        match.series(games, replays=out is not None), workers, out, progress, transcript
    )
    return simulation
