"""The field file: clones as gzipped MessagePack. Nothing in it is code."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from holdem.errors import FeltedError, UsageError, unknown_version, unreadable
from holdem.hand import Kind
from holdem.system.atomic import write_atomically
from learning.clones.clone import Branch, Clone
from learning.clones.sizes import SizeFormula
from learning.clones.units import Unit
from learning.forest import LEAF, NODE, check_forest
from strategy.features import feature_names

FORMAT: Final = "felted field"
VERSION = 2
RAW_IN_VERSION_1 = ("pot", "price", "bet_to_pot", "depth", "equity_margin")
"""These columns counted the whole pot, as their `raw_` twins do."""
MOST_BYTES = 2**30

_Size = Annotated[float, Meta(ge=0, le=1e9)]


class _Choice(Struct):
    kind: Annotated[int, Meta(ge=Kind.FOLD.value, le=Kind.RAISE.value)]
    unit: Unit
    least: _Size
    most: _Size
    nodes: bytes


class _Clone(Struct):
    name: str
    decisions: int
    trials: Annotated[int, Meta(ge=0, le=100_000)]
    preflop: list[_Choice]
    postflop: list[_Choice]


class _Header(Struct):
    format: Literal["felted field"]
    version: int


class _Field(_Header):
    columns: list[str]
    clones: Annotated[list[_Clone], Meta(min_length=1)]


def write_clones(path: Path, clones: Iterable[Clone]) -> None:
    def store(choices: Iterable[Branch]) -> list[_Choice]:
        return [_Choice(kind.value, *sizing, forest.tobytes()) for kind, forest, sizing in choices]

    stored = [_Clone(*each[:3], store(each.preflop), store(each.postflop)) for each in clones]
    if not stored:
        raise UsageError(f"{path}: a field needs at least one clone")
    field = _Field(FORMAT, VERSION, list(feature_names()), stored)
    write_atomically(path, gzip.compress(msgspec.msgpack.encode(field), mtime=0))


def read_clones(path: Path) -> list[Clone]:
    """The clones of a field file, checked so that none can lead C astray."""
    content = _unzip(path)
    try:
        version = msgspec.msgpack.decode(content, type=_Header).version
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise _not_a_field(path) from error
    if version not in (1, VERSION):
        raise unknown_version(path, version)
    try:
        return _restore(msgspec.msgpack.decode(content, type=_Field))
    except (msgspec.DecodeError, ValueError) as error:
        raise FeltedError(f"{path}: a damaged field file: {error}") from error


def _not_a_field(path: Path) -> FeltedError:
    return FeltedError(f"{path}: not a field file; make one with `felted model clone`")


def _unzip(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if file.peek(2)[:2] != b"\x1f\x8b":
                raise _not_a_field(path)
            content = gzip.GzipFile(fileobj=file).read(MOST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FeltedError(f"{path}: a damaged field file: {error}") from error
    except OSError as error:
        raise unreadable(path, error) from error
    if len(content) > MOST_BYTES:
        raise FeltedError(f"{path}: unpacks to over {MOST_BYTES:,} bytes, too many for a field")
    return content


def _restore(field: _Field) -> list[Clone]:
    if field.version == 1:
        field.columns = [f"raw_{n}" if n in RAW_IN_VERSION_1 else n for n in field.columns]
    if unknown := sorted(set(field.columns) - set(feature_names())):
        raise ValueError(f"it reads columns that this felted lacks: {', '.join(unknown)}")
    if len({clone.name for clone in field.clones}) < len(field.clones):
        raise ValueError("two clones share a name")
    # Columns are matched by name, so that a file outlives additions to features.h.
    # The last entry is where a leaf's -1 points.
    columns = np.array([*map(feature_names().index, field.columns), LEAF])

    def restore(choice: _Choice) -> Branch:
        forest = np.frombuffer(choice.nodes, NODE).copy()
        check_forest(forest, len(field.columns))
        forest["column"] = columns[forest["column"]]
        return Branch(
            Kind(choice.kind), forest, SizeFormula(choice.unit, choice.least, choice.most)
        )

    return [
        Clone(
            *(each.name, each.decisions, each.trials),
            *(tuple(map(restore, each.preflop)), tuple(map(restore, each.postflop))),
        )
        for each in field.clones
    ]
