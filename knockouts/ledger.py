"""The ledger: a file with one elimination a line, as JSON, that only ever grows."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from holdem.errors import FeltedError, unknown_version, unreadable
from holdem.system.mishaps import tell
from knockouts.rule import Cause, Elimination

FORMAT = "felted-ledger"
VERSION = 1


class Entry(NamedTuple):
    elimination: Elimination
    own: bool
    """The player who keeps the ledger has this knockout, alone or shared."""


class Ledger:
    """Appends whole lines. It never raises or blocks: what cannot be written waits for later."""

    MOST_WAITING = 1 << 20

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        self._waiting = b""
        self._flush()

    def add(self, entry: Entry) -> None:
        stored = {**entry.elimination.as_json(), "own": entry.own}
        line = json.dumps({**stored, "format": FORMAT, "version": VERSION}) + "\n"
        if len(self._waiting) < self.MOST_WAITING:
            self._waiting += line.encode()
        self._flush()

    def _flush(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            file = os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_APPEND | os.O_NONBLOCK, 0o666)
            try:
                _append(file, self._waiting)
            finally:
                os.close(file)
        except OSError as error:
            if self.problem is None:
                self.problem = f"{self.path}: the ledger cannot be written: {error.strerror}"
                tell(f"felted: {self.problem}")
        else:
            self._waiting = b""


def _append(file: int, lines: bytes) -> None:
    """Add all of `lines` or none, starting on a line of their own."""
    size = os.fstat(file).st_size
    if lines and size and os.pread(file, 1, size - 1) != b"\n":
        lines = b"\n" + lines
    whole = len(lines)
    try:
        while lines:
            lines = lines[os.write(file, lines) :]
    except OSError:
        if len(lines) < whole:
            with suppress(OSError):
                os.ftruncate(file, size)
        raise


def read_ledger(path: Path) -> list[Entry]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise unreadable(path, error) from error
    except UnicodeError as error:
        raise FeltedError(f"{path}: a ledger must be UTF-8 text") from error
    entries = []
    for number, line in enumerate(lines, start=1):
        source = f"{path}: line {number}"
        try:
            entries += [read_entry(json.loads(line), source)] if line.strip() else []
        except json.JSONDecodeError as error:
            cause = f"a ledger has one JSON object a line ({error.msg})"
            raise FeltedError(f"{source}: {cause}") from error
        except (ValueError, RecursionError) as error:
            raise FeltedError(f"{source}: {error}") from error
    return entries


def read_entry(stored: object, source: str) -> Entry:
    match stored:
        case {"format": kind, "version": version} if kind == FORMAT and version != VERSION:
            raise unknown_version(source, version)
        case {
            "game": str(game),
            "hand": str(hand),
            "victim": str(victim),
            "by": list(by),
            "cause": str(cause),
            "own": bool(own),
            **rest,
        } if all(isinstance(name, str) for name in by):
            returned = rest.get("returned") is True
            return Entry(Elimination(game, hand, victim, tuple(by), Cause(cause), returned), own)
    raise ValueError("not a ledger entry")
