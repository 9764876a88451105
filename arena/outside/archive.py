"""The contest's zip: `metadata.json` at its root names an image and the command to run there."""

import json
import lzma
import re
import shlex
import shutil
import stat
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from holdem.errors import FeltedError
from holdem.system.atomic import replacing

METADATA = "metadata.json"
LARGEST_ZIP = 10**9
LARGEST_UNPACKED = 10**10
NO_SHELL = "the tester runs entry_point with no shell, so wrap shell syntax in sh -c '...'"
_SHELL_WORDS = ("cd", "export", "source", ".", "exec", "set", "ulimit")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class RefusedError(FeltedError):
    """The tester would not even start this submission."""


class Metadata(NamedTuple):
    image: str
    entry_point: str

    @property
    def command(self) -> tuple[str, ...]:
        """The tester splits the entry point into words, and runs them with no shell."""
        return tuple(shlex.split(self.entry_point))

    @property
    def is_slim(self) -> bool:
        return self.python is not None and "-slim" in self.image

    @property
    def python(self) -> str | None:
        """The version in a stock image's tag.

        >>> Metadata("python:3.11.7-slim", "python bot.py").python
        '3.11'
        """
        found = re.match(r"(?:docker\.io/)?(?:library/)?python:(\d+\.\d+)", self.image)
        return found[1] if found else None


def write_zip(folder: Path, metadata: Metadata, path: Path) -> int:
    """Zip a folder, and return the size. The same files always give the same bytes."""
    (folder / METADATA).write_text(json.dumps(metadata._asdict(), indent=2) + "\n")
    with replacing(path) as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            for file in sorted(filter(Path.is_file, folder.rglob("*"))):
                member = zipfile.ZipInfo(file.relative_to(folder).as_posix())
                executable = file.stat().st_mode & stat.S_IXUSR
                member.external_attr = (stat.S_IFREG | (0o755 if executable else 0o644)) << 16
                archive.writestr(member, file.read_bytes(), zipfile.ZIP_DEFLATED, compresslevel=3)
        return draft.stat().st_size


def unpack(path: Path, folder: Path) -> Metadata:
    """Unpack anyone's submission. Nothing is written unless every member stays inside `folder`."""
    try:
        if path.stat().st_size > LARGEST_ZIP:
            raise RefusedError(f"{path}: a submission may be at most 1 GB")
        with zipfile.ZipFile(path) as archive:
            _inspect(path, archive, folder)
            metadata = _metadata(path, archive)
            for member in archive.infolist():
                unpacked = Path(archive.extract(member, folder))
                if member.external_attr >> 16 & stat.S_IXUSR:
                    unpacked.chmod(0o755)
    except _DAMAGE as error:
        raise RefusedError(f"{path}: not a readable zip: {error}") from error
    except OSError as error:
        raise FeltedError(f"{path}: cannot be unpacked: {error.strerror or error}") from error
    return metadata


def _inspect(path: Path, archive: zipfile.ZipFile, folder: Path) -> None:
    size = sum(member.file_size for member in archive.infolist())
    if size > min(LARGEST_UNPACKED, shutil.disk_usage(folder).free):
        raise RefusedError(f"{path}: it would unpack to {size / 1e9:.1f} GB")
    for member in archive.infolist():
        name = member.filename
        if _is_absolute(name) or ".." in re.split(r"[/\\]", name):
            raise RefusedError(f"{path}: {name!r} is a path outside the zip's root")
        if stat.S_ISLNK(member.external_attr >> 16):
            with archive.open(member) as link:
                target = link.read(4096).decode(errors="replace")
            if _is_absolute(target) or target.split("/").count("..") > name.count("/"):
                raise RefusedError(f"{path}: {name!r} links to a path outside the zip's root")


def _is_absolute(name: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:", name))


def _metadata(path: Path, archive: zipfile.ZipFile) -> Metadata:
    names = archive.namelist()
    if METADATA not in names:
        deeper = next((name for name in names if name.endswith(f"/{METADATA}")), None)
        hint = f"; it has {deeper}, so zip the folder's contents, not the folder" if deeper else ""
        raise RefusedError(f"{path}: there is no {METADATA} at its root{hint}")
    with archive.open(METADATA) as file:
        text = file.read(1 << 20)
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"{path}: {METADATA} is not JSON: {error}") from error
    for key in Metadata._fields:
        value = stored.get(key) if isinstance(stored, dict) else None
        if not isinstance(value, str) or not value.strip() or "\0" in value:
            raise RefusedError(f"{path}: {METADATA} must give {key!r} as a string")
    if not re.fullmatch(r"\w[\w./:@-]*", stored["image"]):
        raise RefusedError(f"{path}: {METADATA}: {stored['image']!r} is not an image's name")
    metadata = Metadata(stored["image"], stored["entry_point"])
    try:
        program = metadata.command[0]
    except ValueError as error:
        raise RefusedError(
            f"{path}: {METADATA}: its entry_point is not a command: {error}"
        ) from error
    if program in _SHELL_WORDS or re.match(r"\w+=", program):
        raise RefusedError(f"{path}: {METADATA}: {program!r} is not a program; {NO_SHELL}")
    return metadata
