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
from arena.luck import luck_of_game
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
    match = series.match
    bots = (match.hero, *match.opponents)
    drawn = match.field.draw(series.rng(_Stream.FIELD), match.seats - len(bots))
    result = SeriesResult(series.number, _distinct(each.name for each in (*bots, *drawn)))
    seeds = [series.seed(_Stream.PLAYER, place, 0) for place in range(match.seats)]
    seeds[0] = series.seed(_Stream.PLAYER, 0, match.hero_draw)
    with ExitStack() as cleanup:
        terms = (Terms(seed, match.think, match.clock, cleanup) for seed in seeds)
        entrants = [*(bot.enter(each) for bot, each in zip(bots, terms, strict=False)), *drawn]
        seat = _for_fast_table if match.engine is Engine.FAST else _for_engine
        players = list(map(seat, entrants, seeds))
        for place in range(series.games):
            _play(series, place, entrants, players, result)
    for name, entrant, player in zip(result.names, entrants, players, strict=True):
        if count := getattr(entrant if isinstance(entrant, BotProcess) else player, "swallowed", 0):
            result.swallowed[name] = count
    return result


def _for_fast_table(entrant: Entrant, seed: int) -> SparringBot | Guest:
    if isinstance(entrant, SparringBot):
        return entrant
    return Relay(entrant, seed) if isinstance(entrant, BotProcess) else StrategyGuest(entrant)


def _for_engine(entrant: Entrant, seed: int) -> FeltedPlayer | BotProcess:
    if isinstance(entrant, BotProcess):
        return entrant
    strategy = entrant.strategy(seed) if isinstance(entrant, SparringBot) else entrant
    return FeltedPlayer(strategy, seed=seed)


def _play(
    series: Series,
    place: int,
    entrants: Sequence[Entrant],
    players: Sequence[Any],
    result: SeriesResult,
) -> None:
    """Play one game, and add it to `result`."""
    match = series.match
    order: list[int] = series.rng(_Stream.SEATING, place).permutation(match.seats).tolist()
    shown = _aliases(series, result.names) if match.anonymous else result.names
    series_id = f"{match.label}-{series.number:05d}"
    game = (play_game if match.engine is Engine.FAST else play_engine_game)(
        [players[index] for index in order],
        [shown[index] for index in order],
        seed=series.seed(_Stream.CARDS, place),
        rules=match.rules,
        game=f"{series_id}-{place}",
    )
    result.chips.append([game.final_stacks[order.index(index)] for index in range(match.seats)])
    result.hands += len(game.records)

    sparring = [each if isinstance(each, SparringBot) else None for each in entrants]
    samples = SPARRING_LUCK_SAMPLES if sparring[0] else LUCK_SAMPLES
    models, seed = [sparring[index] for index in order], series.seed(_Stream.LUCK, place)
    result.luck.append(luck_of_game(game, order.index(0), models, samples=samples, seed=seed))

    own_name, shown_name = (
        dict(zip(shown, result.names, strict=True)),
        dict(zip(result.names, shown, strict=True)),
    )
    result.eliminations += [
        replace(each, victim=own_name[each.victim], by=tuple(own_name[name] for name in each.by))
        for each in game.eliminations()
    ]
    failed_earlier = frozenset(shown_name[name] for name in result.failures)
    for name, entrant in zip(result.names, entrants, strict=True):
        if isinstance(entrant, BotProcess) and entrant.failure:
            result.failures[name] = entrant.failure
    if series.replays:
        occasion = Occasion(
            series_id,
            place,
            bank=match.clock.bank,
            failures={shown_name[name]: reason for name, reason in result.failures.items()},
            failed_earlier=failed_earlier,
            tester_offers=match.engine is Engine.FAST,
        )
        result.replays[game.id] = encode_replay(game.hands, game.rules, game.final_stacks, occasion)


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
