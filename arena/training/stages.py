"""The folder that keeps a training's finished stages, so that a stopped run goes on from there."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator

from holdem.errors import FeltedError, unreadable
from holdem.system.atomic import replacing, write_atomically
from holdem.system.compiler import PACKAGES, ROOT
from strategy.opponents.members import SHIPPED_MEMBERS
from strategy.opponents.model_file import SHIPPED_MODEL
from strategy.opponents.network import Weights
from strategy.search.policy import SHIPPED_POLICY

Made = TypeVar("Made")
INGREDIENTS = (".py", ".c", ".h", ".npz", ".field")


def digest_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        try:
            digest.update(path.read_bytes())
        except OSError as error:
            raise unreadable(path, error) from error
    return digest.hexdigest()


def code_digest() -> str:
    """Of all the code and data that a stage could use, less the networks that training makes."""
    packages = (*PACKAGES, "bot", "knockouts", "replays")
    files = {path for package in packages for path in (ROOT / package).rglob("*")}
    files -= {path.resolve() for path in (SHIPPED_MODEL, SHIPPED_MEMBERS, SHIPPED_POLICY)}
    return digest_of(sorted(path for path in files if path.suffix in INGREDIENTS))


class Stages:
    """`recipe` is whatever would change a stage. A folder from another recipe is refused."""

    def __init__(self, folder: Path, recipe: Mapping[str, Any]) -> None:
        self._folder, label = folder, folder / "recipe.json"
        wanted = json.loads(json.dumps({**recipe, "code": code_digest()}))
        if not any(folder.glob("*.npz")):
            write_atomically(label, json.dumps(wanted, indent=2) + "\n")
        found = json.loads(label.read_bytes()) if label.exists() else {}
        if changed := [name for name in wanted if found.get(name) != wanted[name]]:
            raise FeltedError(
                f"{folder}: its stages were made with other {' and '.join(changed)}. "
                "Empty it, or name another folder"
            )

    def file(
        self,
        name: str,
        make: Callable[[Generator], Made],
        write: Callable[[Made, Path], None],
    ) -> Path:
        """The stage's file, made first if need be. Its name is its seed."""
        path = self._folder / f"{name}.npz"
        if not path.exists():
            write(make(np.random.default_rng(list(name.encode()))), path)
        return path

    def arrays(self, name: str, make: Callable[[Generator], Weights]) -> Weights:
        with np.load(self.file(name, make, _write_arrays)) as stored:
            return dict(stored)


def _write_arrays(arrays: Weights, path: Path) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, **arrays)
