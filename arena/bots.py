"""What a `BOT` on the command line means. A bot is a recipe: each series makes a fresh player."""

import shlex
import zipfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np

from arena.fields import load_field
from arena.outside.class_process import ClassProcess
from arena.outside.forking import ForkServer
from arena.outside.process import BotProcess, Clock, Launch
from arena.outside.sandbox import sandboxed
from arena.sparring.bot import SparringBot
from arena.sparring.styles import STYLES, Style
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


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def enter(self, terms: Terms) -> Entrant:
        """A fresh player for one series."""


@dataclass(frozen=True)
class ConfigBot:
    name: str
    config: Config

    def enter(self, terms: Terms) -> Entrant:
        return make_strategy(self.config, terms.think, terms.seed)


@dataclass(frozen=True)
class StyleBot:
    name: str
    style: Style

    def enter(self, terms: Terms) -> Entrant:
        return self.style(np.random.default_rng(terms.seed))


@dataclass(frozen=True)
class ClassBot:
    name: str
    source: PlayerSource

    def enter(self, terms: Terms) -> Entrant:
        server, environment = terms.fork_server, {THINK_VARIABLE: terms.think}
        if not server.is_running:
            terms.cleanup.callback(server.close)
        process = ClassProcess(server, self.source, terms.seed, environment, terms.clock)
        return terms.cleanup.enter_context(process)


@dataclass(frozen=True)
class CommandBot:
    name: str
    command: tuple[str, ...]
    folder: Path

    def enter(self, terms: Terms) -> Entrant:
        launch = Launch(self.command, self.folder)
        return terms.cleanup.enter_context(BotProcess(launch, terms.clock))


@dataclass(frozen=True)
class ZipBot:
    name: str
    path: Path

    def enter(self, terms: Terms) -> Entrant:
        sandbox = terms.cleanup.enter_context(sandboxed(self.path, seed=terms.seed))
        return terms.cleanup.enter_context(BotProcess(sandbox.launch, terms.clock))


def resolve_bot(text: str) -> Bot:
    """A built-in name, a configuration file, `file.py[:Class]`, a zip or `cmd:COMMAND`.

    >>> resolve_bot("cmd:node players/shark.js --fast").name
    'shark'
    """
    if text in CONFIGS:
        return ConfigBot(text, CONFIGS[text])
    if text in STYLES:
        return StyleBot(text, STYLES[text])
    if text.startswith(COMMAND_PREFIX):
        command = Launch.of_command(text.removeprefix(COMMAND_PREFIX)).command
        return CommandBot(_command_name(command), command, Path.cwd())
    if ".py:" in text or text.endswith(".py"):
        source = PlayerSource.parse(text)
        return ClassBot(source.name, source)
    path = Path(text)
    if path.suffix == ".zip" or zipfile.is_zipfile(path):
        if not zipfile.is_zipfile(path):
            raise FeltedError(f"{path}: {'not a zip' if path.exists() else 'no such file'}")
        return ZipBot(path.stem, path.resolve())
    if path.suffix or path.is_file():
        return ConfigBot(path.stem, Config.load(path))
    finalists = load_field("final").players
    if text in finalists:
        return StyleBot(text, finalists[text])
    names = ", ".join([*CONFIGS, *STYLES, *finalists])
    raise UsageError(
        f"{shlex.quote(text)} is not a bot. Name a configuration file, a zip, file.py:Class, "
        f"{COMMAND_PREFIX}COMMAND, or one of: {names}"
    )


def _command_name(command: tuple[str, ...]) -> str:
    """The script that a command runs, or else its program."""
    scripts = [word for word in command[1:] if Path(word).suffix[1:].isalpha()]
    return Path(scripts[0] if scripts else command[0]).stem or "command"
