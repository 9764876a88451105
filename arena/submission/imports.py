"""What a user's bot file imports, so that its own modules travel with it."""

import ast
import sys
from pathlib import Path
from typing import NamedTuple

from holdem.errors import FeltedError


class Imports(NamedTuple):
    own: set[Path]
    """The file itself, and the modules and packages beside it that it reaches."""
    outside: set[str]
    """Top-level names from neither that folder nor the standard library."""


def follow_imports(file: Path) -> Imports:
    found, unread = Imports({file}, set()), [file]
    while unread:
        for name in _imported(unread.pop()):
            module, package = file.parent / f"{name}.py", file.parent / name
            sources = [module] if module.is_file() else []
            if not sources and name not in sys.stdlib_module_names:
                sources = sorted(package.rglob("*.py"))
                if not sources:
                    found.outside.add(name)
            own = module if module.is_file() else package
            if sources and own not in found.own:
                found.own.add(own)
                unread += sources
    return found


def _imported(file: Path) -> set[str]:
    try:
        tree = ast.parse(file.read_bytes(), file.name)
    except (SyntaxError, ValueError) as error:
        raise FeltedError(f"{file}: not valid Python: {error}") from error
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}
