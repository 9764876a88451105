"""Many series of one match, and the leaderboard that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.outside.transcript import Transcript
from arena.series import Match, SeriesResult
from arena.statistics.estimate import without_luck
from arena.statistics.leaks import leaks_of
from arena.workers import IN_PROCESS, Workers
from holdem.system.arrays import Doubles
from holdem.system.atomic import write_atomically
from knockouts.rule import Elimination
from replays.reports.interval import Mean
from replays.reports.leaks import Leaks

Progress = Callable[[int], object]
"""Told how many more games have been played."""


class Standing(NamedTuple):
    name: str
    games: int
    chips: Mean
    knockouts: int
    failed_series: int
    swallowed: int


class Score(NamedTuple):
    """The hero's final chips over some games."""

    games: int
    raw: Mean
    corrected: Mean


@dataclass
class Simulation:
    hero: str
    results: list[SeriesResult] = field(default_factory=list)
    interrupted: bool = False

    @property
    def games(self) -> int:
        return sum(len(result.chips) for result in self.results)

    def hero_games(self) -> tuple[Doubles, Doubles, NDArray[np.int64]]:
        """For each game: the hero's final chips, its row of luck, and the number of its series."""
        chips = [game[0] for result in self.results for game in result.chips]
        luck = [row for result in self.results for row in result.luck]
        series = [result.number for result in self.results for _ in result.chips]
        return np.array(chips, float), np.array(luck), np.array(series)

    def score(self) -> Score:
        return self._score(np.ones(self.games, bool))

    def first_games(self) -> Score:
        """The first game of each series, which the hero starts knowing nothing of the others."""
        firsts = [place == 0 for result in self.results for place in range(len(result.chips))]
        return self._score(np.array(firsts))

    def _score(self, chosen: NDArray[np.bool_]) -> Score:
        chips, luck, series = self.hero_games()
        corrected = without_luck(chips, luck, series)
        means = (Mean.of(each[chosen], series[chosen]) for each in (chips, corrected))
        return Score(int(chosen.sum()), *means)

    def leaderboard(self) -> list[Standing]:
        """Best first. A field's player counts only the games in which it was drawn."""
        played: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for result in self.results:
            for game in result.chips:
                for name, chips in zip(result.names, game, strict=True):
                    played[name].append((chips, result.number))
        knockouts = Counter(name for each in self.eliminations() for name in each.by)
        failed, swallowed = Counter(name for name, _ in self.failures()), self.swallowed()
        standings = [
            Standing(
                name,
                len(games),
                Mean.of(*np.transpose(games)),
                knockouts[name],
                failed[name],
                swallowed[name],
            )
            for name, games in played.items()
        ]
        return sorted(standings, key=lambda each: (-each.chips.value, each.name))

    def leaks(self) -> Leaks:
        """Where the hero's chips went."""
        return leaks_of([result.leaks for result in self.results if result.leaks])

    def eliminations(self) -> Iterator[Elimination]:
        return (each for result in self.results for each in result.eliminations)

    def knockouts(self) -> list[Elimination]:
        """The hero's own."""
        return [each for each in self.eliminations() if self.hero in each.by]

    def failures(self) -> list[tuple[str, str]]:
        """A name and a reason for each time that a bot was failed."""
        return [each for result in self.results for each in result.failures.items()]

    def swallowed(self) -> Counter[str]:
        return sum((Counter(result.swallowed) for result in self.results), Counter())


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
    simulation = Simulation(match.hero.name)
    unwritten: dict[str, bytes] = {}

    def write_replays() -> None:
        for game, replay in list(unwritten.items()):
            write_atomically(Path(out or "", f"{game}.json"), replay)
            del unwritten[game]

    try:
        with closing(workers.play(match.series(games, replays=out is not None))) as results:
            for result in results:
                simulation.results.append(replace(result, replays={}, prints={}))
                if transcript:
                    transcript.add(result.number, result.prints)
                unwritten |= result.replays
                write_replays()
                progress(len(result.chips))
    except KeyboardInterrupt:
        simulation.interrupted = True
        write_replays()
    return simulation
