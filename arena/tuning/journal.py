"""The file in which a search keeps its trials, so that it can be resumed."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from holdem.errors import FeltedError, UsageError, unknown_version, unreadable
from holdem.system.atomic import write_atomically
from strategy.config import Config
from strategy.config_version_1 import migrated

FORMAT = "felted-tuning"
VERSION = 1
SUFFIX = ".trials"
START = "starting configuration"
"""The condition that holds every setting, of which a trial lists only those searched."""

Settings = dict[str, int | float]


class Stage(StrEnum):
    SEARCH = "search"
    PLAYOFF = "playoff"
    CONFIRM = "confirm"


class TuningTrial(msgspec.Struct, frozen=True):
    stage: Stage
    settings: Settings
    chips: float
    """The luck-corrected mean score, which is in chips unless the search has payouts."""
    stderr: float | None
    swallowed: int = 0


class _Header(msgspec.Struct):
    format: str
    version: int


class _Stored(_Header):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    conditions: dict[str, Any]
    trials: list[TuningTrial]


class Journal:
    """Trials that were played under `conditions`, which are whatever would change their scores.

    Without a `seed` it takes the file's, or else `fresh_seed`.
    """

    def __init__(
        self, path: Path, conditions: dict[str, Any], seed: int | None, fresh_seed: int = 0
    ) -> None:
        self.path = path
        conditions = msgspec.json.decode(msgspec.json.encode(conditions))
        stored = _read(path)
        if stored is None:
            stored = _Stored(FORMAT, VERSION, fresh_seed if seed is None else seed, conditions, [])
        differences = [
            name for name in conditions if conditions[name] != stored.conditions.get(name)
        ]
        if seed not in (None, stored.seed):
            differences.append("seed")
        if differences:
            raise FeltedError(
                f"{path}: holds a search with a different {' and '.join(differences)}. "
                "Repeat its options to resume it, or remove the file to start again. To start "
                f"from its best settings, give --bot {path} and another --out"
            )
        self._stored = stored
        self._save()  # an unwritable place is found now, not after the first trial

    @property
    def seed(self) -> int:
        return self._stored.seed

    @property
    def trials(self) -> list[TuningTrial]:
        return list(self._stored.trials)

    def find(self, stage: Stage, settings: Settings) -> TuningTrial | None:
        same = (each for each in self._stored.trials if each.settings == settings)
        return next((each for each in same if each.stage is stage), None)

    def add(self, trial: TuningTrial) -> None:
        self._stored.trials.append(trial)
        self._save()

    def _save(self) -> None:
        write_atomically(self.path, msgspec.json.format(msgspec.json.encode(self._stored)) + b"\n")


def best_config(path: Path) -> Config:
    """The leader of a journal's play-off, or else of its search, whichever release wrote it."""
    stored = _read(path)
    if stored is None or not stored.trials:
        raise FeltedError(f"{path}: {'holds no trials' if stored else 'no such file'}")
    best = max(stored.trials, key=lambda trial: (trial.stage is Stage.PLAYOFF, trial.chips))
    try:
        return Config(**migrated(stored.conditions.get(START, {}) | best.settings, path))
    except (UsageError, TypeError) as error:
        raise FeltedError(f"{path}: its best settings cannot be used: {error}") from error


def _read(path: Path) -> _Stored | None:
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        header = msgspec.json.decode(content, type=_Header)
        if header.format != FORMAT:
            raise FeltedError(f"{path}: not the journal of a search")
        if header.version != VERSION:
            raise unknown_version(path, header.version)
        return msgspec.json.decode(content, type=_Stored)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise FeltedError(f"{path}: not the journal of a search: {error}") from error
