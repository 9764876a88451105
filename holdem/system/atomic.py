"""Writing a file so that it is either wholly replaced or left as it was."""

import os
import re
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from holdem.errors import unwritable


def is_draft(name: str) -> bool:
    """Whether a file's name is that of a write under way, or of one that was killed."""
    return bool(re.fullmatch(r"\..+\.[0-9a-f]{8}\.tmp", name))


def is_stream(path: Path) -> bool:
    """Whether this is a FIFO, a device or an open descriptor, which is written to, not replaced."""
    if re.fullmatch(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+", str(path)):
        return True
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path. If the block succeeds, the draft becomes the content of `path`.

    A symbolic link stays, and the file that it leads to is replaced.
    """
    try:
        with (_poured if is_stream(path) else _renamed)(path) as draft:
            yield draft
    except OSError as error:
        raise unwritable(path, error) from error


@contextmanager
def _renamed(path: Path) -> Iterator[Path]:
    target = path.resolve()
    draft = target.parent / f".{target.name}.{secrets.token_hex(4)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # there may be no earlier file, or no permissions on this disk
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _poured(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="felted-") as scratch:
        yield (draft := Path(scratch, path.name))
        with draft.open("rb") as written, path.open("ab") as stream:
            shutil.copyfileobj(written, stream)


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
