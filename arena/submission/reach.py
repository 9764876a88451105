"""Which of felted's own files a submission can come to use."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from arena.submission.imports import imported_by, parsed
from bot.names import ROOT

DATA_SUFFIXES = (".npz", ".json", ".field")


def out_of_reach(names: Iterable[str], packages: Sequence[str]) -> set[Path]:
    """The modules of `packages` to which no chain of imports leads from `names`, and their data.

    A module's data are the files whose names it spells out.
    """
    files = {file for package in packages for file in (ROOT / package).rglob("*")}
    modules = {file: parsed(file) for file in files if file.suffix == ".py"}
    reached, unread = set[Path](), list(names)
    while unread:
        for file in (modules.keys() - reached) & set(_run_by_importing(unread.pop())):
            reached.add(file)
            unread += imported_by(modules[file])
    unreached = modules.keys() - reached
    unwanted = _texts(modules[file] for file in unreached)
    unwanted -= _texts(modules[file] for file in reached)
    data = (file for file in files if file.suffix in DATA_SUFFIXES)
    return unreached | {file for file in data if file.name in unwanted}


def _run_by_importing(name: str) -> Iterator[Path]:
    """The files that might stand for each part of a dotted name."""
    place = ROOT
    for part in name.split("."):
        place /= part
        yield from (place / "__init__.py", place.with_suffix(".py"))


def _texts(modules: Iterable[ast.Module]) -> set[object]:
    nodes = (node for module in modules for node in ast.walk(module))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}
