"""Many bots at once: folders of them, and a name for each that no other has."""

import os
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots import ClassBot, CommandBot, NamedBot, is_built_in, resolve_bot, split_name
from arena.fields import distinct_names
from arena.outside.archive import METADATA
from arena.outside.player_files import players_in
from holdem.errors import FeltedError, UsageError, unreadable
from strategy.config import Config

PassOver = Callable[[Path, str], object]
"""Told of each file in a folder that looks like a bot and is not one, and why."""


class _Entry(NamedTuple):
    bot: NamedBot
    file: Path | None
    is_named: bool
    """By `NAME=BOT`."""

    @property
    def origin(self) -> object:
        """The same for two entries of one bot."""
        if isinstance(self.bot, ClassBot):
            return self.bot.source
        if self.file and not isinstance(self.bot, CommandBot):
            return self.file
        return replace(self.bot, name="")

    def names(self) -> list[str]:
        """From the shortest to the fullest."""
        name = self.bot.name
        if self.is_named or self.file is None:
            return [name] * 5
        folder = self.file.parent.name
        part = f":{self.bot.source.class_name}" if isinstance(self.bot, ClassBot) else ""
        kind = self.file.suffix
        return [name, f"{folder}/{name}", name + kind, name + part, f"{folder}/{name}{kind}{part}"]


def resolve_bots(texts: Sequence[str], pass_over: PassOver = lambda *_: None) -> list[NamedBot]:
    """The bots of each `BOT` or folder, in order.

    Files of one name are told apart by their folders, their kinds or their classes, and copies of
    a bot are numbered. A file that is given by itself is left out of its folder.

    >>> [bot.name for bot in resolve_bots(["fish", "Ann=tight", "fish"])]
    ['fish', 'Ann', 'fish 2']
    """
    singles = {text: _entry(text) for text in texts if not is_folder(text)}
    entries: list[_Entry] = []
    for text in texts:
        if text in singles:
            entries.append(singles[text])
            continue
        found = [_entry(each) for each in _bots_in(Path(text), pass_over)]
        if not found:
            raise FeltedError(f"{text}: holds no bot: no player's .py, zip or configuration")
        entered = [each.origin for each in (*singles.values(), *entries) if each.file]
        entries += [each for each in found if each.origin not in entered]
    names = distinct_names(_shortest_names(entries))
    return [replace(each.bot, name=name) for each, name in zip(entries, names, strict=True)]


def is_folder(text: str) -> bool:
    """A built-in name means the bot, even beside a folder of that name."""
    return os.path.isdir(text) and not is_built_in(text)  # noqa: PTH112 (never raises)


def _entry(text: str) -> _Entry:
    bot = resolve_bot(text)
    return _Entry(bot, next(iter(bot.files), None), is_named=split_name(text)[0] is not None)


def _shortest_names(entries: Sequence[_Entry]) -> list[str]:
    namesakes = defaultdict(list)
    for entry in entries:
        namesakes[entry.bot.name].append(entry)
    lengths = {name: _length_that_tells_apart(group) for name, group in namesakes.items()}
    return [entry.names()[lengths[entry.bot.name]] for entry in entries]


def _length_that_tells_apart(namesakes: Sequence[_Entry]) -> int:
    different: list[_Entry] = []
    for entry in namesakes:
        if entry.origin not in [each.origin for each in different]:
            different.append(entry)
    if sum(each.is_named for each in different) > 1:
        raise UsageError(f"two different bots are named {namesakes[0].bot.name!r}")
    counts = [len(set(names)) for names in zip(*(each.names() for each in different), strict=True)]
    return counts.index(max(counts))


def _bots_in(folder: Path, pass_over: PassOver) -> Iterator[str]:
    """Each as a `BOT`. A folder inside it may hold one entrant's code or zip."""
    for path in _listed(folder):
        if not path.is_dir():
            yield from _bots_of(path, pass_over)
        elif not any((path / mark).exists() for mark in ("__init__.py", "pyvenv.cfg")):
            for file in _listed(path):
                if file.suffix != ".json":
                    yield from _bots_of(file, pass_over)


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.absolute().iterdir() if path.name[0] not in "._")
    except OSError as error:
        raise unreadable(folder, error) from error


def _bots_of(file: Path, pass_over: PassOver) -> Iterable[str]:
    try:
        if file.suffix == ".py":
            if players := players_in(file):
                return [f"{file}:{player.class_name}" for player in players]
            pass_over(file, "it holds no player")
        elif file.suffix == ".json":
            Config.load(file)
            return [str(file)]
        elif file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                if any(name.endswith(METADATA) for name in archive.namelist()):
                    return [str(file)]
            pass_over(file, f"it has no {METADATA}")
    except (FeltedError, OSError, zipfile.BadZipFile) as error:
        pass_over(file, str(error).removeprefix(f"{file}: ").partition(": ")[0])
    return []
