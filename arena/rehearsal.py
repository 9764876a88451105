"""A fair rehearsal against last night's rivals.

A bot whose model was fitted on the very games from which its opponents were cloned knows their
accidents as well as their habits, and is flattered. So each gets its own half of the games.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from arena.fields import Field
from holdem.errors import FeltedError
from learning.clones.fit import Cloner
from learning.fitting import fit_profiles
from replays.game import Game
from strategy.opponents.model_file import load_model, write_model


class Halves(NamedTuple):
    for_model: Sequence[Game]
    for_clones: Sequence[Game]

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        """Alternate games of each series, so that every rival is seen in both halves."""
        if len(games) < 2:
            raise FeltedError("the rivals' games cannot be split in two, as there is only one")
        ordered = sorted(games, key=lambda game: (game.series, game.series_place, game.key))
        return cls(ordered[1::2], ordered[::2])


def rehearse(halves: Halves, me: str, name: str, model: Path) -> Field:
    """Write the bot's `model` of the rivals, and give their clones as the field called `name`."""
    cloner = Cloner((hand for game in halves.for_clones for hand in game.hands), me=me)
    clones = [cloner.clone(rival) for rival in cloner.choose(())]
    shipped = load_model(None)
    profiles = fit_profiles(shipped, halves.for_model, me=me)
    write_model(model, shipped.with_profiles(profiles))
    return Field.of_clones(name, clones)
