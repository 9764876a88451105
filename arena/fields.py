"""Fields: the pools from which each series draws its opponents."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from itertools import count as counting
from pathlib import Path
from typing import Self

import numpy as np

from arena.sparring import ambush
from arena.sparring.bot import SparringBot
from arena.sparring.clones import FINAL_FIELD, ZOO_FIELD, clone_bot
from arena.sparring.solid import solid
from arena.sparring.styles import OPEN_STYLES, STYLES, Family, Style
from holdem.errors import FeltedError, UsageError
from learning.clones.clone import Clone
from learning.clones.field_file import read_clones

FIELD_NAMES = ("mixed", "random", "fish", "open", "final", "unseen", "zoo", "ambush", "solid")


@dataclass(frozen=True)
class Always:
    """The style whose only member is one bot."""

    bot: SparringBot

    def __call__(self, rng: np.random.Generator) -> SparringBot:
        return self.bot


@dataclass(frozen=True)
class Field:
    name: str
    players: Mapping[str, Style]

    @classmethod
    def of_clones(cls, name: str, clones: Iterable[Clone]) -> Self:
        return cls(name, {clone.name: Always(clone_bot(clone)) for clone in clones})

    def only(self, *names: str) -> Self:
        """The field narrowed to some of its players."""
        for name in names:
            if name not in self.players:
                raise UsageError(f"{self.name} has no {name!r}, only {', '.join(self.players)}")
        return type(self)(self.name, {name: self.players[name] for name in names})

    def draw(self, rng: np.random.Generator, count: int) -> list[SparringBot]:
        """Opponents in random order. Nobody comes twice until everybody has come once.

        A repeat is numbered, as in `fish 2`, so that the names are distinct.
        """
        styles = list(self.players.values())
        if not styles or count < 0:
            raise UsageError(f"cannot draw {count} from the {len(styles)} players of {self.name}")
        drawn = [styles[index](rng) for index in np.resize(rng.permutation(len(styles)), count)]
        names = distinct_names([bot.name for bot in drawn])
        bots = [
            bot if bot.name == name else bot.named(name)
            for bot, name in zip(drawn, names, strict=True)
        ]
        return [bots[index] for index in rng.permutation(count)]


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names with each repeat numbered. Only a copy's own number is ever changed.

    >>> distinct_names(["fish", "fish", "fish 2", "agent 007", "agent 007"])
    ['fish', 'fish 2', 'fish 3', 'agent 007', 'agent 007 2']
    """
    taken: list[str] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        stem = stem if stem in names and number.isdecimal() else name
        choices = chain([name], (f"{stem} {copy}" for copy in counting(2)))
        taken.append(next(each for each in choices if each not in taken))
    return taken


def load_field(source: str | os.PathLike[str]) -> Field:
    """One of `FIELD_NAMES`, a table of one built-in style, or a file of `felted model clone`."""
    if isinstance(source, str) and (source in FIELD_NAMES or source in STYLES):
        return _built_in(source)
    path = Path(source)
    if os.path.exists(path):  # noqa: PTH110, as Path.exists raises on a bad name
        return Field.of_clones(str(path), read_clones(path))
    if path.suffix or len(path.parts) > 1:
        raise FeltedError(f"{path}: no such field file")
    raise UsageError(
        f"{str(source)!r} is not a field; choose {', '.join(FIELD_NAMES)}, "
        f"a style ({', '.join(OPEN_STYLES)}) or a file from `felted model clone`"
    )


@cache
def _built_in(name: str) -> Field:
    if file := {"final": FINAL_FIELD, "zoo": ZOO_FIELD}.get(name):
        return Field.of_clones(name, read_clones(file))
    if name == "ambush":
        counters = (*ambush.TRAINED_ON, *ambush.HELD_OUT)
        return Field(name, {c.__name__: Family(partial(ambush.ambusher, c)) for c in counters})
    if name == "solid":
        return Field(name, {name: Family(solid)})
    if name == "unseen":
        # Imported only here, so that nothing which fits or tunes has these bots in reach.
        from arena.sparring.unseen import UNSEEN_STYLES

        return Field(name, UNSEEN_STYLES)
    pools = {"mixed": STYLES, "open": OPEN_STYLES}
    return Field(name, pools.get(name) or {name: STYLES[name]})
