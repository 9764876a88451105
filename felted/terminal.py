"""How commands talk: results on stdout, progress and warnings on stderr."""

import json
from collections.abc import Callable, Iterator, Mapping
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


def warn(message: str) -> None:
    messages.print(f"warning: {message}", style="yellow", soft_wrap=True)


def table(*headers: str, title: str | None = None) -> Table:
    """An empty table. A header that starts with `>` makes a right-aligned column."""
    columns = (
        Column(text.lstrip(">"), justify="right" if text[:1] == ">" else "left", overflow="fold")
        for text in headers
    )
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Show a bar, and yield the function that moves it on by some steps."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)
