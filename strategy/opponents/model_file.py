"""The model file: the action model's weights, and the profiles that were fitted to them."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from holdem.errors import unreadable
from strategy.opponents.model import OWN_LAYERS, Model, Profile
from strategy.opponents.network import check
from strategy.opponents.tally import TALLY_SIZE, Tally
from strategy.opponents.weights_file import reading_arrays, write_arrays

SHIPPED_MODEL = Path(__file__).parent.with_name("data") / "model.npz"


def read_model(path: Path) -> Model:
    """A version 1 file gives the shipped model, with its own profiles carried over."""
    with reading_arrays(path, "model") as stored:
        if stored["version"] == 1:
            from strategy.opponents.version_1 import migrated

            return migrated(stored, shipped_model())
        model, names = Model(stored), list(map(str, stored["names"]))
        own = {layer: stored[f"own_{layer}"] for layer in OWN_LAYERS}
        for layer, changes in own.items():
            check(f"own_{layer}", changes, (len(names), *model.weights[layer].shape))
        profiles = (
            Profile(Tally(counts), {layer: changes[row] for layer, changes in own.items()})
            for row, counts in enumerate(stored["tallies"])
        )
        model.profiles = dict(zip(names, profiles, strict=True))
        return model


def write_model(path: Path, model: Model) -> None:
    profiles = list(model.profiles.values())
    stored = {
        "names": np.array(list(model.profiles), str),
        "tallies": np.array([each.tally.counts for each in profiles]).reshape(-1, TALLY_SIZE),
    }
    for layer in OWN_LAYERS:
        changes = np.array([each.changes[layer] for each in profiles], np.float16)
        stored[f"own_{layer}"] = changes.reshape(-1, *model.weights[layer].shape)
    write_arrays(path, "model", model.weights | stored)


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED_MODEL)


def load_model(path: str | Path | None) -> Model:
    """The model in a file, or else the shipped one. It is shared, so leave it as it is."""
    if not path:
        return shipped_model()
    try:
        status = Path(path).stat()
    except OSError as error:
        raise unreadable(Path(path), error) from error
    return _model_as_of(Path(path), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _model_as_of(path: Path, stamp: tuple[int, ...]) -> Model:
    return read_model(path)
