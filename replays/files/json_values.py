"""Splits JSON text into its games, one at a time, so that a huge export needs little memory."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

MAX_VALUE_CHARACTERS = 64 << 20
"""A game of 50 rounds takes about 300,000."""

_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
_NEXT_VALUE = re.compile(r"\n(?=\[?\{)")


class Value(NamedTuple):
    line: int
    content: object = None
    fault: str | None = None


def _plain_number(fields: dict[str, Any]) -> object:
    """Undo MongoDB's canonical spelling of a number, such as `{"$numberInt": "5"}`."""
    if len(fields) == 1:
        ((key, value),) = fields.items()
        if key.startswith("$number") and isinstance(value, str):
            return json.loads(value)
    return fields


_PLAIN, _MONGO = json.JSONDecoder(), json.JSONDecoder(object_hook=_plain_number)


def split_values(blocks: Iterable[str], shape: object = Any) -> Iterator[Value]:
    """The values of an array, or those that follow one another.

    A value that stands alone on its line and has the expected `shape` is decoded several times
    faster, without the fields that `shape` leaves out. After a damaged value,
    reading goes on at the next line that starts an object.

    >>> [value.content for value in split_values(['[{"a": 1}, {"a"', ': 2}]'])]
    [{'a': 1}, {'a': 2}]
    """
    window = _Window(iter(blocks), msgspec.json.Decoder(shape))
    while window.skip_separators():
        line = window.line
        try:
            yield Value(line, window.take_value())
        except (ValueError, RecursionError) as error:
            window.skip_damage()
            goes_on = window.skip_separators()
            extent = (
                f"; reading goes on at line {window.line}" if goes_on else "; reading ends here"
            )
            yield Value(line, fault=_fault(error) + extent)


def _fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    if isinstance(error, json.JSONDecodeError):
        cut_off = not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated")
        return "the JSON is cut off" if cut_off else f"the JSON is damaged ({error.msg.lower()})"
    return f"the JSON cannot be read: {error}"


class _Window:
    """The part of the text that is in memory, and a place in it."""

    def __init__(self, blocks: Iterator[str], quick: msgspec.json.Decoder[Any]) -> None:
        self._blocks, self._quick = blocks, quick
        self._text, self._place, self._decoder = "", 0, _PLAIN
        self.line = 1

    def _extend(self) -> bool:
        """At least double what is left to read, so that retrying a long value stays linear."""
        pieces = [self._text[self._place :]]
        wanted = len(pieces[0])
        for block in self._blocks:
            pieces.append(block)
            wanted -= len(block)
            if wanted < 0:
                break
        if len(pieces) == 1:
            return False
        self._text, self._place = "".join(pieces), 0
        self._decoder = _MONGO if "$" in self._text and '"$number' in self._text else _PLAIN
        return True

    def _advance(self, place: int) -> None:
        self.line += self._text.count("\n", self._place, place)
        self._place = place

    def skip_separators(self) -> bool:
        """Move to the next value, if there is one."""
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._place)
            self._advance(gap.end() if gap else self._place)
            if self._place < len(self._text):
                return True
            if not self._extend():
                return False

    def take_value(self) -> object:
        while True:
            if self._decoder is _PLAIN:
                end = self._text.find("\n", self._place)
                end = len(self._text) if end < 0 else end
                with suppress(msgspec.DecodeError, UnicodeError):
                    value = self._quick.decode(self._text[self._place : end].rstrip(", "))
                    self._place = end
                    return value
            try:
                value, end = self._decoder.raw_decode(self._text, self._place)
            except json.JSONDecodeError as error:
                if self._text.find("\n", error.pos) >= 0:
                    raise  # No token spans lines, so more text would not help.
                if len(self._text) - self._place > MAX_VALUE_CHARACTERS:
                    limit = MAX_VALUE_CHARACTERS >> 20
                    raise ValueError(f"it is damaged, or a game is over {limit} MB") from None
                if not self._extend():
                    raise
            else:
                self._advance(end)
                return value

    def skip_damage(self) -> None:
        while not (found := _NEXT_VALUE.search(self._text, self._place)):
            self._advance(max(self._place, len(self._text) - 2))
            if not self._extend():
                self._advance(len(self._text))
                return
        self._advance(found.end())
