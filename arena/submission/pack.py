"""Packing a bot into a zip that needs nothing but a stock `python` image."""

import compileall
import py_compile
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots import ClassBot, ConfigBot, StyleBot, ZipBot, resolve_bot, split_name
from arena.outside.archive import METADATA, Metadata, write_zip
from arena.outside.image import IMAGE, UNUSED
from arena.outside.process import BotProcess, Launch
from arena.sparring.styles import STYLES
from arena.submission.imports import Imports, follow_imports
from arena.submission.libraries import add_c_library, add_python_libraries
from arena.submission.notices import write_notices
from arena.submission.reach import out_of_reach
from arena.submission.system_libraries import add_system_libraries
from bot.host import PlayerSource
from bot.manifest import Manifest
from bot.names import SUBMITTED
from holdem.errors import FeltedError, UsageError
from holdem.scoring import Scoring
from holdem.system.compiler import ROOT
from strategy.config import Config, Think
from strategy.factory import make_strategy
from strategy.opponents.model_file import load_model, write_model

SPARRING_PACKAGES = ("learning", "arena")
SPARRING_MODULE = "arena.submission.sparring"
DEFAULT_ZIP = Path("dist", "submission.zip")
ENTRY_POINT = "python -m bot"
SECONDS_TO_LOAD = 30.0
PLAYER_FOLDER = "player"
ONLY_FOR_FELTED = (
    "--model, --payouts and --bounty are for felted and for bots built on FeltedPlayer; "
    "carry another file with --include"
)


class Packed(NamedTuple):
    path: Path
    image: str
    missing: list[str]
    """Modules that the user's file imports and the zip does not carry."""
    fork_only: list[str]
    """The same for parts of PyPokerEngine."""
    size: int


def packable(text: str) -> Config | PlayerSource | StyleBot:
    """The bot that a command line names. The tester knows it by no name of ours."""
    bot = resolve_bot(split_name(text)[1])
    if isinstance(bot, ConfigBot):
        return bot.config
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
    model: Path | None = None,
    scoring: Scoring | None = None,
) -> Packed:
    """Write the zip. A user's class finds the files of `include` in its working folder.

    Any `FeltedPlayer` of theirs that is given no strategy plays with `model`, `think` and
    `scoring`. A configuration's own model and scoring give way to them.
    """
    if not isinstance(bot, PlayerSource) and (include or requirements):
        raise UsageError("--include and --with are for a bot given as file.py:Class")
    config = bot if isinstance(bot, Config) else Config()
    config = replace(config, model=str(model or config.model)).playing_for(
        scoring or config.scoring
    )
    has_settings = model is not None or scoring is not None
    if isinstance(bot, StyleBot) and has_settings:
        raise UsageError(ONLY_FOR_FELTED)
    with tempfile.TemporaryDirectory(prefix="felted-pack-") as scratch:
        root = Path(scratch)
        imports, manifest = Imports(set(), set(), set()), Manifest(think)
        packages, entries = list(SUBMITTED), ["bot.__main__"]
        try:
            if isinstance(bot, Config):
                manifest = replace(manifest, config=_add_config(root, config, think))
            elif isinstance(bot, StyleBot):
                manifest = replace(manifest, player=_add_sparring(root, bot.name))
                packages += SPARRING_PACKAGES
                entries.append(SPARRING_MODULE)
                requirements = () if bot.name in STYLES else ("msgspec",)  # to read the clones
            else:
                imports = follow_imports(bot.path)
                if has_settings and not imports.builds_on_felted:
                    raise UsageError(ONLY_FOR_FELTED)
                if has_settings:
                    manifest = replace(manifest, config=_add_config(root, config, think))
                manifest = replace(manifest, player=_add_player(root, bot, imports.own, include))
            # An included file may be code, or a pickle of any of our classes.
            needs_all = bool(include) or imports.may_be_more
            unused = set() if needs_all else out_of_reach([*entries, *imports.names], packages)
            _add_packages(root, packages, unused)
            add_c_library(root, packages)
            add_python_libraries(root, requirements)
            libraries = add_system_libraries(root)
            replace(manifest, libraries=tuple(libraries)).save(root)
            write_notices(root, libraries)
            _precompile(root)
            size = write_zip(root, Metadata(IMAGE, ENTRY_POINT), path)
        except shutil.Error as error:  # copying a folder collects a complaint for each file
            reason = str(error.args[0][0][-1] if isinstance(error.args[0], list) else error)
            raise FeltedError(f"{path}: cannot be packed: {reason}") from error
        except OSError as error:
            cause = error.strerror or error
            raise FeltedError(f"{error.filename or path}: cannot be packed: {cause}") from error
        carried = {entry.name.partition(".")[0] for entry in root.iterdir()}
    return Packed(path, IMAGE, sorted(imports.outside - carried), imports.fork_only, size)


def _add_packages(root: Path, packages: Sequence[str], unused: set[Path]) -> None:
    def left_out(folder: str, names: list[str]) -> set[str]:
        # A package's folder goes with its __init__.py.
        paths = {name: {Path(folder, name), Path(folder, name, "__init__.py")} for name in names}
        unwanted = {name for name in names if paths[name] & unused or name.endswith(".so")}
        return UNUSED(folder, names) | unwanted

    for package in packages:
        shutil.copytree(ROOT / package, root / package, ignore=left_out)


def _add_config(root: Path, config: Config, think: Think) -> str:
    if config.model:
        copy = Path("model", Path(config.model).name)
        (root / copy.parent).mkdir()
        # In today's format, so that no migration is charged to the tester's clock.
        write_model(root / copy, load_model(config.model))
    make_strategy(config, think, 0)  # refuse now what would not load in the tester
    (replace(config, model=copy.as_posix()) if config.model else config).save(root / "config.json")
    return "config.json"


def _add_sparring(root: Path, name: str) -> str:
    """A file that the submission hosts as it would a user's."""
    source = f"from {SPARRING_MODULE} import sparring_player\n\n"
    (root / PLAYER_FOLDER).mkdir()
    (root / PLAYER_FOLDER / "entrant.py").write_text(
        f"{source}Entrant = sparring_player({name!r})\n"
    )
    return f"{PLAYER_FOLDER}/entrant.py:Entrant"


def _add_player(root: Path, source: PlayerSource, own: set[Path], include: Sequence[Path]) -> str:
    """Copy the user's files, once their class has been seen to load."""
    with BotProcess(Launch.of_class(str(source))) as trial:
        trial.close(SECONDS_TO_LOAD)
    if trial.exit_status == 1:
        raise FeltedError(trial.log.strip().rpartition("felted: ")[2])
    for path in {*own, *(path.absolute() for path in include)}:
        beside = path.is_relative_to(source.path.parent) and ".." not in path.parts
        place = path.relative_to(source.path.parent) if beside else path.resolve().name
        copy = root / PLAYER_FOLDER / place
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            unwanted = shutil.ignore_patterns("__pycache__", ".git", ".venv")
            shutil.copytree(path, copy, ignore=unwanted, dirs_exist_ok=True)
        else:
            shutil.copy(path, copy)
    return f"{PLAYER_FOLDER}/{source.path.name}:{source.class_name}"


def _precompile(root: Path) -> None:
    """Start-up is on the clock. Bytecode is matched by hash, since unzipping changes dates."""
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(root, quiet=2, optimize=0, stripdir=root, invalidation_mode=by_hash)
