"""The errors that are the input's fault. Their messages are written for the user."""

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


def unknown_version(source: Path | str, version: object) -> FeltedError:
    return FeltedError(f"{source}: format version {version!r:.30} needs a newer felted")
