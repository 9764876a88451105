"""What outside bots print during a run, in one file that grows series by series."""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self, TextIO

from holdem.errors import unwritable


class Transcript:
    """Without a `path`, a temporary file is made when a bot first prints, and is left there."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.names: list[str] = []
        """The bots that have printed."""
        self._file: TextIO | None = None

    def __enter__(self) -> Self:
        if self.path:
            self._write("")  # an earlier run's prints must not pass for this one's
        return self

    def __exit__(self, *raised: object) -> None:
        if self._file:
            with suppress(OSError):  # each write was flushed, or has raised
                self._file.close()

    def add(self, series: int, prints: Mapping[str, str]) -> None:
        for name, text in prints.items():
            if name not in self.names:
                self.names.append(name)
            self._write(f"==== {name}, series {series + 1} ====\n{text.rstrip()}\n")

    def _write(self, text: str) -> None:
        try:
            if self.path is None:
                descriptor, name = tempfile.mkstemp(prefix="felted-prints-", suffix=".txt")
                os.close(descriptor)
                self.path = Path(name)
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self.path.open("w", encoding="utf-8", errors="backslashreplace")
            self._file.write(text)
            self._file.flush()
        except OSError as error:
            raise unwritable(self.path or Path(tempfile.gettempdir()), error) from error
