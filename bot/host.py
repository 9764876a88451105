"""Runs anyone's BasePokerPlayer as a protocol bot: `python -m bot.host file.py:Class`."""

import importlib
import importlib.util
import os
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from bot.names import ROOT, SharedNames, enter_folder
from bot.prints import reserve_stdout
from bot.protocol import GuardedSession, Session
from holdem.errors import FeltedError, UsageError, missing_openmp
from holdem.system.mishaps import describe

GUI_FACTORY = "setup_ai"
"""The function by which PyPokerGUI makes a file's player."""
LONGEST_TRACEBACK = 12_000
_HOSTING_FILES = ("bot/host.py", "bot/protocol.py", "arena/outside/")


class PlayerSource(NamedTuple):
    path: Path
    class_name: str
    """Or that of any function that makes a player."""

    @classmethod
    def parse(cls, text: str) -> Self:
        file, _, class_name = text.rpartition(":")
        with suppress(OSError):
            if text.endswith(".py") and GUI_FACTORY.encode() in Path(text).read_bytes():
                file, class_name = text, GUI_FACTORY
        if not file.endswith(".py") or not class_name.isidentifier():
            raise UsageError(
                f"{text!r} should name a file and a class, like my_bot.py:MyPlayer, "
                f"or a file that has a {GUI_FACTORY}()"
            )
        if not Path(file).is_file():
            raise FeltedError(f"{file}: no such file")
        return cls(Path(file).resolve(), class_name)

    def __str__(self) -> str:
        return f"{self.path}:{self.class_name}"


def load_player(source: PlayerSource, seed: int | None = None) -> Any:
    """Import the user's file into this process, and make its player."""
    enter_folder(source.path.parent)
    from bot import sample_players  # only now, as the folder may hold its own PyPokerEngine

    sample_players.supply_players()
    names = SharedNames(source.path.parent)
    sys.argv = [str(source.path)]
    try:
        _seed(seed)
        module = _import(source.path, names)
        _seed(seed)
        player = getattr(module, source.class_name, object)()
    except (Exception, SystemExit) as error:
        advice = names.advice(error)
        if isinstance(error, ImportError) and str(error.name).startswith("pypokerengine"):
            advice = f"; that {sample_players.LACKING}"
        cause = missing_openmp(error) or describe(error) + advice
        raise FeltedError(f"{source.path.name} cannot be loaded: {cause}") from error
    if not callable(getattr(player, "declare_action", None)):
        raise FeltedError(f"{source.path.name} has no BasePokerPlayer called {source.class_name}")
    return player


def _import(path: Path, names: SharedNames) -> ModuleType:
    if (shared := names.find_spec(path.stem, None)) and shared.origin == str(path):
        return importlib.import_module(path.stem)
    name = f"{path.stem}_player" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader, "a .py file always has a loader"
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _seed(seed: int | None) -> None:
    if seed is not None:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)


def _traceback(error: BaseException) -> str:
    """From the user's first frame on. It is empty if the fault is not in their code."""
    frame = error.__traceback__
    ours = (*(str(ROOT / file) for file in _HOSTING_FILES), importlib.__file__)
    while frame and frame.tb_frame.f_code.co_filename.startswith((*ours, "<frozen")):
        frame = frame.tb_next
    if frame is None and not isinstance(error, SyntaxError):
        return ""
    return "".join(traceback.format_exception(type(error), error, frame))[-LONGEST_TRACEBACK:]


def host(
    source: str,
    session: Callable[[Any], Session] = GuardedSession,
    seed: int | None = None,
    prints: int | None = None,
) -> None:
    """Whatever stops play is told in the last line of stderr, and the exit status is 1."""
    answers = reserve_stdout(prints)
    try:
        playing = session(load_player(PlayerSource.parse(source), seed))
        playing.serve(answers)
        playing.mishaps.tell_first_traceback()
    except Exception as error:
        is_ours = isinstance(error, FeltedError)
        reason = " ".join((str(error) if is_ours else describe(error)).split())
        told = f"{_traceback((is_ours and error.__cause__) or error)}felted: {reason}\n"
        with suppress(OSError):
            os.write(2, told.encode(errors="replace"))
        sys.exit(1)


if __name__ == "__main__":
    host(sys.argv[1] if len(sys.argv) == 2 else "")
