"""What a room's grammar provides, and the part of it that rooms with lines of text share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import ClassVar

from holdem.errors import FeltedError
from replays.rooms.amounts import PassageError, parse_buy_in, parse_chips, parse_time, sums
from replays.rooms.book import Book, Event, RoomHand, Verb, parse_cards
from replays.summary import Summary
from replays.terms import UNTOLD, EntryTerms

LONGEST_LINE = 400
MOST_REMEMBERED = 50_000
VERBS = {
    "folds": Verb.FOLDS,
    "checks": Verb.CALLS,
    "calls": Verb.CALLS,
    "bets": Verb.RAISES,
    "raises": Verb.RAISES,
    "to": Verb.RAISES_TO,
    "ante": Verb.POSTS_ANTE,
    "small blind": Verb.POSTS_SMALL_BLIND,
    "big blind": Verb.POSTS_BIG_BLIND,
    "Dealt to": Verb.HOLDS,
    "shows": Verb.SHOWS,
    "mucks": Verb.SHOWS,
    "collected": Verb.COLLECTS,
    "Uncalled bet": Verb.TAKES_BACK,
    "**": Verb.DEALS,
}
# Lines that most rooms write alike.
STREET = r"\*(?P<verb>\*\*) (?P<name>(?:[A-Z]+ )?(?:FLOP|TURN|RIVER)) \*\*\*(?P<cards>.*)"
DEALT = r"(?P<verb>Dealt to) (?P<name>.+) \[(?P<cards>[^]]*)\]"
UNCALLED = r"(?P<verb>Uncalled bet) \((?P<chips>\S+)\) returned to (?P<name>.+)"
COLLECTED = r"(?P<name>.+) (?P<verb>collected) (?P<chips>\S+) from (?:main |side )?pot\b[- \d]*"
SHOWS = r"(?P<name>.+?) (?P<verb>shows|mucks) \[(?P<cards>[^]]*)\].*"

_BUTTON = re.compile(r"Seat #?(\d\d?) is the button")
_GAME = re.compile(r"(no|pot|fixed)?[ -]?limit", re.I)


class Grammar(ABC):
    """Reads one room's passages. Each file gets its own, which may remember what came before."""

    room: str
    sign: ClassVar[str]
    """Text that every passage holds. It is quicker to search for than `start`."""
    start: ClassVar[re.Pattern[str]]
    """Matches on the first line of each hand or summary."""
    from_line_start: ClassVar[bool] = True

    def __init__(self, source: str, *, cash: bool = False) -> None:
        self.source = source
        """The file's path."""
        self.cash = cash
        """Whether cash hands are wanted."""
        self.doubts: list[str] = []
        """Money and dates that were not understood. The caller takes these away."""
        self._has_doubted_a_date = False

    @abstractmethod
    def read(self, text: str) -> RoomHand | Summary:
        """Raises FeltedError with the reason why a passage cannot be used."""

    def doubt(self, line: str) -> None:
        self.doubts.append(f"{line.strip()[:120]!r} is not understood, so its money is left out")

    def time(self, text: str, *layouts: str) -> datetime | None:
        """A time that starts with its year, or else is in one of the room's own `layouts`."""
        if time := parse_time(text):
            return time
        for layout in layouts:
            with suppress(ValueError):
                return datetime.strptime(text.strip(), layout)
        if text.strip():
            self.doubt_date(text)
        return None

    def doubt_date(self, text: str) -> None:
        # Every hand of a file has another date, and one warning is enough.
        if not self._has_doubted_a_date:
            self.doubts.append(f"the date {text.strip()[:60]!r} is not understood, and is left out")
        self._has_doubted_a_date = True

    def buy_in(self, text: str, bare: str, groups: str = ",") -> EntryTerms:
        if (terms := parse_buy_in(text, bare=bare, groups=groups)) is None:
            self.doubt(text)
        return terms or UNTOLD


