"""A pool of bots at random tables, ranked on one leaderboard, as in the contest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.bots import Bot, StyleBot
from arena.draw import count_tables, draw_tables
from arena.fields import Always, Field, distinct_names
from arena.outside.transcript import Transcript
from arena.results import Progress, Results
from arena.series import SERIES_GAMES, Conditions, Series, Stream, check_games
from arena.workers import IN_PROCESS, Workers
from holdem.errors import UsageError

DAILY_GAMES = 30
FEWEST_TABLES = 6
"""With fewer tables each, a bot's rank would say more about its draw than about its play."""


class Timetable(NamedTuple):
    tables: int
    tables_each: int
    series_games: int
    """At each table. Where all sit at one, the last series is cut to the games that are left."""
    games: int
    """In all."""


@dataclass(frozen=True)
class _Entrants:
    bots: Sequence[Bot]
    """With names that differ."""
    field: Field
    """Its players join a pool that is too small for one table."""


@dataclass(frozen=True)
class Tournament(Conditions, _Entrants):
    def __post_init__(self) -> None:
        super().__post_init__()
        names = [bot.name for bot in self.bots]
        if not names or len(set(names)) < len(names):
            raise UsageError("a tournament needs at least one bot, and no two of one name")

    def pool(self) -> list[Bot]:
        """The bots, and then any players of the field."""
        drawn = self.field.draw(self._rng(Stream.FIELD), max(self.seats - len(self.bots), 0))
        taken = [bot.name for bot in self.bots]
        names = distinct_names(taken + [bot.name for bot in drawn])[len(taken) :]
        fillers = (StyleBot(name, Always(bot)) for name, bot in zip(names, drawn, strict=True))
        return [*self.bots, *fillers]

    def schedule(self, games: int, series_games: int | None = None) -> Timetable:
        """For at least `games` each. Series are of ten, unless that leaves too few tables."""
        check_games(games)
        check_games(SERIES_GAMES if series_games is None else series_games)
        if len(self.bots) <= self.seats:
            length = min(series_games or SERIES_GAMES, games)
            return Timetable(ceil(games / length), ceil(games / length), length, games)
        tables_each = max(FEWEST_TABLES, ceil(games / SERIES_GAMES))
        length = min(series_games or ceil(games / tables_each), games)
        tables = count_tables(len(self.bots), self.seats, ceil(games / length))
        return Timetable(tables, ceil(games / length), length, tables * length)

    def series(self, schedule: Timetable, *, replays: bool = False) -> Iterator[Series]:
        pool, length = self.pool(), schedule.series_games
        tables = draw_tables(len(pool), self.seats, schedule.tables_each, self._rng(Stream.SEATING))
        conditions = self.conditions()  # so that a worker is not sent the whole pool
        for number, table in enumerate(tables):
            games = min(length, schedule.games - number * length)
            yield Series(
                conditions, tuple(pool[each] for each in table), None, number, games, replays
            )

    def _rng(self, stream: Stream) -> np.random.Generator:
        return np.random.default_rng([self.seed, stream])


def play_tournament(
    tournament: Tournament,
    games: int = DAILY_GAMES,
    *,
    series_games: int | None = None,
    workers: Workers = IN_PROCESS,
    out: Path | None = None,
    progress: Progress = bool,
    transcript: Transcript | None = None,
) -> Results:
    """Each bot plays at least `games`, with replays in `out`. Ctrl-C returns what has finished."""
    series = tournament.series(tournament.schedule(games, series_games), replays=out is not None)
    results = Results(conditions=tournament)
    results.gather(series, workers, out, progress, transcript)
    return results
