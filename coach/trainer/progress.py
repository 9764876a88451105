"""What lasts from one sitting to the next: accuracy by day and spot, and the mistakes to repeat.

docs/trainer.md describes the file.
"""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct, field

from coach.grading import Grade
from coach.trainer import version_1
from coach.trainer.saved_situation import Count, SavedSituation
from holdem.errors import FeltedError, unknown_version, unreadable, unwritable
from holdem.hand import Kind
from holdem.rules import Move
from holdem.system.atomic import write_atomically

FORMAT, VERSION = "felted-progress", 2
EDITION = 2
"""Of the grades. Raise it when they change, and all saved mistakes are graded again."""
TRAINER = "trainer"
"""The game of every fresh deal."""
INTERVALS = (1, 3, 7, 21, 60)
"""The days until a mistake comes back, after each right answer in a row. The last repeats."""


class Mistake(Struct):
    spot: SavedSituation
    move: tuple[Kind, Count]
    label: str
    """What was played."""
    cost: float
    source: str
    """The tournament and the date."""
    due: date
    streak: Count = 0
    """The right answers in a row, each on or after the day that it was due."""
    edition: Count = 1
    """Of the grades that found it."""

    @classmethod
    def of(cls, grade: Grade, source: str, today: date) -> Self:
        played = grade.played
        spot = SavedSituation.of(grade.situation)
        return cls(spot, played.move, played.label, grade.cost, source, today, edition=EDITION)

    @property
    def key(self) -> str:
        return self.spot.key

    @property
    def is_stale(self) -> bool:
        """Whether it must be graded again before it is called a mistake."""
        return self.edition < EDITION

    @property
    def played(self) -> Move:
        return Move(*self.move)

    def answer(self, is_right: bool, today: date) -> None:
        """Practising early is allowed, but only a miss then changes anything."""
        if not is_right:
            self.streak, self.due = 0, today
        elif self.due <= today:
            self.due = today + timedelta(INTERVALS[min(self.streak, len(INTERVALS) - 1)])
            self.streak += 1


class DayCount(Struct):
    decisions: Count = 0
    accurate: Count = 0


class Progress(Struct):
    format: str = FORMAT
    version: int = VERSION
    days: dict[date, dict[str, DayCount]] = field(default_factory=dict)
    """By kind of spot."""
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    searched: set[str] = field(default_factory=set)
    """The player's own hands that have been graded already."""

    def count(self, grade: Grade, today: date) -> None:
        tally = self.days.setdefault(today, {}).setdefault(grade.situation.kind, DayCount())
        tally.decisions += 1
        tally.accurate += grade.verdict.is_accurate

    def settle(self, key: str, found: Mistake | None) -> None:
        """Take a decision's new grade, which is None if it was no mistake.

        One that was saved already keeps its day and its streak.
        """
        saved = self.mistakes.pop(key, None)
        if found and saved:
            self.mistakes[key] = msgspec.structs.replace(found, due=saved.due, streak=saved.streak)
        elif found:
            self.mistakes[key] = found

    def as_json(self, today: date) -> dict[str, object]:
        days, spots = dict[str, DayCount](), dict[str, DayCount]()
        for day, tallies in sorted(self.days.items()):
            for spot, tally in tallies.items():
                for total in (
                    days.setdefault(str(day), DayCount()),
                    spots.setdefault(spot, DayCount()),
                ):
                    total.decisions += tally.decisions
                    total.accurate += tally.accurate
        due = sum(mistake.due <= today for mistake in self.mistakes.values())
        return {
            **msgspec.to_builtins({"days": days, "spots": spots}),
            "mistakes": len(self.mistakes),
            "due": due,
        }


class ProgressFile:
    """Threads and trainers may share it. Without a path, nothing is saved."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self._lock = path and path.resolve(), threading.Lock()
        self.progress = self._read() or Progress()
        """As of the last change. It is replaced, never altered, so it can be read at any time."""

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """Yields the latest progress, and saves it afterwards."""
        with self._lock, self._folder_locked():
            progress = self._read() or _decoded(msgspec.json.encode(self.progress))
            yield progress
            self.progress = progress
            if self.path:
                write_atomically(self.path, msgspec.json.encode(progress))

    @contextmanager
    def _folder_locked(self) -> Iterator[None]:
        if not self.path:
            yield
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            folder = os.open(self.path.parent, os.O_RDONLY)
        except OSError as error:
            raise unwritable(self.path, error) from error
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def _read(self) -> Progress | None:
        if not self.path or not self.path.exists():
            return None
        try:
            text = self.path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            if not text.strip():
                return None
            stated = msgspec.json.decode(text, type=dict[str, object])
            if stated.get("format") != FORMAT:
                raise msgspec.DecodeError(f'its "format" is not "{FORMAT}"')
            if stated.get("version") == 1:
                return _from_version_1(_decoded(text))
            if stated.get("version") != VERSION:
                raise unknown_version(self.path, stated.get("version"))
            return _decoded(text)
        except OSError as error:
            raise unreadable(self.path, error) from error
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise FeltedError(
                f"{self.path}: not the trainer's progress ({error}); it was left as it is, "
                "so mend it or name another file with --progress"
            ) from error


def _decoded(text: bytes) -> Progress:
    return msgspec.json.decode(text, type=Progress)


def _from_version_1(progress: Progress) -> Progress:
    for mistake in progress.mistakes.values():
        if mistake.spot.bounties and mistake.spot.game != TRAINER:
            with suppress(FeltedError):  # a damaged one is kept, and reported when its turn comes
                situation = mistake.spot.situation()
                mistake.spot = SavedSituation.of(
                    replace(situation, stakes=version_1.real_stakes(situation))
                )
    mistakes = {mistake.key: mistake for mistake in progress.mistakes.values()}
    return msgspec.structs.replace(progress, version=VERSION, mistakes=mistakes)
