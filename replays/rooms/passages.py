"""Cuts a room's text into hands and tournament summaries."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAX_PASSAGE_CHARACTERS = 1 << 20
"""A hand takes about 1,500. This also bounds the text above the first hand."""

# Starting at the `#` lets the search skip quickly through everything else.
_START = re.compile(
    r"#(?:(?:(?<=Hand #)|(?<=Game #))[\w-]{1,40}:"
    r"|(?<=Tournament #)(?P<summary>\d{1,30}),[^\n]{0,300}\n\s{0,20}Buy-[Ii]n:)"
)
_LONGEST_START = 400


class Passage(NamedTuple):
    line: int
    text: str
    is_summary: bool


class OverlongError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"no hand starts within {MAX_PASSAGE_CHARACTERS >> 20} MB")
        self.line = line


def split_passages(blocks: Iterable[str]) -> Iterator[Passage]:
    """Each header with the text up to the next. What stands above the first is passed over.

    A header may be glued to the last line of a hand that was cut off. That line goes with it.
    """
    text, line, searched = "", 1, 0
    is_summary: bool | None = None
    for block in blocks:
        text += block
        start = 0
        for header in _START.finditer(text, searched):
            end = text.rfind("\n", start, header.start()) + 1
            if not end and is_summary is not None:  # Even the header before this was cut off.
                end = max(start + 1, header.start() - len("PokerStars Hand "))
            searched = header.end()
            if ' said, "' in text[max(end, header.start() - 200) : header.start()]:
                continue
            if is_summary is not None and end > start:
                yield Passage(line, text[start:end], is_summary)
            line += text.count("\n", start, end)
            start, is_summary = end, header["summary"] is not None
        text, searched = text[start:], max(searched, len(text) - _LONGEST_START) - start
        searched = max(searched, 0)
        if len(text) > MAX_PASSAGE_CHARACTERS:
            if is_summary is not None:
                yield Passage(line, text, is_summary)
            raise OverlongError(line)
    if is_summary is not None:
        yield Passage(line, text, is_summary)
