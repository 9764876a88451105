"""Winamax's hands and summaries. It writes a refund as the top side pot."""

import re

from replays.rooms import grammar
from replays.rooms.amounts import (
    PassageError,
    last_time,
    parse_chips,
    parse_count,
    parse_winnings,
)
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import Grammar, LineGrammar, variant
from replays.summary import Authority, Summary, Winnings
from replays.terms import Format

_HEADER = re.compile(
    r'Tournament "(?P<title>.*)" buyIn: (?P<buy_in>.*) level: (?P<level>\d{1,4}) - HandId: \S+ - '
    r"(?P<game>.*) \((?:[\d.]+/)?(?P<small>[\d.]+)/(?P<big>[\d.]+)\) - (?P<date>.*)\s+"
    r"Table: '.*\((?P<tournament>\d+)\)#"
)
_FIELD = re.compile(r"^ *([A-Z][A-Za-z -]{1,20}) : (.*?) *$", re.M)
_TITLE = re.compile(r"summary : (.*)\((\d+)\)")
_PLAYED = re.compile(r"You played (.*)")
_PLACE = re.compile(r"You finished in (?:(\d[\d,]{0,8})\w\w|\.\.\.) place")
_STARTED = re.compile(r"Tournament started (.*)")


class Winamax(LineGrammar):
    room = "Winamax"
    sign = "HandId: #"
    start = re.compile(r"HandId: #([\d-]{1,60}) ")
    seat = re.compile(r"\nSeat (\d\d?): (.{1,100}) \(([\d.]{1,20})(?:, (.{1,20}) bounty)?\).*")
    lines = (
        r"(?P<name>.+?) (?:posts |raises \S+ )?"
        r"(?P<verb>folds|checks|calls|bets|to|ante|small blind|big blind)"
        r"(?: (?P<chips>[\d.]+))?(?: out of position)?(?: and is all-in)?",
        *(grammar.STREET, grammar.DEALT, grammar.COLLECTED, grammar.SHOWS),
    )

    def read_hand(self, hand_id: str, text: str) -> RoomHand:
        if not (header := _HEADER.search(text[:1000])):
            cash = 'Tournament "' not in text[:1000]
            raise PassageError("it is a cash hand" if cash else "its header is cut off")
        terms = self.buy_in(header["buy_in"], bare="€")
        about = (header["tournament"], header["title"], variant(header["game"]), terms)
        blinds = parse_chips(header["small"]), parse_chips(header["big"])
        billing = Billing(self.room, *about, int(header["level"]), *blinds)
        book, button, heads = self.follow(text.partition("\n*** SUMMARY ***")[0])
        book.balance()
        return book.close(billing, hand_id, button, last_time(header["date"]), heads)


class WinamaxSummary(Grammar):
    """Each entry has a summary of its own."""

    room = "Winamax"
    sign = "Tournament summary :"
    start = re.compile(r"Tournament summary :")

    def read(self, text: str) -> Summary:
        title, place = _TITLE.search(text[:1000]), _PLACE.search(text)
        fields = dict(_FIELD.findall(text.replace("Type : ", "\nType : ")))
        if not (title and place and "Buy-In" in fields):
            raise PassageError("a summary that is cut off: it has no finishing place")
        terms = self.buy_in(fields["Buy-In"], bare="€")._replace(currency="€")
        if (entrants := fields.get("Registered players", "")).isdecimal():
            terms = terms._replace(entrants=int(entrants[:9]))
        if fields.get("Mode") == "sng":
            terms = terms._replace(kind=Format.SIT_AND_GO)
        if fields.get("Type") == "knockout":
            terms = terms._replace(kind=Format.KNOCKOUT)
        started, played = _STARTED.search(text), _PLAYED.search(text)
        return Summary(
            *(title[2], Authority.SUMMARY, title[1], terms),
            started=last_time(started[1]) if started else None,
            player=fields.get("Player", ""),
            place=parse_count(place[1]) if place[1] else None,
            winnings=self._winnings(text[place.end() :]) if place[1] else None,
            entries=1,
            rebuys=sum(self._extras(fields, what) for what in ("rebuy", "addon")),
            entry=played[1].strip() if played else "first",
        )

    def _extras(self, fields: dict[str, str], what: str) -> float:
        count = fields.get(f"Your {what}s", "0")
        if count == "0":
            return 0.0
        if not count.isdecimal() or (cost := fields.get(f"{what.title()} cost")) is None:
            self.doubt(f"Your {what}s : {count}")
            return 0.0
        return int(count[:6]) * (self.buy_in(cost, bare="€").buy_in or 0.0)

    def _winnings(self, ending: str) -> Winnings | None:
        won = Winnings(bounties=0.0)
        last_line = ending.rpartition("\n")[2].strip()
        if last_line and not (
            last_line.endswith(("€", "\u02c6", "\u0402")) or "Ticket" in last_line
        ):
            raise PassageError("a summary that is cut off in its winnings")
        for line in ending.split("\n"):
            _, said, told = line.partition("You won ")
            if said and (more := parse_winnings(told)):
                won = won.plus(more)
            elif said or "€" in line:
                self.doubt(line)
                return None
        return won
