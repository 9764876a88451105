"""What simulate, compare and tune have in common: their options, and their warnings."""

import hashlib
import math
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.outputs import check_output
from felted.terminal import messages, printable, warn
from holdem.errors import INTERRUPTED, UsageError
from holdem.rules import Level, Rules
from strategy.config import Think

if TYPE_CHECKING:
    from arena.outside.transcript import Transcript
    from arena.series import Match
    from arena.simulation import Score, Simulation
    from arena.workers import Workers

CONTEST = Rules()
BOT_HELP = (
    "A built-in name (felted, equity, random, fish, a sparring bot), a configuration file, "
    "file.py:Class, a file.py with setup_ai(), a submission zip, or cmd:COMMAND."
)


class EngineName(StrEnum):
    FAST = "fast"
    PYPOKERENGINE = "pypokerengine"


def _table(text: str, *names: str, **limits: float) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        *names,
        help=text,
        rich_help_panel="The table",
        **limits,  # type: ignore[arg-type]
    )
    return option


FieldOption = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="The opponents: mixed, random, fish, open, final, zoo, unseen, ambush, solid, "
        "a style or a cloned field.",
    ),
]
OpponentsOption = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT", help="Seat this bot in every series. The field fills the rest."),
]
EngineOption = Annotated[EngineName, typer.Option(help="The table to play on.")]
AnonymousFlag = Annotated[
    bool, typer.Option("--anonymous", help="Give each opponent an alias that lasts one series.")
]
ThinkOption = Annotated[Think, typer.Option(help="How hard felted thinks; full is submitted.")]
SeedOption = Annotated[int | None, typer.Option(min=0, help="Makes the run repeatable.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, show_default="every core", help="Processes to play in.")
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
PrintsOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", show_default="a temporary file", help="Keep outside bots' prints here."
    ),
]
SeatsOption = Annotated[int, _table("Players, from 2 to 9.")]
RoundsOption = Annotated[int, _table("Hands in a game.")]
StackOption = Annotated[int, _table("Starting chips.")]
SmallBlindOption = Annotated[int, _table("Half the big blind.")]
AnteOption = Annotated[int, _table("Paid by everyone, every hand.")]
LevelsOption = Annotated[list[str] | None, _table("New blinds, as ROUND:SMALL_BLIND[:ANTE].")]
BankOption = Annotated[float, _table("Seconds beyond 0.2 an action that an outside bot may use.")]


def read_levels(texts: Sequence[str] | None) -> tuple[Level, ...]:
    levels = {}
    for text in texts or ():
        numbers = text.split(":")
        if len(numbers) not in (2, 3) or not all(each.isdecimal() for each in numbers):
            raise UsageError(f"{text!r} is not a level; write one like 20:30 or 20:30:5")
        level = Level(*[*map(int, numbers), 0][:3])
        levels[level.round] = level
    return tuple(sorted(levels.values()))


def make_match(
    bot: str,
    field: str,
    opponents: Sequence[str] | None,
    *,
    engine: EngineName,
    anonymous: bool,
    think: Think,
    seed: int | None,
    seats: int = 9,
    rules: Rules = CONTEST,
    bank: float = 30.0,
) -> "Match":
    from arena.bots import resolve_bot
    from arena.fields import load_field
    from arena.outside.process import Clock
    from arena.series import Engine, Match

    if not 0 <= bank <= 10**6:
        raise UsageError(f"a bank is 0 to 1,000,000 seconds, not {bank}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    # Different runs get different game ids, so that their replays can share a folder.
    run = (bot, field, opponents, engine, anonymous, think, seed, seats, rules)
    return Match(
        resolve_bot(bot),
        load_field(field),
        tuple(map(resolve_bot, opponents or ())),
        seed=seed,
        seats=seats,
        rules=rules,
        engine=Engine(engine),
        think=think,
        clock=Clock(bank=bank),
        anonymous=anonymous,
        label=hashlib.sha256(ascii(run).encode()).hexdigest()[:10],
    )


def open_workers(
    jobs: int | None, cluster: str | None, games: int
) -> AbstractContextManager["Workers"]:
    from arena.series import SERIES_GAMES
    from arena.workers import cluster_workers, local_workers, usable_cores

    if cluster is not None:
        return cluster_workers(cluster)
    return local_workers(min(jobs or usable_cores(), math.ceil(games / SERIES_GAMES)))


def count_games(games: int) -> str:
    return f"{games:,} game{'s' * (games != 1)}"


def score_json(score: "Score") -> dict[str, object]:
    return {
        "games": score.games,
        "mean_chips": score.raw.value,
        "stderr": score.raw.stderr,
        "corrected_mean_chips": score.corrected.value,
        "corrected_stderr": score.corrected.stderr,
    }


def warn_of_mishaps(simulation: "Simulation") -> None:
    failures = simulation.failures()
    for name, count in Counter(name for name, _ in failures).items():
        reason = next(reason for failed, reason in failures if failed == name)
        warn(f"{name} was failed in {count} of {len(simulation.results)} series, first: {reason}")
        tracebacks = (result.tracebacks.get(name) for result in simulation.results)
        for line in next(filter(None, tracebacks), "").splitlines():
            messages.print(printable(line), soft_wrap=True)
    for name, count in simulation.swallowed().items():
        warn(f"{name} swallowed {count:,} exceptions")


def open_transcript(path: Path | None, *bots: str) -> "Transcript":
    from arena.outside.transcript import Transcript

    check_output(path, *(bot.rpartition(":")[0] if ".py:" in bot else bot for bot in bots))
    return Transcript(path)


def tell_of_prints(transcript: "Transcript") -> None:
    if transcript.names:
        where = f"What {', '.join(transcript.names)} printed is in {transcript.path}"
        messages.print(printable(where), soft_wrap=True)


def stop_if_nothing_finished(games: int) -> None:
    if not games:
        warn("interrupted before any series had finished")
        raise typer.Exit(INTERRUPTED)
