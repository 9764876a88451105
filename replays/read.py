"""The way in: any files, folders and archives, read as games whatever their format."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from holdem.errors import FeltedError
from holdem.hand import Hand
from replays.contest.reader import read_replays
from replays.dumps.ledger import read_ledger_games
from replays.dumps.round_results import read_round_results
from replays.files.garbage import collecting_rarely
from replays.files.text import ONE_BYTE_ENCODINGS, Text
from replays.files.walk import Failure, UnreadableError, open_files
from replays.game import Game, Skip
from replays.rooms.acr_summary import AcrSummary
from replays.rooms.tournaments import Tournaments, unclaimed
from replays.rooms.unread import refusal

TITLE_CHARACTERS = 20_000
"""How far into a file its JSON may start."""
_JSON_START = re.compile(r'^[ \t]*(?:\[\s{0,999})?\{\s{0,999}["}]', re.M)
_LEDGER = re.compile(r'"victim":[^{}]{0,2000}"own":|"own":[^{}]{0,2000}"victim":')
FILES_AHEAD = 32
"""How many replays may be with the workers at once."""
_STRAY = "not a contest replay, a poker room's history, or a tournament summary"
_EMPTY = "the file is empty"
_NOTHING = "holds no replays, hand histories or tournament summaries"

_Made = TypeVar("_Made")


class _Found(NamedTuple):
    key: str
    made: Any
    """The game, or what has been made of it."""


_Reader = Callable[[str, Iterable[str]], Iterator[Game | Skip | str]]
_Item = _Found | Skip | str
_Step = tuple[Iterator[_Found], bool]
"""Work to be done in its turn, and whether later files may be opened before then."""


class Reading:
    """Iterate for the games. Afterwards, the attributes tell what was left out or assumed.

    Contest games come one at a time, in file order, so that an archive of any size fits in memory.
    A room's tournaments follow, since their hands may be spread over any of the files.
    """

    def __init__(
        self,
        paths: Iterable[str | os.PathLike[str]],
        *,
        cash: bool = False,
        ledgers: bool = False,
        hero: str | None = None,
        without: Path | None = None,
    ) -> None:
        """`ledgers` asks for games without hands. `hero` claims the summaries that list everybody.

        `without` is an open store, whose lock would be lost if this process opened it again.
        """
        self._cash, self._ledgers, self._hero, self._without = cash, ledgers, hero, without
        self._before_path = (0, 0, 0)
        self.paths = [Path(path) for path in paths]
        for path in self.paths:
            if not os.path.exists(path):  # noqa: PTH110, as Path.exists raises on a bad name
                raise FeltedError(f"{path}: no such file or folder")
        self.skipped: list[Skip] = []
        self.unreadable: list[Skip] = []
        """The skips that lose a whole file, as opposed to a stray file or one game or hand."""
        self.notices: list[str] = []
        self.recognised = 0
        """The files that were replays, histories or summaries."""

    def __iter__(self) -> Iterator[Game]:
        return self.shared_out(None, lambda game: game)

    def shared_out(
        self, workers: Executor | None, make: Callable[[Game], _Made]
    ) -> Iterator[Game | _Made]:
        """The same, with each contest game turned by `make`. Small files go to any `workers`."""
        self.skipped, self.unreadable, self.notices, self.recognised = [], [], [], 0
        self._before_path = (0, 0, 0)
        tournaments = Tournaments(cash=self._cash)
        keys, repeats = set(), 0
        for key, made in _in_turn(self._steps(tournaments, workers, make)):
            if key in keys:
                repeats += 1
            else:
                keys.add(key)
                yield made
        self.notices += tournaments.notices
        for count, what in ((repeats, "game"), (tournaments.repeats, "hand")):
            if count:
                self.notices.append(f"{count:,} repeated {what}{'s' * (count > 1)} counted once")
        games = tournaments.games(self._hero)
        self.notices += unclaimed(games)
        yield from games

    def hands(self) -> Iterator[Hand]:
        return (hand for game in self for hand in game.hands)

    def require_readable(self) -> None:
        """After reading: raise FeltedError if a file was lost, or a path held nothing to read."""
        if self.unreadable:
            first, more = self.unreadable[0], len(self.unreadable) - 1
            others = f" (and {more} more that could not be read)" if more else ""
            raise FeltedError(f"{first.source}: {first.reason}{others}")

    def _steps(
        self, tournaments: Tournaments, workers: Executor | None, make: Callable[[Game], object]
    ) -> Iterator[_Step]:
        for path in self.paths:
            for file in open_files(path, self._without):
                if isinstance(file, Failure):
                    yield _later(self._lose, *file), True
                    continue
                text = Text(file.content)
                rest = iter(text)
                try:
                    head = next(rest, "")
                except UnreadableError as error:
                    yield _later(self._lose, file.source, str(error)), True
                    continue
                replays, can_wait = _from_first_object(head), False
                reader = self._reader(head)
                if replays and workers and text.is_finished:
                    sent = workers.submit(_all_replays, reader, file.source, replays, make)
                    items, can_wait = _awaited(sent), True
                elif replays:
                    items = _replays(reader, file.source, chain([replays], rest), make)
                else:
                    items = _room_skips(tournaments, file.source, chain([head], rest))
                yield self._take(file.source, text, head, items, tournaments), can_wait
            yield _later(self._end_path, path), True

    def _reader(self, head: str) -> _Reader:
        """For a file of JSON, by the keys that it starts with."""
        if _LEDGER.search(head, 0, TITLE_CHARACTERS):
            return read_ledger_games if self._ledgers else _refuse_ledger
        first_round = head.find('"round_state"')
        is_dump = first_round >= 0 and '"rounds"' not in head[:first_round]
        return read_round_results if is_dump else read_replays

    def _end_path(self, path: Path) -> None:
        recognised, skipped, unreadable = self._before_path
        if (self.recognised, len(self.unreadable)) == (recognised, unreadable):
            if len(self.skipped) == skipped + 1:
                self.unreadable.append(self.skipped[-1])
            else:
                self._lose(str(path), _NOTHING)
        self._before_path = self.recognised, len(self.skipped), len(self.unreadable)

    def _lose(self, source: str, reason: str) -> None:
        # An archive that breaks in the middle of a member would say so at each of its layers.
        last = self.unreadable[-1] if self.unreadable else None
        if not (last and f"{last.file}/".startswith(f"{source}/")):
            self.unreadable.append(Skip(source, None, reason))
            self.skipped.append(self.unreadable[-1])

    def _take(
        self, source: str, text: Text, head: str, items: Iterable[_Item], tournaments: Tournaments
    ) -> Iterator[_Found]:
        """One file's games. What else it gives is noted."""
        skipped, passages, games = len(self.skipped), tournaments.passages, 0
        try:
            for item in items:
                if isinstance(item, _Found):
                    games += 1
                    yield item
                elif isinstance(item, Skip):
                    self.skipped.append(item)
                elif item not in self.notices:
                    self.notices.append(item)
        except UnreadableError as error:
            self._lose(source, str(error))
            return
        if games or tournaments.passages > passages:
            self.recognised += 1
            if encoding := ONE_BYTE_ENCODINGS.get(text.encoding):
                self.notices.append(f"{source}: not Unicode; read as {encoding}")
        elif len(self.skipped) == skipped:
            reason = _STRAY if head.strip("[] \n") else _EMPTY
            self.skipped.append(Skip(source, None, refusal(head) or reason))


