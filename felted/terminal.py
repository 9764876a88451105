"""How commands talk: results on stdout, progress and warnings on stderr."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def _console(*, stderr: bool) -> Console:
    # Markup and emoji codes are off, so that a player's name prints as it is written.
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    return console


results = _console(stderr=False)
messages = _console(stderr=True)


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False))


def printable(text: str) -> str:
    r"""Text from a file, with any codes that would steer the terminal spelled out.

    >>> print(printable("Hero\x1b[2J"))
    Hero\x1b[2J
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def warn(message: str) -> None:
    messages.print(f"warning: {printable(message)}", style="yellow", soft_wrap=True)


def table(*headers: str, title: str | None = None) -> Table:
    """An empty table. A header that starts with `>` makes a right-aligned column."""
    columns = (
        Column(text.lstrip(">"), justify="right" if text[:1] == ">" else "left", overflow="fold")
        for text in headers
    )
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD)


def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.0%}"


def show(rows: Table, cells: Iterable[Iterable[object]]) -> None:
    """Fill a table and print it, unless there is nothing to put in it."""
    for row in cells:
        rows.add_row(*("" if cell is None else printable(str(cell)) for cell in row))
    if rows.row_count:
        results.print(rows)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Show a bar, and yield the function that moves it on by some steps."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not messages.is_terminal
    with Progress(
        *columns, console=messages, transient=True, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)
