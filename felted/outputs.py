"""The files that a command is asked to write, checked before its work begins."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from holdem.errors import FeltedError, UsageError, unwritable
from holdem.system.atomic import is_stream

OUTPUT_SUFFIXES = (".html", ".htm", ".csv", ".npz", ".field", ".zip", ".duckdb", ".db", ".log")
_PROGRESS = re.compile(rb'"format": ?"felted-progress"')


def check_output(output: Path | None, *inputs: Path | str | None) -> None:
    """Refuse a file that the command reads, or that could not be written.

    An input is a file, a folder, or a BOT as it was typed.
    """
    if output is None:
        return
    check_not_read(output, *inputs)
    if is_stream(output):
        return
    if output.is_dir():
        raise FeltedError(f"{output}: is a folder; name the file to write")
    check_folder(output.resolve().parent, output)


def check_not_read(output: Path, *inputs: Path | str | None) -> None:
    for each in filter(None, inputs):
        for path in _named_by(each):
            if read := _read_as(output, path):
                raise UsageError(
                    f"{output}: writing it would overwrite {read}, which is being read"
                )


def check_folder(folder: Path | None, output: Path | None = None) -> None:
    """Refuse a folder in which no file could be made. It need not exist yet."""
    if folder is None:
        return
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise unwritable(output or folder, error) from error


def _named_by(text: Path | str) -> Iterator[Path]:
    """A BOT may have `NAME=` before its file, and `:Class` after it."""
    if isinstance(text, Path):
        yield text
        return
    for bot in (text, text.partition("=")[2]):
        yield from map(Path, filter(None, (bot, bot.rpartition(":")[0])))


def _read_as(output: Path, path: Path) -> Path | None:
    """The name by which reading `path` would come upon `output`."""
    if not (os.path.isdir(path) and os.path.isfile(output)):  # noqa: PTH112, PTH113 (never raise)
        return path if _same_file(output, path) else None
    from replays.files.walk import files_under

    found = next((each for each in files_under(path) if _same_file(output, each)), None)
    return None if found and _is_earlier_output(found) else found


def _is_earlier_output(path: Path) -> bool:
    """An earlier run may have left its file in a folder that is read, and it is written again."""
    from replays.read import is_stray

    if path.suffix.lower() in OUTPUT_SUFFIXES:
        return is_stray(path)
    with suppress(OSError), path.open("rb") as file:
        return bool(_PROGRESS.search(file.read(1 << 24)))
    return False


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return first.absolute() == second.absolute()
