"""The way in: any files, folders and archives, read as games whatever their format."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from holdem.errors import FeltedError
from holdem.hand import Hand
from replays.contest.reader import read_replays
from replays.files.garbage import collecting_rarely
from replays.files.text import ONE_BYTE_ENCODINGS, Text
from replays.files.walk import Failure, File, UnreadableError, open_files
from replays.game import Game, Skip
from replays.rooms.tournaments import Tournaments
from replays.rooms.unread import refusal

TITLE_CHARACTERS = 20_000
"""How far into a file its JSON may start."""
_JSON_START = re.compile(r'^[ \t]*(?:\[\s{0,999})?\{\s{0,999}["}]', re.M)


class Reading:
    """Iterate for the games. Afterwards, the attributes tell what was left out or assumed.

    Contest games come one at a time, in file order, so that an archive of any size fits in memory.
    A room's tournaments follow, since their hands may be spread over any of the files.
    """

    def __init__(self, paths: Iterable[str | os.PathLike[str]], *, cash: bool = False) -> None:
        self._cash = cash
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
        self.skipped, self.unreadable, self.notices, self.recognised = [], [], [], 0
        tournaments = Tournaments(cash=self._cash)
        keys, repeats = set(), 0
        for path in self.paths:
            for game in self._read_path(path, tournaments):
                if game.key in keys:
                    repeats += 1
                else:
                    keys.add(game.key)
                    yield game
        self.notices += tournaments.notices
        for count, what in ((repeats, "game"), (tournaments.repeats, "hand")):
            if count:
                self.notices.append(f"{count:,} repeated {what}{'s' * (count > 1)} counted once")
        yield from tournaments.games()

    def hands(self) -> Iterator[Hand]:
        return (hand for game in self for hand in game.hands)

    def require_readable(self) -> None:
        """After reading: raise FeltedError if a file was lost, or a path held nothing to read."""
        if self.unreadable:
            first, more = self.unreadable[0], len(self.unreadable) - 1
            others = f" (and {more} more that could not be read)" if more else ""
            raise FeltedError(f"{first.source}: {first.reason}{others}")

    def _read_path(self, path: Path, tournaments: Tournaments) -> Iterator[Game]:
        recognised, skipped, unreadable = self.recognised, len(self.skipped), len(self.unreadable)
        for file in open_files(path):
            if isinstance(file, Failure):
                self._lose(*file)
                continue
            try:
                yield from self._read_file(file, tournaments)
            except UnreadableError as error:
                self._lose(file.source, str(error))
        if (self.recognised, len(self.unreadable)) == (recognised, unreadable):
            if len(self.skipped) == skipped + 1:
                self.unreadable.append(self.skipped[-1])
            else:
                self._lose(str(path), "holds no replays, hand histories or tournament summaries")

    def _lose(self, source: str, reason: str) -> None:
        # An archive that breaks in the middle of a member would say so at each of its layers.
        last = self.unreadable[-1] if self.unreadable else None
        if not (last and f"{last.file}/".startswith(f"{source}/")):
            self.unreadable.append(Skip(source, None, reason))
            self.skipped.append(self.unreadable[-1])

    def _read_file(self, file: File, tournaments: Tournaments) -> Iterator[Game]:
        text = Text(file.content)
        rest = iter(text)
        head = next(rest, "")
        replays = _from_first_object(head)
        skipped, passages, games = len(self.skipped), tournaments.passages, 0
        if replays:
            for item in read_replays(file, chain([replays], rest), self._notice):
                if isinstance(item, Skip):
                    self.skipped.append(item)
                else:
                    games += 1
                    yield item
        else:
            with collecting_rarely():
                self.skipped.extend(tournaments.add(file.source, chain([head], rest)))
        if games or tournaments.passages > passages:
            self.recognised += 1
            if encoding := ONE_BYTE_ENCODINGS.get(text.encoding):
                self.notices.append(f"{file.source}: not Unicode; read as {encoding}")
        elif len(self.skipped) == skipped:
            kinds = "a contest replay, a poker room's history, or a tournament summary"
            reason = f"not {kinds}" if head.strip("[] \n") else "the file is empty"
            self.skipped.append(Skip(file.source, None, refusal(head) or reason))

    def _notice(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)


def _from_first_object(head: str) -> str | None:
    """The start of a file if it is JSON, with any title lines above a replay blanked out."""
    found = _JSON_START.search(head, 0, TITLE_CHARACTERS)
    if found is None:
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
