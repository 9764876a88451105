"""The file at the root of a submission that tells `python -m bot` what to play."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from bot.briefing import Briefing
from bot.names import ROOT
from holdem.errors import FeltedError
from holdem.system.atomic import write_atomically
from strategy.config import Config, Think

NAME = "felted.json"
FORMAT = "felted-submission"
VERSION = 1
SEED_VARIABLE = "FELTED_SEED"
"""The arena sets this to make a submission play repeatably. The tester does not."""
THINK_VARIABLE = "FELTED_THINK"
"""The arena passes its `--think` to a hosted class in this."""


def arenas_seed() -> int | None:
    return int(os.environ[SEED_VARIABLE]) if SEED_VARIABLE in os.environ else None


def submitted_settings() -> tuple[Config, Think]:
    """What `felted pack` was asked for, or else the defaults with what the arena has passed on."""
    manifest = Manifest.load(ROOT)
    config = Config.load(ROOT / manifest.config) if manifest.config else Config()
    config = Briefing.from_environment().given_to(config)
    return config, Think(os.environ.get(THINK_VARIABLE, manifest.think))


@dataclass(frozen=True)
class Manifest:
    """Paths are relative to the submission's root."""

    think: Think = Think.FULL
    config: str = ""
    player: str = ""
    """A `file.py:Class` that plays in place of felted."""
    libraries: tuple[str, ...] = ()
    """System libraries that the image lacks, in the order in which to load them."""

    @classmethod
    def load(cls, root: Path) -> Self:
        """Outside a submission there is no file, and the defaults hold."""
        path = root / NAME
        if not path.exists():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            if (stored["format"], stored["version"]) != (FORMAT, VERSION):
                raise ValueError(f"expected {FORMAT} version {VERSION}")
            think, libraries = Think(stored["think"]), tuple(map(str, stored.get("libraries", ())))
            return cls(think, str(stored["config"]), str(stored["player"]), libraries)
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise FeltedError(f"{path}: not a submission's manifest: {error}") from error

    def save(self, root: Path) -> None:
        stored = {"format": FORMAT, "version": VERSION, **asdict(self)}
        write_atomically(root / NAME, json.dumps(stored, indent=2) + "\n")
