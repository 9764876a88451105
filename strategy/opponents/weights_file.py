"""The file that holds a network: plain arrays in a `.npz`, with a format name and version."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from holdem.errors import FeltedError, unknown_version, unreadable
from holdem.system.atomic import replacing

VERSION = 2
LARGEST_BYTES = 128 * 2**20
_HEADER_BYTES = 2**16


def write_arrays(path: Path, kind: str, arrays: Mapping[str, Any]) -> None:
    if sum(np.asarray(each).nbytes for each in arrays.values()) > LARGEST_BYTES - _HEADER_BYTES:
        raise FeltedError(f"{path}: a {kind} file may hold at most {LARGEST_BYTES >> 20} MB")
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=f"felted-{kind}", version=VERSION, **arrays)


@contextmanager
def reading_arrays(path: Path, kind: str) -> Iterator[Mapping[str, Any]]:
    """Yield the arrays. A missing or misshapen one, met in the block, is blamed on the file."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_BYTES:
                raise ValueError("it is far too large")
        with np.load(path, allow_pickle=False) as stored:
            if stored["format"] != f"felted-{kind}":
                raise ValueError(f"it holds a {stored['format']}")
            if (version := int(stored["version"])) not in (1, VERSION):
                raise unknown_version(path, version)
            yield stored
    except OSError as error:
        raise unreadable(path, error) from error
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, MemoryError, RuntimeError),
        *(KeyError, TypeError, ValueError),
    ) as error:
        raise FeltedError(f"{path}: not a felted {kind} file: {error}") from error
