"""The files that a command is asked to write, checked before its work begins."""

import tempfile
from pathlib import Path

from holdem.errors import FeltedError, UsageError, unwritable
from holdem.system.atomic import is_stream


def check_output(output: Path | None, *inputs: Path | str | None) -> None:
    """Refuse a file that is one of the command's own inputs, or that could not be written."""
    if output is None:
        return
    for each in map(Path, filter(None, inputs)):
        if _same_file(output, each):
            raise UsageError(f"{output}: writing it would overwrite {each}, which is being read")
    if is_stream(output):
        return
    if output.is_dir():
        raise FeltedError(f"{output}: is a folder; name the file to write")
    check_folder(output.resolve().parent, output)


def check_folder(folder: Path | None, output: Path | None = None) -> None:
    """Refuse a folder in which no file could be made. It need not exist yet."""
    if folder is None:
        return
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise unwritable(output or folder, error) from error


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return first.absolute() == second.absolute()
