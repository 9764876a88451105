"""Playing one series: seating its players, and keeping the score game by game."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from arena.bots import Entrant, Terms
from arena.fields import distinct_names
from arena.outside.forking import ForkServer
from arena.outside.process import BotProcess
from arena.seating import Filed, for_engine, take_seats
from arena.series import Engine, Series, SeriesResult, Stream
from arena.sparring.bot import SparringBot
from arena.statistics.leaks import LeakMeter
from arena.statistics.luck import LuckMeter
from arena.table import play_game
from arena.table.engine import play_engine_game
from replays.contest.writer import Occasion, encode_replay

# Rollouts cost a small part of a thinking player's time, but would swamp a sparring bot's.
LUCK_SAMPLES = 48
FEWEST_LUCK_SAMPLES = 6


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
        drawn = match.field.draw(series.rng(Stream.FIELD), match.seats - len(bots))
        names = distinct_names([bot.name for bot in bots] + [bot.name for bot in drawn])
        self._leaks = LeakMeter(names)
        self._result = SeriesResult(series.number, names, leaks=self._leaks)
        self._shown = _aliases(series, names) if match.anonymous else names
        self._id = f"{match.label}-{series.number:05d}"

        seeds = [series.seed(Stream.PLAYER, place, 0) for place in range(match.seats)]
        seeds[0] = series.seed(Stream.PLAYER, 0, match.hero_draw)
        forks = ForkServer()
        terms = (Terms(seed, match.think, match.clock, cleanup, forks) for seed in seeds)
        self._entrants = [*(bot.enter(next(terms)) for bot in bots), *drawn]
        self._reasons: Filed = {}
        reasons = self._reasons if series.replays else None
        self._players: list[Any]
        if match.engine is Engine.FAST:
            self._players = take_seats(self._entrants, seeds[0], reasons)
        else:
            on_engine = partial(for_engine, hero=self._shown[0], reasons=reasons)
            self._players = list(map(on_engine, self._entrants, seeds))
        sparring = [each if isinstance(each, SparringBot) else None for each in self._entrants]
        self._meter = LuckMeter(sparring, _luck_samples(self._entrants))

    def play(self, place: int) -> None:
        series, match, result = self._series, self._series.match, self._result
        seating: list[int] = series.rng(Stream.SEATING, place).permutation(match.seats).tolist()
        failed_earlier = frozenset(self._failures(self._shown))
        fast = partial(play_game, hero=seating.index(0))
        game = (fast if match.engine is Engine.FAST else play_engine_game)(
            [self._players[player] for player in seating],
            [self._shown[player] for player in seating],
            seed=series.seed(Stream.CARDS, place),
            rules=match.rules,
            game=f"{self._id}-{place}",
        )
        result.chips.append(
            [chips for _, chips in sorted(zip(seating, game.final_stacks, strict=True))]
        )
        result.luck.append(self._meter.measure(game, seating, series.seed(Stream.LUCK, place)))
        self._leaks.measure(game, seating)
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
                reasons=self._reasons,
            )
            replay = encode_replay(game.hands, game.rules, game.final_stacks, occasion)
            result.replays[game.id] = replay
            self._reasons.clear()

    def finish(self) -> SeriesResult:
        """Call it after the bots' processes have ended, which is when they count their mishaps."""
        result = self._result
        result.failures = self._failures(result.names)
        for name, entrant, player in zip(result.names, self._entrants, self._players, strict=True):
            counter = entrant if isinstance(entrant, BotProcess) else player
            if count := getattr(counter, "swallowed", 0):
                result.swallowed[name] = count
            if isinstance(entrant, BotProcess) and (written := entrant.prints + entrant.log):
                result.prints[name], result.tracebacks[name] = written, entrant.traceback
        return result

    def _failures(self, names: Sequence[str]) -> dict[str, str]:
        return {
            name: entrant.failure
            for name, entrant in zip(names, self._entrants, strict=True)
            if isinstance(entrant, BotProcess) and entrant.failure
        }


def _luck_samples(entrants: Sequence[Entrant]) -> int:
    """Every decision of an outside opponent is rolled out too, so they share the samples."""
    if isinstance(entrants[0], SparringBot):
        return FEWEST_LUCK_SAMPLES
    outside = sum(isinstance(each, BotProcess) for each in entrants[1:])
    return max(LUCK_SAMPLES // (1 + outside), FEWEST_LUCK_SAMPLES)


def _aliases(series: Series, names: Sequence[str]) -> list[str]:
    """The hero's own name, and for each opponent one that lasts the series."""
    numbers = series.rng(Stream.ALIASES).choice(16**8, len(names) - 1, replace=False)
    return [names[0], *(f"player-{number:08x}" for number in numbers)]
