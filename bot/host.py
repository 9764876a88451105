"""Runs anyone's BasePokerPlayer as a protocol bot: `python -m bot.host file.py:Class`.

The file's folder comes first on the path, so a `bot.py` or `strategy.py` there is the user's own.
"""

import argparse
import importlib.util
import random
import sys
from pathlib import Path
from typing import Any, NamedTuple, Self

from bot.protocol import GuardedSession, Session, reserve_stdout
from holdem.errors import FeltedError, UsageError
from holdem.system.mishaps import describe, tell

OUR_PACKAGES = (
    *("holdem", "knockouts", "strategy", "bot"),
    *("replays", "learning", "arena", "coach", "felted"),
)


class PlayerSource(NamedTuple):
    path: Path
    class_name: str

    @classmethod
    def parse(cls, text: str) -> Self:
        file, _, class_name = text.rpartition(":")
        if not file.endswith(".py") or not class_name.isidentifier():
            raise UsageError(f"{text!r} should name a file and a class, like my_bot.py:MyPlayer")
        if not Path(file).is_file():
            raise FeltedError(f"{file}: no such file")
        return cls(Path(file).resolve(), class_name)

    def __str__(self) -> str:
        return f"{self.path}:{self.class_name}"


def _yield_names(folder: Path) -> None:
    """Forget the packages of ours that `folder` has its own version of. They still work here."""
    sys.path.insert(0, str(folder))
    for package in OUR_PACKAGES:
        theirs = (folder / f"{package}.py", folder / package / "__init__.py")
        loaded = getattr(sys.modules.get(package), "__file__", None)
        if any(path.exists() and str(path) != loaded for path in theirs):
            for name in [name for name in sys.modules if name.partition(".")[0] == package]:
                del sys.modules[name]


def load_player(source: PlayerSource, seed: int | None = None) -> Any:
    """Import the user's file into this process, and make its player."""
    _yield_names(source.path.parent)
    taken = source.path.stem in sys.modules
    name = f"{source.path.stem}_player" if taken else source.path.stem
    spec = importlib.util.spec_from_file_location(name, source.path)
    assert spec and spec.loader, "a .py file always has a loader"
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.argv = [str(source.path)]
    try:
        _seed(seed)
        spec.loader.exec_module(module)
        _seed(seed)
        player = getattr(module, source.class_name, object)()
    except (Exception, SystemExit) as error:
        raise FeltedError(f"{source.path.name} cannot be loaded: {describe(error)}") from error
    if not callable(getattr(player, "declare_action", None)):
        raise FeltedError(f"{source.path.name} has no BasePokerPlayer called {source.class_name}")
    return player


def _seed(seed: int | None) -> None:
    if seed is not None:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)


def host(source: str, session: type[Session] = GuardedSession, seed: int | None = None) -> None:
    """Whatever stops play is told in the last line of stderr, and the exit status is 1."""
    answers = reserve_stdout()
    try:
        session(load_player(PlayerSource.parse(source), seed)).serve(answers)
    except Exception as error:
        tell(f"felted: {error if isinstance(error, FeltedError) else describe(error)}")
        sys.exit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", metavar="file.py:Class")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--unguarded", action="store_true", help="pass on crashes and bad answers")
    options = parser.parse_args()
    host(options.source, Session if options.unguarded else GuardedSession, options.seed)
