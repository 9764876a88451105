"""Packing a bot into a zip that needs nothing but a stock `python` image."""

import compileall
import py_compile
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots import ClassBot, ConfigBot, StyleBot, ZipBot, resolve_bot
from arena.outside.archive import METADATA, Metadata, write_zip
from arena.outside.image import IMAGE, UNUSED
from arena.outside.process import BotProcess, Launch
from arena.sparring.styles import STYLES
from arena.submission.imports import follow_imports
from arena.submission.libraries import add_c_library, add_python_libraries
from bot.host import PlayerSource
from bot.manifest import Manifest
from holdem.errors import FeltedError, UsageError
from holdem.system.compiler import ROOT
from strategy.config import Config, Think
from strategy.factory import make_strategy

PACKAGES = ("holdem", "knockouts", "strategy", "bot")
SPARRING_PACKAGES = ("learning", "arena")
DEFAULT_ZIP = Path("dist", "submission.zip")
ENTRY_POINT = "python -m bot"
PLAYER_FOLDER = "player"


class Packed(NamedTuple):
    path: Path
    image: str
    missing: list[str]
    """Modules that the user's file imports and the zip does not carry."""


def packable(text: str, model: Path | None = None) -> Config | PlayerSource | StyleBot:
    """The bot that a command line names."""
    bot = resolve_bot(text)
    if isinstance(bot, ConfigBot):
        return bot.config if model is None else replace(bot.config, model=str(model))
    if model is not None:
        raise UsageError("--model is for felted's own bot; carry a file with --include")
    if isinstance(bot, ClassBot):
        return bot.source
    if isinstance(bot, StyleBot):
        return bot
    if isinstance(bot, ZipBot):
        raise UsageError(f"{text} is already packed; test it with felted check")
    raise UsageError(
        f"{text!r} cannot be packed, since felted cannot tell what it needs. Zip its files with a "
        f"{METADATA} that gives an image and an entry_point, and test that with felted check"
    )


def pack(
    bot: Config | PlayerSource | StyleBot,
    path: Path = DEFAULT_ZIP,
    *,
    think: Think = Think.FULL,
    include: Sequence[Path] = (),
    requirements: Sequence[str] = (),
) -> Packed:
    """Write the zip. A user's class finds the files of `include` in its working folder."""
    if not isinstance(bot, PlayerSource) and (include or requirements):
        raise UsageError("--include and --with are for a bot given as file.py:Class")
    with tempfile.TemporaryDirectory(prefix="felted-pack-") as scratch:
        root = Path(scratch)
        imported: set[str] = set()
        packages = list(PACKAGES)
        try:
            if isinstance(bot, Config):
                _add_config(root, bot, think)
            elif isinstance(bot, StyleBot):
                _add_sparring(root, bot.name)
                packages += SPARRING_PACKAGES
                requirements = () if bot.name in STYLES else ("msgspec",)  # to read the clones
            else:
                imported = _add_player(root, bot, include)
            for package in packages:
                shutil.copytree(ROOT / package, root / package, ignore=_not_shipped)
            add_c_library(root, packages)
            add_python_libraries(root, requirements)
            _precompile(root)
            write_zip(root, Metadata(IMAGE, ENTRY_POINT), path)
        except shutil.Error as error:  # copying a folder collects a complaint for each file
            reason = str(error.args[0][0][-1] if isinstance(error.args[0], list) else error)
            raise FeltedError(f"{path}: cannot be packed: {reason}") from error
        except OSError as error:
            cause = error.strerror or error
            raise FeltedError(f"{error.filename or path}: cannot be packed: {cause}") from error
        carried = {entry.name.partition(".")[0] for entry in root.iterdir()}
    return Packed(path, IMAGE, sorted(imported - carried))


def _not_shipped(folder: str, names: list[str]) -> set[str]:
    return UNUSED(folder, names) | {name for name in names if name.endswith(".so")}


def _add_config(root: Path, config: Config, think: Think) -> None:
    if config.model:
        copy = Path("model", Path(config.model).name)
        (root / copy.parent).mkdir()
        shutil.copyfile(config.model, root / copy)
    make_strategy(config, think, 0)  # refuse now what would not load in the tester
    (replace(config, model=copy.as_posix()) if config.model else config).save(root / "config.json")
    Manifest(think, config="config.json").save(root)


def _add_sparring(root: Path, name: str) -> None:
    """A file that the submission hosts as it would a user's."""
    source = "from arena.submission.sparring import sparring_player\n\n"
    (root / PLAYER_FOLDER).mkdir()
    (root / PLAYER_FOLDER / "entrant.py").write_text(
        f"{source}Entrant = sparring_player({name!r})\n"
    )
    Manifest(player=f"{PLAYER_FOLDER}/entrant.py:Entrant").save(root)


def _add_player(root: Path, source: PlayerSource, include: Sequence[Path]) -> set[str]:
    """Copy the user's files, and return the outside modules that they import."""
    imports = follow_imports(source.path)
    with BotProcess(Launch.of_class(str(source))) as trial:
        pass
    if trial.exit_status == 1:
        raise FeltedError(trial.log.strip().rpartition("felted: ")[2])
    for path in {*imports.own, *(path.absolute() for path in include)}:
        beside = path.is_relative_to(source.path.parent) and ".." not in path.parts
        place = path.relative_to(source.path.parent) if beside else path.resolve().name
        copy = root / PLAYER_FOLDER / place
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            unwanted = shutil.ignore_patterns("__pycache__", ".git", ".venv")
            shutil.copytree(path, copy, ignore=unwanted, dirs_exist_ok=True)
        else:
            shutil.copy(path, copy)
    Manifest(player=f"{PLAYER_FOLDER}/{source.path.name}:{source.class_name}").save(root)
    return imports.outside


def _precompile(root: Path) -> None:
    """Start-up is on the clock. Bytecode is matched by hash, since unzipping changes dates."""
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(root, quiet=2, optimize=0, stripdir=root, invalidation_mode=by_hash)
