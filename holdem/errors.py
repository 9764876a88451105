"""The errors that are the input's fault. Their messages are written for the user."""

import re
from pathlib import Path

INTERRUPTED = 130
"""The exit status after Ctrl-C."""


class FeltedError(Exception):
    """A file could not be read or written, or a job could not be done. Exit status 1."""


class UsageError(FeltedError, ValueError):
    """An argument makes no sense, such as a bad range or an unknown bot. Exit status 2."""


def unreadable(path: Path, error: OSError) -> FeltedError:
    return FeltedError(f"{path}: cannot be read: {error.strerror or error}")


def unwritable(path: Path, error: OSError) -> FeltedError:
    return FeltedError(f"{path}: cannot be written: {error.strerror or error}")


def missing_openmp(error: BaseException) -> str | None:
    """What to tell a user whose LightGBM cannot load for want of its OpenMP runtime.

    >>> print(missing_openmp(OSError("dlopen: Library not loaded: @rpath/libomp.dylib")))
    the system library libomp is missing; install it with `brew install libomp`
    """
    if re.search(r"libomp\.dylib", str(error)):
        return "the system library libomp is missing; install it with `brew install libomp`"
    if re.search(r"libgomp\.so[.\d]*: ", str(error)):
        return (
            "the system library libgomp is missing; install it with `apt install libgomp1`, "
            "`dnf install libgomp` or `apk add libgomp`"
        )
    return None


def unknown_version(source: Path | str, version: object) -> FeltedError:
    return FeltedError(f"{source}: format version {version!r:.30} needs a newer felted")
