"""Fields: the pools from which each series draws its opponents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arena.sparring.bot import SparringBot
from arena.sparring.styles import OPEN_STYLES, STYLES, Style
from holdem.errors import UsageError

DEFAULT_FIELD = "mixed"
FIELD_NAMES = ("mixed", "random", "fish", "open", "final", "unseen")


@dataclass(frozen=True)
class Field:
    name: str
    players: Mapping[str, Style]

    def draw(self, rng: np.random.Generator, count: int) -> list[SparringBot]:
        """Opponents with distinct names."""
        styles = list(self.players.values())
        bots = [styles[index](rng) for index in rng.integers(len(styles), size=count)]
        seen: Counter[str] = Counter()
        for index, bot in enumerate(bots):
            seen[bot.name] += 1
            if seen[bot.name] > 1:
                bots[index] = bot.named(f"{bot.name} {seen[bot.name]}")
        return bots


def load_field(source: str | Path) -> Field:
    name = str(source)
    if name in STYLES:
        return Field(name, {name: STYLES[name]})
    if name == "open":
        return Field(name, OPEN_STYLES)
    if name == "mixed":
        return Field(name, STYLES)
    raise UsageError(f"{name!r} is not a field")
