"""Winamax's hands and summaries. It writes a refund as the top side pot."""

import re
from datetime import datetime

from replays.amount import NOTHING, UNSAID, Amount
from replays.rooms import grammar
from replays.rooms.amounts import PassageError, parse_blind, parse_count, parse_winnings
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import Grammar, LineGrammar, variant
from replays.summary import Authority, Summary, Winnings
from replays.terms import EntryTerms, Format

SHORT_BUY_INS_UNTIL = 2017
"""Until this year, a knockout tournament's summary left the bounty out of the buy-in."""
USUAL_FEE = 0.1

_KINDS = {"knockout": Format.KNOCKOUT, "qualifier": Format.SATELLITE}
_HEADER = re.compile(
    r'Tournament "(?P<title>.*)" buyIn: (?P<buy_in>.*) level: (?P<level>-?\d{1,4}) - HandId: \S+ - '
    r"(?P<game>.*) \((?:[\d.]+/)?(?P<small>[\d.]+)/(?P<big>[\d.]+)\) - (?P<date>.*)\s+"
    r"Table: '.*\((?P<tournament>\d+)\)#"
)
_FIELD = re.compile(r"^ *([A-Z][A-Za-z -]{1,20}) : (.*?) *$", re.M)
_TITLE = re.compile(r"summary : (.*)\((\d+)\)")
_PLAYED = re.compile(r"You played (.*)")
_PLACE = re.compile(r"You finished in (?:(\d[\d,]{0,8})\w\w|\.\.\.) place")
_STARTED = re.compile(r"Tournament started (.*)")
_NAME = re.compile(r"(?!Bounty\b)[^\W\d_].*")
_WHOLE_SUM = re.compile(r"\d ?[^\w\s.,+]$|[\u02c6\u0402]$|\bTicket\b")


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
        blinds = parse_blind(header["small"]), parse_blind(header["big"])
        billing = Billing(self.room, *about, int(header["level"]), *blinds)
        book, button, heads = self.follow(text.partition("\n*** SUMMARY ***")[0])
        book.balance()
        return book.close(billing, hand_id, button, self.time(header["date"]), heads)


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
        terms = self.buy_in(fields["Buy-In"], bare="€")
        terms = terms._replace(currency=terms.currency or "€")
        if (entrants := fields.get("Registered players", "")).isdecimal():
            terms = terms._replace(entrants=int(entrants[:9]))
        if fields.get("Mode") == "sng":
            terms = terms._replace(kind=Format.SIT_AND_GO)
        terms = terms._replace(kind=_KINDS.get(fields.get("Type", ""), terms.kind))
        if fields.get("Type") == "normal":
            terms = terms._replace(bounty=terms.bounty or 0.0)
        started, played = _STARTED.search(text), _PLAYED.search(text)
        return Summary(
            *(title[2], Authority.SUMMARY, title[1], terms),
            started=self.time(started[1]) if started else None,
            player=fields.get("Player", ""),
            place=parse_count(place[1]) if place[1] else None,
            winnings=self._winnings(text[place.end() :], terms) if place[1] else None,
            entries=1,
            rebuys=self._extras(fields, "rebuy") + self._extras(fields, "addon"),
            entry=played[1].strip() if played else "first",
        )

    def _extras(self, fields: dict[str, str], what: str) -> Amount:
        count = fields.get(f"Your {what}s", "0")
        if count == "0":
            return NOTHING
        if not count.isdecimal() or (cost := fields.get(f"{what.title()} cost")) is None:
            self.doubt(f"Your {what}s : {count}")
            return UNSAID
        return self.buy_in(cost, bare="€").price * int(count[:6])

    def _winnings(self, ending: str, terms: EntryTerms) -> Winnings | None:
        if _is_cut_off(ending.rpartition("\n")[2].strip()):
            raise PassageError("a summary that is cut off in its winnings")
        parts = []
        for line in ending.split("\n"):
            _, said, told = line.partition("You won ")
            if not said and "€" not in line:
                continue
            # A ticket may go by its tournament's name alone, and a sum in that is not its value.
            listed = (part.strip() for part in told.split("+"))
            parts += ["Ticket" if _is_named_ticket(part) else part for part in listed]
            if not told or parse_winnings("+".join(parts)) is None:
                self.doubt(line)
                return None
        won = parse_winnings("+".join(parts))
        if won and not won.bounties.is_known and tells_bounties(terms):
            return won._replace(bounties=NOTHING)
        return won


def _is_named_ticket(part: str) -> bool:
    return bool(_NAME.fullmatch(part)) and parse_winnings(part) is None


def _is_cut_off(last_line: str) -> bool:
    """Of a last line that has no line end."""
    if not last_line or _WHOLE_SUM.search(last_line):
        return False
    last_part = last_line.partition("You won ")[2].rpartition("+")[2].strip()
    return "Bounty".startswith(last_part) or not _is_named_ticket(last_part)


def tells_bounties(terms: EntryTerms) -> bool:
    """Whether a summary's silence means none. Those that name no such part may not tell them."""
    return terms.kind is not Format.KNOCKOUT or bool(terms.bounty)


def with_bounty_part(terms: EntryTerms, started: datetime | None) -> EntryTerms:
    """For an old summary without its hands: the whole price, as its fee suggests."""
    is_old = started is not None and started.year <= SHORT_BUY_INS_UNTIL
    if not (is_old and terms.buy_in and terms.fee) or tells_bounties(terms):
        return terms
    price = max(round(terms.fee / USUAL_FEE, 2), terms.buy_in)
    bounty = round(price - terms.buy_in, 2) or None
    return terms._replace(buy_in=price, bounty=bounty, is_price_estimated=True)