class LineGrammar(Grammar):
    """For a room that writes a line for each seat, and then one for each event."""

    seat: ClassVar[re.Pattern[str]]
    """A line, with its newline before it. The groups are number, name, chips and bounty."""
    lines: ClassVar[Sequence[str]]
    """Patterns for whole lines, with a `verb`, a `name`, and perhaps `chips` or `cards`."""
    verbs: ClassVar[Mapping[str, Verb]] = VERBS

    def __init__(self, source: str, *, cash: bool = False) -> None:
        super().__init__(source, cash=cash)
        patterns = map(re.compile, self.lines)
        self._patterns = [(each.fullmatch, "cards" in each.groupindex) for each in patterns]
        # Most lines of a history, such as `Hero: folds`, have been seen in it before.
        self._events = lru_cache(MOST_REMEMBERED)(self._event)
        self._stack = lru_cache(MOST_REMEMBERED)(parse_chips)

    def read(self, text: str) -> RoomHand | Summary:
        if "\nSeat " not in text:  # Pasted into an email, perhaps, and indented.
            text = "\n".join(line.lstrip() for line in text.split("\n"))
        hand_id = self.hand_id(text[: text.find("\n")][-1000:])
        try:
            return self.read_hand(hand_id, text)
        except FeltedError as error:
            reason = str(error).removeprefix(f"hand {hand_id}: ")
            raise PassageError(f"hand {hand_id}: {reason}") from None

    def hand_id(self, first_line: str) -> str:
        if not (found := self.start.findall(first_line)):
            raise PassageError("a header that is cut off")
        return str(found[-1])

    @abstractmethod
    def read_hand(self, hand_id: str, text: str) -> RoomHand: ...

    def follow(self, play: str) -> tuple[Book, int, list[float]]:
        """The book of a hand's lines, the number of the button's seat, and each seat's bounty."""
        # The pieces are the lines above the seats, then each seat's four groups and what follows.
        pieces = self.seat.split(play)
        if len(pieces) == 1 or not (button := _BUTTON.search(pieces[0])):
            raise PassageError("it is cut off, or lists no button and seats")
        numbers, names = list(map(int, pieces[1::5])), list(map(str.strip, pieces[2::5]))
        book = Book(numbers, names, list(map(self._stack, pieces[3::5])))
        lines = "".join(pieces[5::5]).split("\n")
        book.play(filter(None, map(self._events, lines)))
        heads = list(_bounties(pieces[4::5])) if any(pieces[4::5]) else []
        return book, int(button[1]), heads

    def _event(self, line: str) -> Event | None:
        line = line.rstrip()
        for match, has_cards in self._patterns if len(line) < LONGEST_LINE else ():
            if found := match(line):
                if has_cards:
                    verb, name, cards = found.group("verb", "name", "cards")
                    return self.verbs[verb], name, parse_cards(cards)
                verb, name, chips = found.group("verb", "name", "chips")
                return self.verbs[verb], name, parse_chips(chips) if chips else 0
        return None


def _bounties(texts: Sequence[str | None]) -> Iterator[float]:
    return (next((each.amount for each in sums(text or "")), 0.0) for text in texts)


def variant(game: str) -> str:
    """
    >>> variant("Holdem (No Limit)"), variant("5 Card Omaha Hi/Lo Pot Limit"), variant("Holdem NL")
    ("no-limit hold'em", 'pot-limit 5 card omaha hi/lo', "no-limit hold'em")
    """
    game = re.sub(r"\b(N|P|F)?L$", lambda short: _LIMITS[short[1]], game.strip())
    limits = _GAME.findall(game)
    if len(limits) != 1:
        return game.lower()
    name = _GAME.sub("", game).lower().replace("holdem", "hold'em").strip(" ()")
    name = re.sub(r" ?(?:h/l|hl|hi-?lo|8)$", " hi/lo", name)
    return f"{limits[0].lower()}-limit {name}".removeprefix("fixed").removeprefix("-")


_LIMITS = {"N": "no limit", "P": "pot limit", "F": "limit", None: "limit"}
