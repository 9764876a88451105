"""The further members of the search's ensemble: action models, each trained apart from the rest.

They have no profiles, and no layer that adapts. They go by a player's tally alone.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from strategy.opponents.model import Model
from strategy.opponents.weights_file import reading_arrays, write_arrays

SHIPPED_MEMBERS = Path(__file__).parent.with_name("data") / "members.npz"


def read_members(path: Path) -> tuple[Model, ...]:
    with reading_arrays(path, "members") as stored:
        stacked = {name: stored[name] for name in stored if name not in ("format", "version")}
        members = zip(*stacked.values(), strict=True)
        return tuple(Model(dict(zip(stacked, weights, strict=True))) for weights in members)


def write_members(path: Path, members: Sequence[Model]) -> None:
    names = members[0].weights
    stacked = {name: np.stack([each.weights[name] for each in members]) for name in names}
    write_arrays(path, "members", stacked)


@cache
def shipped_members() -> tuple[Model, ...]:
    return read_members(SHIPPED_MEMBERS)
