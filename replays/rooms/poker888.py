"""888poker's hands. Its numbers follow the player's locale, and it writes no refunds."""

import re
from contextlib import suppress
from datetime import datetime

from replays.rooms import grammar
from replays.rooms.amounts import PLAY_MONEY, PassageError, parse_chips
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import LineGrammar, variant
from replays.terms import Format

_HEADER = re.compile(
    r"\n(?P<small>[^/\n]{1,30})/(?P<big>[^/\n]{1,30}?)(?:/.{1,30})? Blinds (?P<game>.*?) - \*\*\*"
    r"(?P<date>.*)\s+Tournament #(?P<tournament>\d+) (?P<buy_in>.*?)"
    r"(?: - Table #\S+)?(?: \d+ Max)? \("
)


class Poker888(LineGrammar):
    room = "888poker"
    sign = "Hand History for Game"
    start = re.compile(
        r"\*{5} (?:888|Cassava|Pacific|LuckyAce|WSOP)[^*\n]{0,40}Hand History for Game (\d{1,30})"
    )
    seat = re.compile(r"\nSeat (\d\d?): (.{1,100}) \( ([^()\n]{1,30}) \)().*")
    # In `raises [N]`, N is the chips added.
    lines = (
        r"(?P<name>.+?) (?:posts )?"
        r"(?P<verb>folds|checks|calls|bets|raises|ante|small blind|big blind|collected)"
        r"(?: \[(?P<chips>[^]]+)\])?",
        r"(?P<verb>\*\*) Dealing (?P<name>flop|turn|river) \*\*(?P<cards>.*)",
        *(grammar.DEALT, grammar.SHOWS),
    )

    def read_hand(self, hand_id: str, text: str) -> RoomHand:
        if not (header := _HEADER.search(text[:1000])):
            cash = "Tournament #" not in text[:1000] and "\nSeat " in text
            raise PassageError("it is a cash hand" if cash else "its header is cut off")
        terms = self.buy_in(header["buy_in"], bare=PLAY_MONEY, groups=".,")
        if "BLAST" in text.partition("\n")[0]:
            terms = terms._replace(kind=Format.SPIN)
        about = (header["tournament"], header["buy_in"], variant(header["game"]), terms)
        billing, time = Billing(self.room, *about), None
        with suppress(PassageError):  # The last hand of a BLAST has no blinds.
            small, big = parse_chips(header["small"]), parse_chips(header["big"])
            billing = billing._replace(small_blind=small, big_blind=big)
        with suppress(ValueError):  # Some of its clients write no date.
            time = datetime.strptime(header["date"].strip(), "%d %m %Y %H:%M:%S")
        book, button, _ = self.follow(text)
        book.balance()
        return book.close(billing, hand_id, button, time)
