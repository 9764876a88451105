"""What a user's bot file imports, so that its own modules travel with it."""

import ast
import pkgutil
import sys
from pathlib import Path
from typing import NamedTuple

from bot.names import OUR_PACKAGES, ROOT
from bot.sample_players import SUPPLIED
from holdem.errors import FeltedError

_IMPORTERS = {"importlib", "pkgutil", "runpy", "pickle", "joblib", "dill"}


class Imports(NamedTuple):
    own: set[Path]
    """The file itself, and the modules and packages beside it that it reaches."""
    outside: set[str]
    """Top-level names from neither that folder nor the standard library."""
    names: set[str]
    """Everything that is imported, in full: `from a import b` is `a.b`."""

    @property
    def builds_on_felted(self) -> bool:
        return any(
            name.startswith(("bot.player", "bot.examples", "bot.manifest")) for name in self.names
        )

    @property
    def may_be_more(self) -> bool:
        """Whether the code can also import modules that it does not name."""
        return any(name.partition(".")[0] in _IMPORTERS for name in self.names)

    @property
    def fork_only(self) -> list[str]:
        """The parts of PyPokerEngine that neither the installed one nor felted can supply."""
        if "pypokerengine" not in self.outside:
            return []
        supplied = {f"pypokerengine.players.{name}" for name in SUPPLIED}
        wanted = (name for name in self.names - supplied if name.startswith("pypokerengine."))
        return sorted(name for name in wanted if not _exists(name.removesuffix(".*")))


def _exists(name: str) -> bool:
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def follow_imports(file: Path) -> Imports:
    found, unread = Imports({file}, set(), set()), [file]
    while unread:
        found.names.update(names := imported_by(parsed(unread.pop())))
        for name in {each.partition(".")[0] for each in names}:
            module, package = file.parent / f"{name}.py", file.parent / name
            sources = [module] if module.is_file() else []
            if not sources and name not in sys.stdlib_module_names:
                is_ours = file.parent == ROOT and name in OUR_PACKAGES  # they work in a checkout
                sources = [] if is_ours else sorted(package.rglob("*.py"))
                if not sources:
                    found.outside.add(name)
            own = module if module.is_file() else package
            if sources and own not in found.own:
                found.own.add(own)
                unread += sources
    return found


def source_files(file: Path) -> list[Path]:
    """The file, and all of the user's code that it imports, as far as that can be read."""
    try:
        own = follow_imports(file).own
    except (FeltedError, OSError):
        return [file]
    return [each for path in own for each in (path.rglob("*.py") if path.is_dir() else [path])]


def parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes(), file.name)
    except (SyntaxError, ValueError) as error:
        raise FeltedError(f"{file}: not valid Python: {error}") from error


def imported_by(module: ast.Module) -> set[str]:
    """Wherever the statement stands, and whether or not it is ever run."""
    names: list[str] = []
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Name) and node.id in ("__import__", "exec"):
            names.append("importlib")  # which is what these may stand for
    return set(names)
