"""The action model: how each type of player plays each hand in each situation."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from strategy.opponents.network import SITUATION_INPUTS, Floats, Network
from strategy.opponents.weights_file import reading_arrays, write_arrays

SHIPPED_MODEL = Path(__file__).parent.parent / "data" / "model.npz"
TRAITS = 16
ANYONE = 0
"""The type fitted on every player at once."""
AXES = 32


@dataclass(frozen=True, eq=False)
class Model:
    """A type is a cluster of like players, or the profile of one known player."""

    network: Network
    prior: Floats
    """How likely a stranger is to be of each type."""
    traits: Floats
    """Each type's habits, as `[type, Trait]`."""
    names: tuple[str, ...]
    """The player whom each type profiles, or "" for a cluster."""

    def __post_init__(self) -> None:
        types = len(self.network.styles)
        shapes = self.prior.shape, self.traits.shape, len(self.names), len(self.network.first)
        if shapes != ((types,), (types, TRAITS), types, SITUATION_INPUTS):
            raise ValueError("its arrays do not fit together")
        shares = np.concatenate([self.prior, self.traits.ravel()])
        if not np.all((shares >= 0) & (shares <= 1)) or not self.prior[ANYONE] > 0:
            raise ValueError("its priors and traits must be probabilities")

    @cached_property
    def axes(self) -> Floats:
        """The ways in which styles differ most, each as long as the types' spread along it."""
        styles = self.network.styles
        _, spreads, ways = np.linalg.svd(styles - styles.mean(axis=0), full_matrices=False)
        axes: Floats = (spreads[:, None] * ways)[:AXES] / len(styles) ** 0.5
        return axes

    def profile_of(self, name: str) -> int | None:
        return self.names.index(name) if name and name in self.names else None

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, "model") as stored:
            prior, traits = (stored[name].astype(np.float32) for name in ("prior", "traits"))
            return cls(Network.of(stored), prior, traits, tuple(map(str, stored["names"])))

    def save(self, path: Path) -> None:
        described = {"prior": self.prior, "traits": self.traits, "names": np.array(self.names)}
        write_arrays(path, "model", self.network.arrays | described)


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED_MODEL)


def load_model(path: str | Path | None) -> Model:
    """The model in a file, or the shipped one if none is named."""
    return Model.load(Path(path)) if path else shipped_model()
