"""The model file: the action model's weights, the profiles fitted to them, and a honed policy."""

import hashlib
import math
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from holdem.errors import unreadable
from strategy.opponents.model import OWN_LAYERS, Model, Profile
from strategy.opponents.network import check, checked, network_shapes
from strategy.opponents.tally import TALLY_SIZE, ActionTally
from strategy.opponents.traits import POLICY_INPUTS
from strategy.opponents.weights_file import reading_arrays, write_arrays

SHIPPED_MODEL = Path(__file__).parent.with_name("data") / "model.npz"
_FINALISTS_IN_OLDER_FILES = {
    "64e2207cc21c8deb", "eb7daa6e0bff1d78", "0785d5272c2668be", "8abced152cfd08de",
    "674becdaff0119ee", "af9960483a042dfd", "749316e8b8ba6e73", "d314bf1b59965003",
    "55a1e83af4929570",
}  # fmt: skip
"""A file with no `shipped` array mixes copies of these with its user's own profiles."""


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
        rows = zip(stored["tallies"], _games_learned(stored, len(names)), strict=True)
        profiles = [
            Profile(
                ActionTally(counts), {layer: changes[row] for layer, changes in own.items()}, games
            )
            for row, (counts, games) in enumerate(rows)
        ]
        shipped = stored["shipped"] if "shipped" in stored else map(_is_finalist, profiles)
        listed = list(zip(names, profiles, shipped, strict=True))
        model.finalists = {name: each for name, each, is_shipped in listed if is_shipped}
        model.profiles = {name: each for name, each, is_shipped in listed if not is_shipped}
        if "honed_first" in stored:
            shapes = network_shapes(POLICY_INPUTS)
            model.honed = checked({name: stored[f"honed_{name}"] for name in shapes}, shapes)
        return model


def _is_finalist(profile: Profile) -> bool:
    content = profile.tally.counts.tobytes() + profile.changes["head"].tobytes()
    return hashlib.blake2b(content, digest_size=8).hexdigest() in _FINALISTS_IN_OLDER_FILES


def _games_learned(stored: Mapping[str, Any], profiles: int) -> list[frozenset[int]]:
    if "games" not in stored:
        return [frozenset()] * profiles
    games, learned = stored["games"], stored["learned"]
    if games.ndim != 1 or learned.shape != (profiles, math.ceil(len(games) / 8)):
        raise ValueError("learned must have a bit for each profile and game")
    rows = (np.unpackbits(row, count=len(games)).astype(bool) for row in learned)
    return [frozenset(games[row].tolist()) for row in rows]


def write_model(path: Path, model: Model) -> None:
    profiles = [*model.finalists.values(), *model.profiles.values()]
    games = np.array(sorted({game for each in profiles for game in each.games}), np.uint64)
    learned = [np.packbits(np.isin(games, np.fromiter(each.games, np.uint64))) for each in profiles]
    stored = {
        "names": np.array([*model.finalists, *model.profiles], str),
        "shipped": np.arange(len(profiles)) < len(model.finalists),
        "tallies": np.array([each.tally.counts for each in profiles]).reshape(-1, TALLY_SIZE),
        "games": games,
        "learned": np.array(learned, np.uint8).reshape(len(profiles), math.ceil(len(games) / 8)),
    }
    for layer in OWN_LAYERS:
        changes = np.array([each.changes[layer] for each in profiles], np.float16)
        stored[f"own_{layer}"] = changes.reshape(-1, *model.weights[layer].shape)
    stored |= {f"honed_{name}": array for name, array in (model.honed or {}).items()}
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
