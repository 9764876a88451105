"""A series: up to ten games between the same players, who are reseated for each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.bots import Bot
from arena.fields import Field
from arena.outside.process import DAILY_CLOCK, Clock
from arena.statistics.leaks import LeakMeter
from arena.table.fast import CONTEST, MOST_PLAYERS, check_rules
from holdem.errors import UsageError
from holdem.rules import Rules
from knockouts.rule import Elimination
from strategy.config import Think

SERIES_GAMES = 10


class Engine(StrEnum):
    FAST = "fast"
    PYPOKERENGINE = "pypokerengine"


class Stream(IntEnum):
    """What a seed is drawn for. Each use has its own, so that none disturbs another."""

    FIELD = 1
    SEATING = 2
    ALIASES = 3
    PLAYER = 4
    CARDS = 5
    LUCK = 6


@dataclass(frozen=True)
class Match:
    """A hero's opponents and conditions. Only the hero's own play depends on who the hero is."""

    hero: Bot
    field: Field
    opponents: tuple[Bot, ...] = ()
    """Seated in every series. The field fills the other seats."""
    seed: int = 0
    seats: int = MOST_PLAYERS
    rules: Rules = CONTEST
    engine: Engine = Engine.FAST
    think: Think = Think.QUICK
    clock: Clock = DAILY_CLOCK
    anonymous: bool = False
    hero_draw: int = 0
    """Heroes with different numbers get independent random seeds of their own."""
    label: str = "game"
    """Starts the id of every game."""

    def __post_init__(self) -> None:
        check_rules(self.rules, self.seats)
        if len(self.opponents) >= self.seats:
            raise UsageError(f"{self.seats} seats leave room for {self.seats - 1} opponents")
        if self.seed < 0:
            raise UsageError(f"a seed cannot be negative, as {self.seed} is")

    def series(self, games: int, *, replays: bool = False) -> Iterator["Series"]:
        if games < 1:
            raise UsageError(f"at least one game must be played, not {games}")
        for index, first in enumerate(range(0, games, SERIES_GAMES)):
            yield Series(self, index, min(SERIES_GAMES, games - first), replays)


class Series(NamedTuple):
    match: Match
    number: int
    games: int = SERIES_GAMES
    replays: bool = False

    def seed(self, stream: Stream, *place: int) -> int:
        entropy = np.random.SeedSequence(self.match.seed, spawn_key=(self.number, stream, *place))
        return int(entropy.generate_state(1, np.uint64)[0] >> 1)

    def rng(self, stream: Stream, *place: int) -> np.random.Generator:
        return np.random.default_rng(self.seed(stream, *place))


@dataclass
class SeriesResult:
    """Players go by their own names, even where the table knew them by aliases."""

    number: int
    names: list[str]
    """The hero comes first."""
    chips: list[list[int]] = field(default_factory=list)
    """By game, then in the order of `names`."""
    luck: list[NDArray[np.float64]] = field(default_factory=list)
    """The hero's, by game."""
    leaks: LeakMeter | None = None
    """The hero's."""
    hands: int = 0
    eliminations: list[Elimination] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)
    swallowed: dict[str, int] = field(default_factory=dict)
    tracebacks: dict[str, str] = field(default_factory=dict)
    prints: dict[str, str] = field(default_factory=dict)
    """What each outside bot wrote that was not an answer."""
    replays: dict[str, bytes] = field(default_factory=dict)
