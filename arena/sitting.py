"""Playing one series: seating its players, and keeping the score game by game."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from arena.bots import Bot, Entrant, Terms
from arena.fields import distinct_names
from arena.outside.forking import ForkServer
from arena.outside.process import Absentee, BotProcess
from arena.seating import Filed, for_engine, take_seats
from arena.series import Engine, Series, SeriesResult, Stream
from arena.sparring.bot import SparringBot
from arena.statistics.leaks import LeakMeter
from arena.statistics.luck import LuckMeter
from arena.table import play_game
from arena.table.engine import play_engine_game
from arena.table.record import PlayedGame
from bot.briefing import Briefing
from holdem.errors import FeltedError
from holdem.scoring import CHIPS
from replays.contest.writer import Occasion, encode_replay

# Rollouts cost a small part of a thinking player's time, but would swamp a sparring bot's.
LUCK_SAMPLES = 48
FEWEST_LUCK_SAMPLES = 6

Value = TypeVar("Value")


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
        self._series, conditions = series, series.conditions
        empty = conditions.seats - len(series.bots)
        drawn = series.field.draw(series.rng(Stream.FIELD), empty) if series.field else []
        names = distinct_names([bot.name for bot in series.bots] + [bot.name for bot in drawn])
        self._result = SeriesResult(series.number, names)
        self._shown = _aliases(series, names) if conditions.anonymous else names
        self._id = f"{conditions.label}-{series.number:05d}"

        seeds = [series.seed(Stream.PLAYER, place, 0) for place in range(conditions.seats)]
        seeds[0] = series.seed(Stream.PLAYER, 0, series.hero_draw or 0)
        terms = Terms(0, conditions.think, conditions.clock, cleanup, ForkServer())
        self._entrants = [
            self._enter(bot, replace(terms, seed=seeds[place], briefing=self._briefing(place)))
            for place, bot in enumerate(series.bots)
        ] + drawn
        self._reasons: Filed = {}
        reasons = self._reasons if series.replays else None
        self._players: list[Any]
        if conditions.engine is Engine.FAST:
            self._players = take_seats(self._entrants, seeds[0], reasons)
        else:
            on_engine = partial(for_engine, hero=self._shown[0], reasons=reasons)
            self._players = list(map(on_engine, self._entrants, seeds))
        self._luck: LuckMeter | None = None
        if series.has_hero:
            self._luck, self._result.leaks = _luck_meter(self._entrants), LeakMeter(names)

    def _briefing(self, place: int) -> Briefing:
        conditions = self._series.conditions
        is_opponent = self._series.has_hero and place > 0
        scoring = conditions.scoring if conditions.tells_scoring else CHIPS
        return Briefing(scoring, "" if is_opponent else conditions.model)

    def _enter(self, bot: Bot, terms: Terms) -> Entrant:
        """A tournament goes on without a bot that cannot start. A match would mean nothing."""
        try:
            return bot.enter(terms)
        except FeltedError as error:
            if self._series.has_hero:
                raise
            return Absentee(str(error))

    def play(self, place: int) -> None:
        series, conditions = self._series, self._series.conditions
        seating: list[int] = (
            series.rng(Stream.SEATING, place).permutation(conditions.seats).tolist()
        )
        failed_earlier = frozenset(self._failures(self._shown))
        fast = partial(play_game, hero=seating.index(0))
        game = (fast if conditions.engine is Engine.FAST else play_engine_game)(
            [self._players[player] for player in seating],
            [self._shown[player] for player in seating],
            seed=series.seed(Stream.CARDS, place),
            rules=conditions.rules,
            game=f"{self._id}-{place}",
        )
        self._keep_score(game, seating)
        if self._luck and self._result.leaks:
            seed = series.seed(Stream.LUCK, place)
            self._result.luck.append(self._luck.measure(game, seating, seed))
            self._result.leaks.measure(game, seating)
        if series.replays:
            occasion = Occasion(
                self._id,
                place,
                bank=conditions.clock.bank,
                failures=self._failures(self._shown),
                failed_earlier=failed_earlier,
                tester_offers=conditions.engine is Engine.FAST,
                reasons=self._reasons,
            )
            replay = encode_replay(game.hands, game.rules, game.final_stacks, occasion)
            self._result.replays[game.id] = replay
            self._reasons.clear()

    def _keep_score(self, game: PlayedGame, seating: Sequence[int]) -> None:
        result = self._result
        own = dict(zip(self._shown, result.names, strict=True))
        knockouts = dict.fromkeys(result.names, 0.0)
        for each in game.eliminations():
            by = tuple(sorted(own[name] for name in each.by))
            result.eliminations.append(replace(each, victim=own[each.victim], by=by))
            for name in by:
                knockouts[name] += 1 / len(by)
        chips = _by_player(game.final_stacks, seating)
        ahead = _by_player(game.players_ahead(), seating)
        result.chips.append(chips)
        result.ahead.append(ahead)
        result.scores.append(
            self._series.conditions.scoring.scores(chips, ahead, [*knockouts.values()])
        )
        result.hands += len(game.records)

    def finish(self) -> SeriesResult:
        """Call it after the bots' processes have ended, which is when they count their mishaps."""
        result = self._result
        result.failures = self._failures(result.names)
        for name, entrant, player in zip(result.names, self._entrants, self._players, strict=True):
            if isinstance(entrant, BotProcess):
                count, traceback = entrant.swallowed, entrant.traceback
                if written := entrant.prints + entrant.log:
                    result.prints[name] = written
            elif mishaps := getattr(player, "mishaps", None):
                count, traceback = mishaps.count, mishaps.first_traceback
            else:
                continue
            if count:
                result.swallowed[name] = count
            if traceback:
                result.tracebacks[name] = traceback
        return result

    def _failures(self, names: Sequence[str]) -> dict[str, str]:
        return {
            name: entrant.failure
            for name, entrant in zip(names, self._entrants, strict=True)
            if isinstance(entrant, BotProcess) and entrant.failure
        }


def _by_player(by_seat: Sequence[Value], seating: Sequence[int]) -> list[Value]:
    return [by_seat[seating.index(player)] for player in range(len(seating))]


def _luck_meter(entrants: Sequence[Entrant]) -> LuckMeter:
    """Every decision of an outside opponent is rolled out too, so they share the samples."""
    sparring = [each if isinstance(each, SparringBot) else None for each in entrants]
    outside = sum(isinstance(each, BotProcess) for each in entrants[1:])
    samples = 0 if sparring[0] else LUCK_SAMPLES // (1 + outside)
    return LuckMeter(sparring, max(samples, FEWEST_LUCK_SAMPLES))


def _aliases(series: Series, names: Sequence[str]) -> list[str]:
    """The hero's own name, and for each opponent one that lasts the series."""
    numbers = series.rng(Stream.ALIASES).choice(16**8, len(names) - 1, replace=False)
    return [names[0], *(f"player-{number:08x}" for number in numbers)]
