"""A series: up to ten games between the same players, who are reseated for each."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.bots import Bot, Entrant, Terms
from arena.engine_table import play_engine_game
from arena.fields import Field
from arena.guest import Guest, StrategyGuest
from arena.luck import LuckMeter
from arena.process import DAILY_CLOCK, BotProcess, Clock
from arena.relay import Relay
from arena.sparring.bot import SparringBot
from arena.table import CONTEST, MOST_PLAYERS, check_rules, play_game
from bot.player import FeltedPlayer
from holdem.errors import UsageError
from holdem.rules import Rules
from knockouts.rule import Elimination
from replays.writer import Occasion, encode_replay
from strategy.config import Think

SERIES_GAMES = 10
# Rollouts cost a small part of a thinking player's time, but would swamp a sparring bot's.
LUCK_SAMPLES = 48
SPARRING_LUCK_SAMPLES = 6


class Engine(StrEnum):
    FAST = "fast"
    PYPOKERENGINE = "pypokerengine"


class _Stream(IntEnum):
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

    def seed(self, stream: _Stream, *place: int) -> int:
        entropy = np.random.SeedSequence(self.match.seed, spawn_key=(self.number, stream, *place))
        return int(entropy.generate_state(1, np.uint64)[0] >> 1)

    def rng(self, stream: _Stream, *place: int) -> np.random.Generator:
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
    hands: int = 0
    eliminations: list[Elimination] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)
    swallowed: dict[str, int] = field(default_factory=dict)
    replays: dict[str, bytes] = field(default_factory=dict)


def play_series(series: Series) -> SeriesResult:
    """The same series gives the same result in any process, unless a bot reads the clock."""
    with ExitStack() as cleanup:
        sitting = _Sitting(series, cleanup)
        for place in range(series.games):
            sitting.play(place)
    return sitting.finish()


class _Sitting:
    """The players of a series while it lasts, in the order of `SeriesResult.names`."""

    def __init__(self, series: Series, cleanup: ExitStack) -> None:
        self._series, match = series, series.match
        bots = (match.hero, *match.opponents)
        drawn = match.field.draw(series.rng(_Stream.FIELD), match.seats - len(bots))
        names = _distinct(each.name for each in (*bots, *drawn))
        self._result = SeriesResult(series.number, names)
        self._shown = _aliases(series, names) if match.anonymous else names
        self._id = f"{match.label}-{series.number:05d}"

        seeds = [series.seed(_Stream.PLAYER, place, 0) for place in range(match.seats)]
        seeds[0] = series.seed(_Stream.PLAYER, 0, match.hero_draw)
        terms = (Terms(seed, match.think, match.clock, cleanup) for seed in seeds)
        self._entrants = [*(bot.enter(next(terms)) for bot in bots), *drawn]
        seat = _for_fast_table if match.engine is Engine.FAST else _for_engine
        self._players: list[Any] = list(map(seat, self._entrants, seeds))
        sparring = [each if isinstance(each, SparringBot) else None for each in self._entrants]
        self._meter = LuckMeter(sparring, SPARRING_LUCK_SAMPLES if sparring[0] else LUCK_SAMPLES)

    def play(self, place: int) -> None:
        series, match, result = self._series, self._series.match, self._result
        seating: list[int] = series.rng(_Stream.SEATING, place).permutation(match.seats).tolist()
        failed_earlier = frozenset(self._failures(self._shown))
        game = (play_game if match.engine is Engine.FAST else play_engine_game)(
            [self._players[player] for player in seating],
            [self._shown[player] for player in seating],
            seed=series.seed(_Stream.CARDS, place),
            rules=match.rules,
            game=f"{self._id}-{place}",
        )
        result.chips.append(
            [chips for _, chips in sorted(zip(seating, game.final_stacks, strict=True))]
        )
        result.luck.append(self._meter.measure(game, seating, series.seed(_Stream.LUCK, place)))
        result.hands += len(game.records)
        own = dict(zip(self._shown, result.names, strict=True))
        result.eliminations += [
            replace(each, victim=own[each.victim], by=tuple(sorted(own[name] for name in each.by)))
            for each in game.eliminations()
        ]
        if series.replays:
            occasion = Occasion(
                self._id,
                place,
                bank=match.clock.bank,
                failures=self._failures(self._shown),
                failed_earlier=failed_earlier,
                tester_offers=match.engine is Engine.FAST,
            )
            replay = encode_replay(game.hands, game.rules, game.final_stacks, occasion)
            result.replays[game.id] = replay

    def finish(self) -> SeriesResult:
        """Call it after the bots' processes have ended, which is when they count their mishaps."""
        result = self._result
        result.failures = self._failures(result.names)
        for name, entrant, player in zip(result.names, self._entrants, self._players, strict=True):
            counter = entrant if isinstance(entrant, BotProcess) else player
            if count := getattr(counter, "swallowed", 0):
                result.swallowed[name] = count
        return result

    def _failures(self, names: Sequence[str]) -> dict[str, str]:
        return {
            name: entrant.failure
            for name, entrant in zip(names, self._entrants, strict=True)
            if isinstance(entrant, BotProcess) and entrant.failure
        }


def _for_fast_table(entrant: Entrant, seed: int) -> SparringBot | Guest:
    if isinstance(entrant, SparringBot):
        return entrant
    return Relay(entrant, seed) if isinstance(entrant, BotProcess) else StrategyGuest(entrant)


def _for_engine(entrant: Entrant, seed: int) -> FeltedPlayer | BotProcess:
    if isinstance(entrant, BotProcess):
        return entrant
    strategy = entrant.strategy(seed) if isinstance(entrant, SparringBot) else entrant
    return FeltedPlayer(strategy, seed=seed)


def _distinct(names: Iterable[str]) -> list[str]:
    """
    >>> _distinct(["fish", "fish", "fish 2", "maniac"])
    ['fish', 'fish 2', 'fish 3', 'maniac']
    """
    taken: list[str] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        stem = stem if stem and number.isdecimal() else name
        choices = (name, *(f"{stem} {copy}" for copy in range(2, MOST_PLAYERS + 2)))
        taken.append(next(each for each in choices if each not in taken))
    return taken


def _aliases(series: Series, names: Sequence[str]) -> list[str]:
    """The hero's own name, and for each opponent one that lasts the series."""
    numbers = series.rng(_Stream.ALIASES).choice(16**8, len(names) - 1, replace=False)
    return [names[0], *(f"player-{number:08x}" for number in numbers)]
