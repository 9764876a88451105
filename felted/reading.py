"""For the commands that read games: progress, what was left out, and safe printing of names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from felted.terminal import progress, results, warn

if TYPE_CHECKING:
    from replays.game import Game
    from replays.read import Reading

PATHS_HELP = "Replays, hand histories or summaries: files, folders or archives."
Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help=PATHS_HELP)]
SKIPS_SHOWN_PER_FILE = 20


def with_progress(reading: "Reading") -> Iterator["Game"]:
    with progress("Reading games", None) as advance:
        for game in reading:
            yield game
            advance(1)


def warn_of_skips(reading: "Reading") -> None:
    """A file that could not be read is left for `require_readable`, if it is the only one."""
    for notice in reading.notices:
        warn(printable(notice))
    shown = Counter[str]()
    for skip in reading.skipped:
        shown[skip.file] += 1
        if shown[skip.file] <= SKIPS_SHOWN_PER_FILE and [skip] != reading.unreadable:
            warn(printable(f"skipped {skip.source}: {skip.reason}"))
    for file, count in shown.items():
        if (more := count - SKIPS_SHOWN_PER_FILE) > 0:
            warn(printable(f"skipped {more:,} more in {file}; --json lists them all"))


def printable(text: str) -> str:
    r"""Text from a file, with any codes that would steer the terminal spelled out.

    >>> print(printable("Hero\x1b[2J"))
    Hero\x1b[2J
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def unknown_player(name: str, names: Iterable[str]) -> str:
    close = get_close_matches(name, names, 1)
    return f"nobody is named {name!r}" + (f"; did you mean {close[0]!r}?" if close else "")


def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.0%}"


def show(rows: Table, cells: Iterable[Iterable[object]]) -> None:
    """Fill a table and print it, unless there is nothing to put in it."""
    for row in cells:
        rows.add_row(*("" if cell is None else printable(str(cell)) for cell in row))
    if rows.row_count:
        results.print(rows)
