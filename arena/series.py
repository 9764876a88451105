"""A series: up to ten games between the same players, who are reseated for each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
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
from holdem.scoring import CHIPS, Scoring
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
class Conditions:
    """How games are played and scored, whoever plays them."""

    seed: int = 0
    seats: int = MOST_PLAYERS
    rules: Rules = CONTEST
    engine: Engine = Engine.FAST
    think: Think = Think.QUICK
    clock: Clock = DAILY_CLOCK
    anonymous: bool = False
    """All but the hero play under aliases."""
    label: str = "game"
    """Starts the id of every game."""
    scoring: Scoring = CHIPS
    tells_scoring: bool = True
    """The bots that are built on felted are told the scoring, unless they set their own."""
    model: str = ""
    """A file from `felted model fit`, for the hero or, where there is none, for every bot."""

    def __post_init__(self) -> None:
        check_rules(self.rules, self.seats)
        self.scoring.check_seats(self.seats)
        if self.seed < 0:
            raise UsageError(f"a seed cannot be negative, as {self.seed} is")

    @property
    def chip_worth(self) -> float:
        """In the unit of the score."""
        return self.scoring.chip_worth(self.seats, self.rules.stack)

    def conditions(self) -> "Conditions":
        """Those of a match or a tournament, without its players."""
        return Conditions(**{each.name: getattr(self, each.name) for each in fields(Conditions)})


@dataclass(frozen=True)
class _Lineup:
    hero: Bot
    field: Field
    opponents: tuple[Bot, ...] = ()
    """Seated in every series. The field fills the other seats."""


@dataclass(frozen=True)
class Match(Conditions, _Lineup):
    """A hero, its opponents and then the conditions. Only its own play depends on who it is."""

    hero_draw: int = 0
    """Heroes with different numbers get independent random seeds of their own."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.opponents) >= self.seats:
            raise UsageError(f"{self.seats} seats leave room for {self.seats - 1} opponents")

    def series(self, games: int, *, replays: bool = False) -> Iterator["Series"]:
        check_games(games)
        conditions, bots = self.conditions(), (self.hero, *self.opponents)
        for number, first in enumerate(range(0, games, SERIES_GAMES)):
            length = min(SERIES_GAMES, games - first)
            yield Series(conditions, bots, self.field, number, length, replays, self.hero_draw)


def count_series(games: int) -> int:
    return math.ceil(games / SERIES_GAMES)


def check_games(games: int) -> None:
    if games < 1:
        raise UsageError(f"at least one game must be played, not {games}")


class Series(NamedTuple):
    conditions: Conditions
    bots: tuple[Bot, ...]
    field: Field | None
    """Fills the seats that the bots leave."""
    number: int
    games: int = SERIES_GAMES
    replays: bool = False
    hero_draw: int | None = None
    """As in `Match`. With a number, the first bot is a hero, whose luck and leaks are measured."""

    @property
    def has_hero(self) -> bool:
        return self.hero_draw is not None

    def seed(self, stream: Stream, *place: int) -> int:
        key = (self.number, stream, *place)
        entropy = np.random.SeedSequence(self.conditions.seed, spawn_key=key)
        return int(entropy.generate_state(1, np.uint64)[0] >> 1)

    def rng(self, stream: Stream, *place: int) -> np.random.Generator:
        return np.random.default_rng(self.seed(stream, *place))


@dataclass
class SeriesResult:
    """Players go by their own names, even where the table knew them by aliases."""

    number: int
    names: list[str]
    """A hero comes first."""
    chips: list[list[int]] = field(default_factory=list)
    """By game, then in the order of `names`."""
    ahead: list[list[int]] = field(default_factory=list)
    """In the same way, how many players finished ahead of each."""
    scores: list[list[float]] = field(default_factory=list)
    luck: list[NDArray[np.float64]] = field(default_factory=list)
    """The hero's, by game."""
    leaks: LeakMeter | None = None
    """The hero's."""
    hands: int = 0
    eliminations: list[Elimination] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)
    swallowed: dict[str, int] = field(default_factory=dict)
    tracebacks: dict[str, str] = field(default_factory=dict)
    """Of the exception that ended each bot, or else of the first that it swallowed."""
    prints: dict[str, str] = field(default_factory=dict)
    """What each outside bot wrote that was not an answer."""
    replays: dict[str, bytes] = field(default_factory=dict)