def _in_turn(steps: Iterable[_Step]) -> Iterator[_Found]:
    waiting = deque[Iterator[_Found]]()
    for step, can_wait in steps:
        waiting.append(step)
        while len(waiting) > FILES_AHEAD * can_wait:
            yield from waiting.popleft()
    yield from chain.from_iterable(waiting)


def _later(note: Callable[..., None], *arguments: object) -> Iterator[_Found]:
    note(*arguments)
    yield from ()


def _awaited(sent: Future[list[_Item]]) -> Iterator[_Item]:
    yield from sent.result()


def _replays(
    reader: _Reader, source: str, blocks: Iterable[str], make: Callable[[Game], object]
) -> Iterator[_Item]:
    for item in reader(source, blocks):
        yield _Found(item.key, make(item)) if isinstance(item, Game) else item


def _all_replays(
    reader: _Reader, source: str, text: str, make: Callable[[Game], object]
) -> list[_Item]:
    with collecting_rarely():
        return list(_replays(reader, source, [text], make))


def _refuse_ledger(source: str, blocks: Iterable[str]) -> Iterator[Skip]:
    yield Skip(source, None, "a ledger holds no hands, so only `felted knockouts` reads it")


def _room_skips(tournaments: Tournaments, source: str, blocks: Iterable[str]) -> Iterator[_Item]:
    with collecting_rarely():
        skips = list(tournaments.add(source, blocks))
    yield from skips


def _from_first_object(head: str) -> str | None:
    """The start of a file if it is JSON, with any title lines above a replay blanked out."""
    found = _JSON_START.search(head, 0, TITLE_CHARACTERS)
    if found is None or AcrSummary.sign in head:
        return None
    above = head[: found.start()]
    if above.strip() and '"seats"' not in head:
        return None
    return "\n" * above.count("\n") + head[found.start() :]


def read_games(paths: Iterable[str | os.PathLike[str]], *, cash: bool = False) -> Reading:
    """The games in files, folders and archives. Raises FeltedError if a path does not exist.

    Cash hands are skipped, unless `cash` asks for those of no-limit hold'em: a game for each table.
    """
    return Reading(paths, cash=cash)


def is_stray(path: Path) -> bool:
    """Whether a file holds nothing like a game: not even a damaged one, or another room's."""
    reading = Reading([path])
    if next(iter(reading), None):
        return False
    return all(skip.reason in (_STRAY, _EMPTY, _NOTHING) for skip in reading.skipped)


def read_all_games(archive: Path) -> list[Game]:
    """For training and measuring, where a file that cannot be read must not be passed over."""
    reading = read_games([archive])
    games = list(reading)
    reading.require_readable()
    return games
