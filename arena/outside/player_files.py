"""Which players a Python file holds. The file is only read, since it may be any script."""

import ast
import warnings
from contextlib import suppress
from pathlib import Path

from bot.host import GUI_FACTORY, PlayerSource
from holdem.errors import FeltedError, UsageError, unreadable

WHOLE_PLAYERS = {"FeltedPlayer", "NoBluffs", "FishPlayer", "RandomPlayer"}
"""Classes of felted's and of the contest's engine that play as they are."""
DEEPEST_IMPORT = 8


def player_in(path: Path) -> PlayerSource:
    """The file's one player."""
    found = players_in(path)
    if not found:
        raise UsageError(
            f"{path} has no {GUI_FACTORY}() and no class with a declare_action; "
            f"name its class, like {path}:MyPlayer"
        )
    if len(found) > 1:
        choices = " or ".join(f"{path}:{each.class_name}" for each in found)
        raise UsageError(f"{path} has {len(found)} players; name one, as {choices}")
    return found[0]


def players_in(path: Path) -> list[PlayerSource]:
    """Its `setup_ai`, or else each class that can act and that no other there is built on."""
    if not path.is_file():
        raise FeltedError(f"{path}: no such file")
    try:
        text = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
    if (module := _parsed(text)) is None:
        # A bot that will not compile is entered all the same, and is failed with the cause.
        names = [GUI_FACTORY] if b"declare_action" in text or b"Player" in text else []
    elif _binds(module, GUI_FACTORY):
        names = [GUI_FACTORY]
    else:
        classes = _classes(module)
        bases = {_last_name(base) for each in classes.values() for base in each.bases}
        names = [
            name
            for name in classes
            if name not in bases and name[0] != "_" and _can_act(name, module, path.parent)
        ]
    return [PlayerSource(path.resolve(), name) for name in names]


def _parsed(text: bytes) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(text)
    return None


def _classes(module: ast.Module) -> dict[str, ast.ClassDef]:
    return {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}


def _binds(scope: ast.Module | ast.ClassDef, name: str) -> bool:
    """Whether a statement of that scope itself defines, assigns or imports the name."""
    for node in scope.body:
        match node:
            case ast.FunctionDef(name=defined) if defined == name:
                return True
            case ast.Assign(targets=targets) if name in map(_last_name, targets):
                return True
            case ast.ImportFrom(names=aliases) if name in (a.asname or a.name for a in aliases):
                return True
    return False


def _last_name(node: ast.expr) -> str:
    """`Base` for both `Base` and `common.Base`."""
    return ast.unparse(node).rpartition(".")[2]


def _can_act(name: str, module: ast.Module, folder: Path, depth: int = 0) -> bool:
    """Whether a class has a `declare_action`, of its own or from a base in a file nearby."""
    if depth > DEEPEST_IMPORT:
        return False
    if defined := _classes(module).get(name):
        bases = map(_last_name, defined.bases)
        return _binds(defined, "declare_action") or any(
            _can_act(base, module, folder, depth + 1) for base in bases
        )
    for node in ast.walk(module):
        for imported, original in _origins(node, name):
            if original in WHOLE_PLAYERS:
                return True
            file = folder.joinpath(*imported.split("."))
            for source in (file.with_name(f"{file.name}.py"), file / "__init__.py"):
                with suppress(OSError):
                    other = _parsed(source.read_bytes())
                    if other and _can_act(original, other, folder, depth + 1):
                        return True
    return False


def _origins(node: ast.AST, name: str) -> list[tuple[str, str]]:
    """The modules from which an import statement may bring a name, each with its name there."""
    match node:
        case ast.Import(names=aliases):
            return [(alias.name, name) for alias in aliases]
        case ast.ImportFrom(module=str(module), names=aliases):
            named = [(module, a.name) for a in aliases if (a.asname or a.name) == name]
            return named + [(module, name) for a in aliases if a.name == "*"]
    return []
