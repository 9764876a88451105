"""The options that the arena's commands have in common."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from felted.prize_options import parse_amounts
from holdem.errors import UsageError
from holdem.rules import Level, Rules
from holdem.scoring import Scoring
from strategy.config import Think

USUAL_FIELD = "mixed"
CONTEST = Rules()
BOT_HELP = (
    "A built-in name (felted, equity, random, fish, a sparring bot), a configuration file, "
    "file.py or file.py:Class, a submission zip, or cmd:COMMAND. NAME=BOT names it."
)


class EngineName(StrEnum):
    FAST = "fast"
    PYPOKERENGINE = "pypokerengine"


def _table(text: str, metavar: str | None = None) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        help=text, metavar=metavar, rich_help_panel="The table"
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
    typer.Option(metavar="BOT", help="Seat this bot, or folder of bots, in every series."),
]
RivalsOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH",
        help="Play against the entrants of these replays: half of the games are cloned as the "
        "field, and the bot's model is fitted on the other half.",
    ),
]
ModelOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A file from `felted model fit`, for felted to play with."),
]
PayoutsOption = Annotated[
    str | None,
    typer.Option(
        metavar="PRIZES",
        show_default="final chips",
        help="What each place is worth, like 50,30,20. With 100 the winner takes all.",
    ),
]
BountyOption = Annotated[
    str | None,
    typer.Option(
        metavar="AMOUNT", help="What a knockout is worth: in the payouts' unit, or chips."
    ),
]
UntoldFlag = Annotated[
    bool, typer.Option("--untold", help="Score by --payouts and --bounty without telling the bots.")
]
OutOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write a replay of each game here.")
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
LevelsOption = Annotated[
    list[str] | None, _table("New blinds, as ROUND:SMALL_BLIND[:ANTE].", "LEVEL")
]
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


def read_scoring(payouts: str | None, bounty: str | None) -> Scoring:
    prizes = () if payouts is None else parse_amounts(payouts, "--payouts")
    amounts = (0.0,) if bounty is None else parse_amounts(bounty, "--bounty")
    if len(amounts) != 1:
        raise UsageError(f"--bounty takes one amount, like 500 or 2.5, not {bounty!r}")
    return Scoring(prizes, amounts[0])
