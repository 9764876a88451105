"""The series of a run as they come in, and the leaderboard that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.outside.transcript import Transcript
from arena.series import Conditions, Series, SeriesResult
from arena.workers import Workers
from holdem.system.arrays import Doubles
from holdem.system.atomic import write_atomically
from knockouts.rule import Elimination
from replays.reports.interval import Mean

Progress = Callable[[int], object]
"""Told how many more games have been played."""


class Standing(NamedTuple):
    name: str
    games: int
    chips: Mean
    knockouts: int
    failed_series: int
    swallowed: int


class Placing(NamedTuple):
    """Players who tie share their places: two who lead together each have half a win."""

    score: Mean
    """What a game was worth, by the run's `Scoring`."""
    wins: float
    mean_place: float


@dataclass(kw_only=True)
class Results:
    conditions: Conditions = field(default_factory=Conditions)
    results: list[SeriesResult] = field(default_factory=list)
    replays: list[Path] = field(default_factory=list)
    """The files that were written."""
    interrupted: bool = False

    def gather(
        self,
        series: Iterable[Series],
        workers: Workers,
        out: Path | None,
        progress: Progress,
        transcript: Transcript | None,
    ) -> None:
        """Play the series, and write their replays into `out`. Ctrl-C keeps those that finished."""
        unwritten: dict[str, bytes] = {}

        def write_replays() -> None:
            for game, replay in list(unwritten.items()):
                write_atomically(path := Path(out or "", f"{game}.json"), replay)
                self.replays.append(path)
                del unwritten[game]

        try:
            with closing(workers.play(series)) as results:
                for result in results:
                    self.add(result, transcript)
                    unwritten |= result.replays
                    write_replays()
                    progress(len(result.chips))
        except KeyboardInterrupt:
            self.interrupted = True
            write_replays()

    def add(self, result: SeriesResult, transcript: Transcript | None = None) -> None:
        self.results.append(replace(result, replays={}, prints={}))
        if transcript:
            transcript.add(result.number, result.prints)

    @property
    def games(self) -> int:
        return sum(len(result.chips) for result in self.results)

    @property
    def hands(self) -> int:
        return sum(result.hands for result in self.results)

    def leaderboard(self) -> list[Standing]:
        """The best score first. A player counts only the games for which it was drawn."""
        knockouts = Counter(name for each in self.eliminations() for name in each.by)
        failed, swallowed = Counter(name for name, _ in self.failures()), self.swallowed()
        standings, order = [], {}
        for name, (series, chips, scores, _, _) in self._by_player().items():
            mean = Mean.of(chips, series)
            standings.append(
                Standing(name, len(chips), mean, knockouts[name], failed[name], swallowed[name])
            )
            order[name] = (-scores.mean(), -mean.value, name)
        return sorted(standings, key=lambda each: order[each.name])

    def placings(self) -> dict[str, Placing]:
        return {
            name: Placing(
                Mean.of(scores, series),
                float(np.sum((ahead == 0) / tied)),
                float(np.mean(ahead + (tied + 1) / 2)),
            )
            for name, (series, _, scores, ahead, tied) in self._by_player().items()
        }

    def _by_player(self) -> dict[str, Doubles]:
        """Rows of each game's series, chips, score, players ahead, and players in that place."""
        columns = defaultdict(list)
        for result in self.results:
            ahead = np.array(result.ahead)
            tied = (ahead[:, :, None] == ahead[:, None, :]).sum(axis=2)
            series = np.full_like(ahead, result.number)
            rows = np.array([series, result.chips, result.scores, ahead, tied], float)
            for place, name in enumerate(result.names):
                columns[name].append(rows[:, :, place])
        return {name: np.hstack(each) for name, each in columns.items()}

    def eliminations(self) -> Iterator[Elimination]:
        return (each for result in self.results for each in result.eliminations)

    def victims(self) -> dict[str, Counter[str]]:
        """Whom each player knocked out, and how often. A shared knockout counts for each."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self.eliminations():
            for name in each.by:
                found[name][each.victim] += 1
        return found

    def failures(self) -> list[tuple[str, str]]:
        """A name and a reason for each time that a bot was failed."""
        return [each for result in self.results for each in result.failures.items()]

    def swallowed(self) -> Counter[str]:
        return sum((Counter(result.swallowed) for result in self.results), Counter())
