"""The first line of a room's hand, in all its spellings."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from holdem.errors import FeltedError

_HAND_ID = re.compile(r"(?:Hand|Game) #([\w-]+):")
_TOURNAMENT = re.compile(r"Tournament #([\w-]+),? *")
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]{1,3}(\d\d?):(\d\d)(?::(\d\d))?")
# A tournament's name may hold anything, so the stakes are the last thing that looks like them.
_STAKES = re.compile(
    r"(?P<title>.*)\((?P<small>\d[\d,.]*)/(?P<big>\d[\d,.]*)(?:[(/][\d,.]*\)?| [^()]*)?\)"
)
_LEVEL = re.compile(r"- (?:Match Round \w+, )?Level ?(\d+|[IVXLC]+) *$")
_GAME = re.compile(
    r"(?:AoF |6\+ |Short ?Deck |[56] Card )?(?:Hold'em|Omaha|Courchevel|Fusion|PLO\b)"
    r"(?!.*(?:Hold'em|Omaha|Courchevel)).*"
)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class HandError(FeltedError):
    """Why one hand is skipped."""


class Header(NamedTuple):
    room: str
    hand: str
    tournament: str
    title: str
    """The tournament's name, or its buy-in where it has none."""
    variant: str
    level: int | None
    big_blind: int
    """0 if the header does not say."""
    time: datetime
    """On the room's own clock."""


def parse_header(line: str) -> Header:
    line = line[-1000:]
    *_, hand = None, *_HAND_ID.finditer(line)
    times = _TIME.findall(line, hand.end()) if hand else []
    if hand is None or not times:
        raise HandError("a header that is cut off or has no date")
    tournament = _TOURNAMENT.search(line, hand.end())
    if tournament is None:
        raise HandError(f"hand {hand[1]} is a cash hand")
    stakes = _STAKES.match(line, tournament.end())
    about = stakes["title"] if stakes else line[tournament.end() :].rpartition(" - ")[0]
    title, variant, level = _describe(about)
    try:
        # PokerStars adds Eastern time in brackets, which stays the same when a player travels.
        year, month, day, hour, minute, second = (int(part or 0) for part in times[-1])
        time = datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise HandError(f"hand {hand[1]} has an impossible date: {error}") from None
    # A limit game's stakes are its two bet sizes, of which the smaller is the big blind.
    big_blind = (
        parse_chips(stakes["small" if variant.startswith("limit") else "big"]) if stakes else 0
    )
    room = _room(line[: hand.start()])
    return Header(room, hand[1], tournament[1], title, variant, level, big_blind, time)


def parse_chips(text: str) -> int:
    """
    >>> parse_chips("1,250"), parse_chips("300.00")
    (1250, 300)
    """
    whole, _, cents = text.replace(",", "").lstrip("$€£").partition(".")
    if not (whole.isdecimal() and len(whole) <= 15 and cents in ("", "0", "00")):
        raise HandError(f"{text[:30]!r} is not a whole number of chips")
    return int(whole)


def _room(prefix: str) -> str:
    if "PokerStars" in prefix:
        return "PokerStars"
    if prefix.endswith("Poker ") and not re.search(r"(?:^|\n)[A-Z][A-Za-z ]+Poker $", prefix):
        return "GGPoker"
    return prefix.strip()[-40:] or "unknown"


@lru_cache(maxsize=4096)
def _describe(text: str) -> tuple[str, str, int | None]:
    """The tournament's title, the variant and the level, from what precedes the blinds."""
    level = _LEVEL.search(text)
    text = text[: level.start() if level else None].rstrip()
    game = _GAME.search(text)
    if game is None:
        return text, "unknown", _number(level[1]) if level else None
    title = text[: game.start()].rstrip(" ,-(")
    return title or game[0], _variant(game[0]), _number(level[1]) if level else None


def _variant(game: str) -> str:
    """
    >>> _variant("Hold'em No Limit)"), _variant("5 Card Omaha Hi/Lo Pot Limit")
    ("no-limit hold'em", 'pot-limit 5 card omaha hi/lo')
    """
    game = game.lower().removesuffix(")" if "(" not in game else "")
    for limit in ("no limit", "pot limit", "limit"):
        if game.endswith(f" {limit}"):
            return f"{limit.replace(' ', '-')} {game.removesuffix(limit).strip()}"
    return game


def _number(level: str) -> int:
    if level.isdecimal():
        return int(level[:6])
    values = [_ROMAN[letter] for letter in level]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)
