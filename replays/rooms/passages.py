"""Cuts a file's text into hands and tournament summaries, each with the grammar that reads it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from replays.rooms.acr import Acr
from replays.rooms.acr_summary import AcrSummary
from replays.rooms.ggpoker_summary import GGPokerSummary
from replays.rooms.grammar import Grammar
from replays.rooms.ipoker import IPoker
from replays.rooms.poker888 import Poker888, Poker888Summary
from replays.rooms.pokerstars import PokerStars
from replays.rooms.pokerstars_summary import PokerStarsSummary
from replays.rooms.winamax import Winamax, WinamaxSummary

GRAMMARS: Sequence[type[Grammar]] = (
    *(PokerStars, Winamax, Acr, Poker888, IPoker),
    *(GGPokerSummary, PokerStarsSummary, WinamaxSummary, AcrSummary, Poker888Summary),
)
MOST_PASSAGE_CHARACTERS = 8 << 20
"""A hand takes about 1,500, and a summary 35 a player. This also bounds the text above them."""

_LONGEST_START = 400
_ODD_SPACES = "\u00a0\u2007\u2009\u202f"


class Passage(NamedTuple):
    line: int
    text: str
    grammar: type[Grammar]


class OverlongError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"no hand starts within {MOST_PASSAGE_CHARACTERS >> 20} MB")
        self.line = line


def split_passages(blocks: Iterable[str]) -> Iterator[Passage]:
    """Each header with the text up to the next. What stands above the first is passed over.

    A header may be glued to the last line of a hand that was cut off. That line goes with it.
    """
    text, line, searched = "", 1, 0
    grammar: type[Grammar] | None = None
    for block in blocks:
        for space in _ODD_SPACES:
            block = block.replace(space, " ")
        text += block
        start = 0
        for header, following in _headers(text, searched):
            end = text.rfind("\n", start, header.start()) + 1
            if not following.from_line_start:
                end = header.start()
            elif not end and grammar:  # Even the header before this was cut off.
                end = max(start + 1, header.start() - len("PokerStars Hand "))
            searched = header.end()
            if ' said, "' in text[max(end, header.start() - 200) : header.start()]:
                continue
            if grammar and end > start:
                yield Passage(line, text[start:end], grammar)
            line += text.count("\n", start, end)
            start, grammar = end, following
        text, searched = text[start:], max(searched, len(text) - _LONGEST_START) - start
        searched = max(searched, 0)
        if len(text) > MOST_PASSAGE_CHARACTERS:
            if grammar:
                yield Passage(line, text, grammar)
            raise OverlongError(line)
    if grammar:
        yield Passage(line, text, grammar)


def _headers(text: str, start: int) -> list[tuple[re.Match[str], type[Grammar]]]:
    present = (grammar for grammar in GRAMMARS if grammar.sign in text)
    found = [(each, grammar) for grammar in present for each in grammar.start.finditer(text, start)]
    return sorted(found, key=lambda pair: pair[0].start())
