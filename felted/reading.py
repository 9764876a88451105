"""For the commands that read games: progress, and what was left out."""

import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from felted.terminal import progress, warn
from holdem.errors import FeltedError, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from replays.read import Reading
    from replays.results.result import Result
    from replays.results.selection import Selection

PATHS_HELP = "Replays, hand histories or summaries: files, folders or archives."
Paths = Annotated[list[Path], typer.Argument(metavar="PATH", help=PATHS_HELP)]
Since = Annotated[
    str | None, typer.Option(metavar="DAY", help="Only games from this day on, as 2026-03-16.")
]
Until = Annotated[str | None, typer.Option(metavar="DAY", help="Only games up to this day.")]
BuyIns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PRICE", help="Only this buy-in with its fee, as 10 or €10. May be repeated."
    ),
]
Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind",
        metavar="KIND",
        help="Only battle-royale, spin, satellite, knockout, sit-and-go, regular or contest.",
    ),
]
OneGame = Annotated[
    str | None, typer.Option(metavar="ID", help="Look only at this game or tournament.")
]
SKIPS_SHOWN_PER_FILE = 20
MOST_READERS = 6

_Game = TypeVar("_Game")
_Value = TypeVar("_Value")


def selection_of(
    game: str | None,
    since: str | None,
    until: str | None,
    buy_ins: list[str] | None,
    kinds: list[str] | None,
) -> "Selection":
    from replays.results.selection import Selection
    from replays.results.typed import parse_day, parse_price
    from replays.terms import Format

    known = {kind.replace(" ", "-"): kind for kind in Format if kind is not Format.CASH}
    named = [kind.lower().replace(" ", "-") for kind in kinds or ()]
    if unknown := [kind for kind in named if kind not in known]:
        raise UsageError(f"--kind {unknown[0]}: choose from {', '.join(known)}")
    first = None if since is None else _typed("--since", since, parse_day)
    last = None if until is None else _typed("--until", until, parse_day)
    if first and last and first > last:
        raise UsageError("--since is later than --until")
    prices = [_typed("--buy-in", each, parse_price) for each in buy_ins or ()]
    return Selection(game, first, last, prices, [known[kind] for kind in named])


def _typed(option: str, text: str, parse: Callable[[str], _Value]) -> _Value:
    try:
        return parse(text.strip())
    except UsageError as error:
        raise UsageError(f"{option} {text!r} {error}") from None


def nothing_selected(selection: "Selection") -> UsageError:
    if not replace(selection, game=None):
        return UsageError(f"game {selection.game} was not found")
    return UsageError("no game passes all the filters")


@contextmanager
def reading_workers() -> Iterator["Executor | None"]:
    """Processes that read replays. They are forked, so enter this before any thread is started."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if cores == 1:
        yield None
        return
    forking = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(min(cores, MOST_READERS), forking, _serve_the_parent)
    try:
        pool.submit(int).result()
        yield pool
    except BrokenExecutor as error:
        raise FeltedError("a process that was reading games was killed") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_the_parent() -> None:
    """Leave signals to it, and end when it is gone."""
    from multiprocessing import parent_process

    def outlive_nobody() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=outlive_nobody, daemon=True).start()


def with_progress(reading: Iterable[_Game]) -> Iterator[_Game]:
    with progress("Reading games", None) as advance:
        for game in reading:
            yield game
            advance(1)


@contextmanager
def reading_all(paths: list[Path]) -> Iterator["Reading"]:
    """For work that must not go on without a file: a lost one outranks the block's own error."""
    from replays.read import read_games

    reading = read_games(paths)
    try:
        yield reading
    finally:
        warn_of_skips(reading)
        reading.require_readable()


def warn_of_skips(reading: "Reading") -> None:
    """A file that could not be read is left for `require_readable`, if it is the only one."""
    for notice in reading.notices:
        warn(notice)
    shown = Counter[str]()
    for skip in reading.skipped:
        shown[skip.file] += 1
        if shown[skip.file] <= SKIPS_SHOWN_PER_FILE and [skip] != reading.unreadable:
            warn(f"skipped {skip.source}: {skip.reason}")
    for file, count in shown.items():
        if (more := count - SKIPS_SHOWN_PER_FILE) > 0:
            warn(f"skipped {more:,} more in {file}; --json lists them all")


def warn_of_undated(selection: "Selection", games: int) -> None:
    if games and selection.is_by_date:
        warn(f"--since and --until leave out what has no date: {games:,} of the games")


def warn_of_disagreements(results: Iterable["Result"]) -> None:
    told = {
        f"{each.room} tournament {each.game}: {text}": None
        for each in results
        for text in each.disagreements
    }
    for text in list(told)[:SKIPS_SHOWN_PER_FILE]:
        warn(text)
    if (more := len(told) - SKIPS_SHOWN_PER_FILE) > 0:
        warn(f"the files disagree in {more:,} more ways; --json lists them under `disagreements`")


def unknown_player(name: str, names: Iterable[str]) -> str:
    close = get_close_matches(name, names, 1)
    return f"nobody is named {name!r}" + (f"; did you mean {close[0]!r}?" if close else "")
