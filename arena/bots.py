"""What a `BOT` on the command line means. A bot is a recipe: each series makes a fresh player."""

import os
import shlex
import zipfile
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

import numpy as np

from arena.fields import load_field
from arena.outside.class_process import ClassProcess
from arena.outside.forking import ForkServer
from arena.outside.player_files import player_in
from arena.outside.process import BotProcess, Clock, Launch
from arena.outside.sandbox import sandboxed
from arena.sparring.bot import SparringBot
from arena.sparring.styles import STYLES, Style
from bot.briefing import NO_BRIEFING, Briefing
from bot.host import PlayerSource
from bot.manifest import THINK_VARIABLE
from holdem.errors import FeltedError, UsageError
from holdem.player import Strategy
from strategy.config import Config, Think
from strategy.factory import make_strategy

DEFAULT_BOT = "felted"
COMMAND_PREFIX = "cmd:"
CONFIGS = {DEFAULT_BOT: Config(), "equity": Config(strategy="equity")}

Entrant = SparringBot | Strategy | BotProcess


@dataclass(frozen=True)
class Terms:
    """What a player is given for one series."""

    seed: int
    think: Think
    clock: Clock
    cleanup: ExitStack
    """Closed when the series ends."""
    fork_server: ForkServer = field(default_factory=ForkServer)
    """Starts the processes of classes. It is quicker for a table's players to share one."""
    briefing: Briefing = NO_BRIEFING


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def enter(self, terms: Terms) -> Entrant:
        """A fresh player for one series."""


@dataclass(frozen=True)
class ConfigBot:
    name: str
    config: Config

    @property
    def files(self) -> list[Path]:
        """Those that it is known to need, its own first."""
        return []

    def enter(self, terms: Terms) -> Entrant:
        return make_strategy(terms.briefing.given_to(self.config), terms.think, terms.seed)


@dataclass(frozen=True)
class ConfigFileBot(ConfigBot):
    path: Path

    @property
    def files(self) -> list[Path]:
        return [Path(each) for each in (self.path, self.config.model) if each]


@dataclass(frozen=True)
class StyleBot:
    name: str
    style: Style

    @property
    def files(self) -> list[Path]:
        return []

    def enter(self, terms: Terms) -> Entrant:
        return self.style(np.random.default_rng(terms.seed))


@dataclass(frozen=True)
class ClassBot:
    name: str
    source: PlayerSource

    @property
    def files(self) -> list[Path]:
        return [self.source.path]

    def enter(self, terms: Terms) -> Entrant:
        server = terms.fork_server
        environment = {THINK_VARIABLE: terms.think, **terms.briefing.as_environment()}
        if not server.is_running:
            terms.cleanup.callback(server.close)
        process = ClassProcess(server, self.source, terms.seed, environment, terms.clock)
        return terms.cleanup.enter_context(process)


@dataclass(frozen=True)
class CommandBot:
    name: str
    command: tuple[str, ...]
    folder: Path

    @property
    def files(self) -> list[Path]:
        return [self.folder / word for word in self.command if os.path.isfile(self.folder / word)]  # noqa: PTH113

    def enter(self, terms: Terms) -> Entrant:
        launch = Launch(self.command, self.folder)
        return terms.cleanup.enter_context(BotProcess(launch, terms.clock))


@dataclass(frozen=True)
class ZipBot:
    name: str
    path: Path

    @property
    def files(self) -> list[Path]:
        return [self.path]

    def enter(self, terms: Terms) -> Entrant:
        sandbox = terms.cleanup.enter_context(sandboxed(self.path, seed=terms.seed))
        return terms.cleanup.enter_context(BotProcess(sandbox.launch, terms.clock))


NamedBot = ConfigBot | StyleBot | ClassBot | CommandBot | ZipBot
"""Those that a command line can name."""


def resolve_bot(text: str) -> NamedBot:
    """A built-in name, a configuration file, `file.py[:Class]`, a zip or `cmd:COMMAND`.

    It is named after its file, unless `NAME=` comes first.

    >>> resolve_bot("cmd:node players/shark.js --depth=3").name, resolve_bot("Ann=fish").name
    ('shark', 'Ann')
    """
    name, described = split_name(text)
    bot = _described_bot(described)
    # A file's name may hold bytes that no replay could.
    return replace(bot, name=(name or bot.name).encode(errors="replace").decode())


def split_name(text: str) -> tuple[str | None, str]:
    """The name that `NAME=BOT` gives, if any, and the bot. A file's own name may hold a `=`."""
    name, sign, described = text.partition("=")
    is_file = any(map(os.path.exists, (text, text.rpartition(":")[0])))
    if not sign or is_file or text.startswith(COMMAND_PREFIX):
        return None, text
    if not name.strip() or not described.strip():
        raise UsageError(f"{text!r} should be a name and a bot, like Ann=bots/ann.py")
    # No shell expands a `~` after the sign.
    return name.strip(), os.path.expanduser(described.strip())  # noqa: PTH111


def is_built_in(text: str) -> bool:
    return text in CONFIGS or text in STYLES


def _described_bot(text: str) -> NamedBot:
    if text in CONFIGS:
        return ConfigBot(text, CONFIGS[text])
    if text in STYLES:
        return StyleBot(text, STYLES[text])
    if text.startswith(COMMAND_PREFIX):
        command = Launch.of_command(text.removeprefix(COMMAND_PREFIX)).command
        return CommandBot(_command_name(command), command, Path.cwd())
    if ".py:" in text or text.endswith(".py"):
        source = player_in(Path(text)) if text.endswith(".py") else PlayerSource.parse(text)
        return ClassBot(Path(text.rpartition(".py")[0] + ".py").stem, source)
    path = Path(text)
    if text and os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise UsageError(f"{text} is a folder, and one bot is wanted here")
    if path.suffix == ".zip" or zipfile.is_zipfile(path):
        if not zipfile.is_zipfile(path):
            raise FeltedError(f"{path}: {'not a zip' if path.exists() else 'no such file'}")
        return ZipBot(path.stem, path.resolve())
    if path.suffix or path.is_file():
        return ConfigFileBot(path.stem, Config.load(path), path.resolve())
    finalists = load_field("final").players
    if text in finalists:
        return StyleBot(text, finalists[text])
    names = ", ".join([*CONFIGS, *STYLES, *finalists])
    raise UsageError(
        f"{shlex.quote(text)} is not a bot. Name a configuration file, a zip, file.py, "
        f"{COMMAND_PREFIX}COMMAND, or one of: {names}"
    )


def _command_name(command: tuple[str, ...]) -> str:
    """The script that a command runs, or else its program."""
    scripts = [word for word in command[1:] if Path(word).suffix[1:].isalpha()]
    return Path(scripts[0] if scripts else command[0]).stem or "command"
