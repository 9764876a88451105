"""Exceptions that must not stop play: counted, and told on stderr within a ration.

Nobody drains a bot's stderr in the contest, so a bot that keeps writing there soon blocks.
"""

import os
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TOLD = 8
LONGEST = 240
SWALLOWED = "felted: swallowed "
DEGRADED = "felted: playing the fallback strategy: "
_TOTAL = "felted: exceptions swallowed in all: "
_FIRST = "felted: the first of them:\n"
LONGEST_TRACEBACK = 4000


def tell(text: str) -> None:
    """Write one short line to the real stderr, if there is one."""
    with suppress(OSError):
        os.write(2, " ".join(text.split()).encode(errors="replace")[:LONGEST] + b"\n")


class Mishaps:
    def __init__(self) -> None:
        self.count = 0
        self.first: list[str] = []
        self.first_traceback = ""

    @contextmanager
    def swallowed(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self.count += 1
            if not self.first_traceback:
                self.first_traceback = _traceback(error)
            if len(self.first) < TOLD and self._is_new(told := f"in {doing}: {describe(error)}"):
                tell(SWALLOWED + told)

    def warn_once(self, text: str) -> None:
        if self._is_new(text):
            tell(f"felted: {text}")

    def _is_new(self, text: str) -> bool:
        if new := text not in self.first:
            self.first.append(text)
        return new

    def tell_total(self) -> None:
        if self.count:
            tell(f"{_TOTAL}{self.count}")

    def tell_first_traceback(self) -> None:
        """As a submission's last words, which `felted check` reads."""
        if self.count:
            with suppress(OSError):
                os.write(2, f"{_FIRST}{self.first_traceback}\n".encode(errors="replace"))


def _traceback(error: BaseException) -> str:
    """From the block that swallowed it."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    return "".join(lines)[-LONGEST_TRACEBACK:].rstrip()


def describe(error: BaseException) -> str:
    """One line: the exception, and where it was raised."""
    text = traceback.format_exception_only(error)[-1].strip()[: LONGEST // 2 + 30]
    if isinstance(error, SyntaxError) and error.filename:
        return f"{text} ({Path(error.filename).name}:{error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    return text + "".join(f" ({Path(frame.filename).name}:{frame.lineno})" for frame in frames)


def count_in(log: str) -> int:
    """How many exceptions a bot process owned up to on its stderr."""
    totals = re.findall(rf"{_TOTAL}(\d{{1,18}})", log)
    return sum(map(int, totals)) if totals else log.count(SWALLOWED)


def traceback_in(log: str) -> str:
    """That of the first of them, or else whatever the process told of it."""
    if _FIRST in log:
        return log.partition(_FIRST)[2].rstrip()
    told = re.search(rf"{SWALLOWED}(.*)", log)
    return told[1] if told else ""


def without_traceback(log: str) -> str:
    """What the process wrote before that traceback."""
    return log.partition(_FIRST)[0]
