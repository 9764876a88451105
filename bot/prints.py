"""Where a bot's prints go. Its stdout is for answers, and nobody drains its stderr."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

PRINT_RATION = 1500

_kept: list[object] = []
"""A bot may wrap `sys.stdout.buffer` anew, and the old wrapper would close it if collected."""


class _Rationed(io.RawIOBase):
    """The first `PRINT_RATION` bytes go to the real stderr, and the rest nowhere."""

    name = "<stdout>"

    def __init__(self) -> None:
        self._left = PRINT_RATION

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if shown := bytes(data[: self._left]):
            self._left -= len(shown)
            with suppress(OSError):
                os.write(2, shown if self._left else shown + b"\n")
        return len(data)


def reserve_stdout(prints: int | None = None) -> int:
    """Take stdout for answers alone, and return its new descriptor. Call before loading a bot.

    Everything printed goes to the descriptor `prints`. Without one, it is rationed.
    """
    answers = os.dup(1)
    sink = os.open(os.devnull, os.O_WRONLY) if prints is None else prints
    os.dup2(sink, 1)
    os.close(sink)
    raw = _Rationed() if prints is None else io.FileIO(1, "w", closefd=False)
    text = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
    sys.stdout = sys.stderr = text
    _kept.append(text)
    return answers
