"""The first line of a room's hand, in all its spellings."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from holdem.errors import FeltedError
from holdem.hand import NO_LIMIT_HOLDEM

_HAND_ID = re.compile(r"#(?:(?<=Hand #)|(?<=Game #))([\w-]+):")
_TOURNAMENT = re.compile(r"Tournament #([\w-]+),? *")
_LAST_TIME = re.compile(r".*[ \[](\d{4})[/-](\d\d?)[/-](\d\d?)[ -]{1,3}(\d\d?):(\d\d)(?::(\d\d))?")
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
    small_blind: int = 0
    cash: bool = False


def parse_header(line: str, *, cash: bool = False) -> Header:
    line = line[-1000:]
    *_, hand = None, *_HAND_ID.finditer(line)
    # PokerStars adds Eastern time in brackets, which stays the same when a player travels.
    dated = _LAST_TIME.match(line, hand.end()) if hand else None
    if hand is None or dated is None:
        raise HandError("a header that is cut off or has no date")
    try:
        year, month, day, hour, minute, second = map(int, dated.groups("0"))
        time = datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise HandError(f"hand {hand[1]} has an impossible date: {error}") from None
    about = _describe(line[hand.end() : line.rfind(" - ", 0, dated.start(1))])
    room = _room(line[: hand.start() - len("Hand ")])
    if about is not None:
        return Header(room, hand[1], *about[:-1], time, about[-1])
    if not (cash and "Hold'em No Limit" in line and "6+" not in line):
        other = ", and not of no-limit hold'em" if cash else ""
        raise HandError(f"hand {hand[1]} is a cash hand{other}")
    return Header(room, hand[1], "", "", NO_LIMIT_HOLDEM, None, 0, time, cash=True)


def parse_chips(text: str) -> int:
    """
    >>> parse_chips("1,250"), parse_chips("300.00")
    (1250, 300)
    """
    if len(text) <= 15 and (digits := text.replace(",", "")).isdecimal():
        return int(digits)
    whole, _, cents = text.replace(",", "").lstrip("$€£").partition(".")
    if not (whole.isdecimal() and len(whole) <= 15 and cents in ("", "0", "00")):
        raise HandError(f"{text[:30]!r} is not a whole number of chips")
    return int(whole)


@lru_cache(maxsize=64)
def _room(prefix: str) -> str:
    if "PokerStars" in prefix:
        return "PokerStars"
    if prefix.endswith("Poker ") and not re.search(r"(?:^|\n)[A-Z][A-Za-z ]+Poker $", prefix):
        return "GGPoker"
    return prefix.strip()[-40:] or "unknown"


@lru_cache(maxsize=4096)
def _describe(text: str) -> tuple[str, str, str, int | None, int, int] | None:
    """The tournament, title, variant, level and big blind, which many hands in a row share."""
    tournament = _TOURNAMENT.search(text)
    if tournament is None:
        return None
    text = text[tournament.end() :]
    stakes = _STAKES.match(text)
    text = stakes["title"] if stakes else text
    level = _LEVEL.search(text)
    text = text[: level.start() if level else None].rstrip()
    game = _GAME.search(text)
    title = (game and text[: game.start()].rstrip(" ,-(")) or text
    variant = _variant(game[0]) if game else "unknown"
    # A limit game's stakes are its two bet sizes, of which the smaller is the big blind.
    blind = parse_chips(stakes["small" if variant.startswith("limit") else "big"]) if stakes else 0
    small = parse_chips(stakes["small"]) if stakes and not variant.startswith("limit") else 0
    return tournament[1], title, variant, _number(level[1]) if level else None, blind, small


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
