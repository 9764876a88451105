"""Walks files, folders and archives, and opens the plain files found inside them.

Archives are recognised by their content and are never unpacked to named files, so a member's
name is only ever a label.
"""

import bz2
import gzip
import io
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from holdem.errors import FeltedError
from holdem.system.atomic import is_draft

MAX_NESTING = 6
"""Layers of archive and compression. A `.tar.gz` is two."""
MAX_MEMBERS = 1_000_000
MAX_EXPANSION = 300
"""Bytes unpacked for each byte read from disk. Replays and histories reach 10 to 60."""
FREE_EXPANSION = 64 << 20
"""Bytes that any file may unpack to, however small it is."""
MAX_UNPACKED = 64 << 30

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (
    *(OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
    # zipfile's words for an encrypted member, an unknown compression and a garbled directory.
    *(RuntimeError, NotImplementedError, ValueError, OverflowError),
)


class UnreadableError(FeltedError):
    """A file that cannot be opened or unpacked. The message is the cause alone."""


class LimitError(UnreadableError):
    """A file on disk holds more than any real export, and none of the rest of it is read."""


class File(NamedTuple):
    source: str
    """The path, continued through archives: `export.zip/day1/game.json`."""
    content: IO[bytes]
    """Good until the next file is asked for. Reading may raise UnreadableError."""


class Failure(NamedTuple):
    source: str
    reason: str


def stem(source: str) -> str:
    name = PurePosixPath(source.replace("\\", "/"))
    return (name.with_suffix("") if name.suffix in (".gz", ".bz2", ".xz") else name).stem


def open_files(path: Path, without: Path | None = None) -> Iterator[File | Failure]:
    """Every plain file at or under `path`, in a fixed order, except the one `without`."""
    unwanted = without and os.path.realpath(without)
    for found in _walk(path, set()):
        if isinstance(found, Failure):
            yield found
            continue
        if unwanted and os.path.realpath(found) == unwanted:
            continue
        try:
            with found.open("rb") as stream:
                yield from _Unpacker(stream).unpack(_label(found))
        except LimitError as error:
            yield Failure(_label(found), str(error))
        except OSError as error:
            yield Failure(_label(found), _cause(error))


def files_under(path: Path) -> Iterator[Path]:
    """The files on disk that `open_files` would open."""
    return (found for found in _walk(path, set()) if isinstance(found, Path))


def _label(path: Path) -> str:
    """A path as text that can be printed and stored, whatever bytes its name has."""
    return os.fsencode(path).decode(errors="replace")


def _is_litter(name: str) -> bool:
    """What file managers and version control leave among people's files."""
    parts = name.replace("\\", "/").split("/")
    return any(
        part.startswith("._")
        or is_draft(part)
        or (part.startswith(".") and part.endswith(".lock"))
        or part in (".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".git")
        for part in parts
    )


def _walk(path: Path, visited: set[str]) -> Iterator[Path | Failure]:
    try:
        if not path.is_dir():
            yield path
        elif (real := os.path.realpath(path)) not in visited:
            visited.add(real)
            for child in sorted(path.iterdir()):
                if _is_litter(child.name):
                    continue
                if child.is_file() or child.is_dir():
                    yield from _walk(child, visited)
                else:
                    yield Failure(_label(child), "a broken link, or not a regular file")
    except OSError as error:
        yield Failure(_label(path), _cause(error))


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    if "encrypted" in str(error):
        return "protected by a password; unpack it first"
    return f"a damaged archive: {error or 'it is cut off'}"


class _Metered(io.RawIOBase):
    """A stream that reports how much is read, and whose faults are all UnreadableError."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._stream, self._count = stream, count

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._stream.seekable()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except _DAMAGE as error:
            raise UnreadableError(_cause(error)) from error
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


class _Unpacker:
    """Opens one file on disk, holding all its layers together to the limits."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._read = self._unpacked = self._members = 0
        self._burst = False

    def unpack(self, source: str) -> Iterator[File | Failure]:
        yield from self._layer(source, lambda: self._stream, 0)

    def _count_read(self, size: int) -> None:
        self._read += size

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        self._check_limits()

    def _check_limits(self) -> None:
        # A member's reader may catch the error, so it is raised again for the next member.
        if self._unpacked > FREE_EXPANSION + MAX_EXPANSION * self._read or self._burst:
            self._burst = True
            raise LimitError(f"unpacks to over {MAX_EXPANSION} times its size, which is the limit")
        if self._unpacked > MAX_UNPACKED:
            raise LimitError(f"unpacks to over {MAX_UNPACKED >> 30} GB, which is the limit")
        if self._members > MAX_MEMBERS:
            raise LimitError(f"holds over {MAX_MEMBERS:,} files, which is the limit")

    def _layer(
        self, source: str, opener: Callable[[], IO[bytes]], depth: int
    ) -> Iterator[File | Failure]:
        self._members += 1
        self._check_limits()
        if depth > MAX_NESTING:
            raise LimitError(f"nests archives over {MAX_NESTING} deep, which is the limit")
        try:
            with opener() as opened:
                count = self._count_unpacked if depth else self._count_read
                yield from self._contents(source, io.BufferedReader(_Metered(opened, count)), depth)
        except LimitError:
            raise
        except UnreadableError as error:
            yield Failure(source, str(error))
        except _DAMAGE as error:
            yield Failure(source, _cause(error))

    def _contents(
        self, source: str, stream: io.BufferedReader, depth: int
    ) -> Iterator[File | Failure]:
        head = stream.peek(512)
        for magic, decompress in _DECOMPRESSORS.items():
            if head.startswith(magic):
                return self._layer(source, partial(decompress, stream), depth + 1)
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return self._zip(source, stream, depth)
        if head[257:262] == b"ustar":
            return self._tar(source, stream, depth)
        return iter([File(source, stream)])

    def _zip(self, source: str, stream: IO[bytes], depth: int) -> Iterator[File | Failure]:
        with tempfile.SpooledTemporaryFile(32 << 20) as copy:
            if depth or not stream.seekable():
                shutil.copyfileobj(stream, copy)
                stream = copy
            with zipfile.ZipFile(stream) as archive:
                for member in sorted(archive.infolist(), key=lambda member: member.filename):
                    if not (member.filename.endswith("/") or _is_litter(member.filename)):
                        name = f"{source}/{member.filename}"
                        yield from self._layer(name, partial(archive.open, member), depth + 1)

    def _tar(self, source: str, stream: IO[bytes], depth: int) -> Iterator[File | Failure]:
        with tarfile.open(fileobj=stream, mode="r|", errors="replace") as archive:
            for member in archive:
                if member.isfile() and not _is_litter(member.name):
                    name = f"{source}/{member.name.removeprefix('./')}"
                    yield from self._layer(name, partial(_member, archive, member), depth + 1)


def _member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    return archive.extractfile(member) or io.BytesIO()
