"""888poker's hands and summaries. Numbers follow the player's locale; no refund is written."""

import re
from contextlib import suppress

from replays.amount import NOTHING, UNSAID, Amount
from replays.rooms import grammar
from replays.rooms.amounts import PLAY_MONEY, PassageError, parse_blind, parse_winnings, sums
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import Grammar, LineGrammar, variant
from replays.summary import NO_PRIZE, Authority, Summary
from replays.terms import Format

_HEADER = re.compile(
    r"\n(?P<small>[^/\n]{1,30})/(?P<big>[^/\n]{1,30}?)(?:/.{1,30})? Blinds (?P<game>.*?) - \*\*\*"
    r"(?P<date>.*)\s+Tournament #(?P<tournament>\d+) (?P<buy_in>.*?)"
    r"(?: - Table #\S+)?(?: \d+ Max)? \("
)
_FIELD = re.compile(r"^ *(Tournament ID|Buy-In|Rebuy|Add-On):(.*)", re.M)
_EXTRAS = re.compile(r" performed (\d{1,4}) (rebuy|add-on)")
_FINISH = re.compile(
    r"^ *(?P<player>.{1,100}) finished (?P<place>\d{1,7})/(?P<entrants>\d{1,7})(?P<rest>.*)", re.M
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
        billing = Billing(self.room, *about)
        with suppress(PassageError):  # The last hand of a BLAST has no blinds.
            small, big = parse_blind(header["small"]), parse_blind(header["big"])
            billing = billing._replace(small_blind=small, big_blind=big)
        time = self.time(header["date"], "%d %m %Y %H:%M:%S")  # Some of its clients write none.
        book, button, _ = self.follow(text)
        book.balance()
        return book.close(billing, hand_id, button, time)


class Poker888Summary(Grammar):
    """It has no date, and one sum for all that was won. Each entry has a place of its own."""

    room = "888poker"
    sign = "Tournament Summary *"
    start = re.compile(r"\*{5} [^*\n]{0,40}Tournament Summary \*{5}(?=\s{1,20}Tournament ID)")

    def read(self, text: str) -> Summary:
        fields = {name: value.strip() for name, value in _FIELD.findall(text[:2000])}
        finish = _FINISH.search(text[:2000])
        if not (finish and fields.keys() >= {"Tournament ID", "Buy-In"}):
            raise PassageError("a summary that is cut off: it has no finishing place")
        terms = self.buy_in(fields["Buy-In"], bare=PLAY_MONEY, groups=".,")
        rest, won = finish["rest"].strip(), None
        if not rest:
            won = NO_PRIZE
        elif rest.startswith("and won "):
            won = parse_winnings(rest.removeprefix("and won "), groups=".,")
        if won is None:
            self.doubt(finish[0])
        for line in text[:2000].split("\n"):
            is_read = _FIELD.match(line) or _FINISH.match(line) or _EXTRAS.search(line)
            if not is_read and any(money.currency for money in sums(line)):
                self.doubt(line)
                won = won and won._replace(prize=won.prize.as_estimate())
        return Summary(
            fields["Tournament ID"],
            Authority.SUMMARY,
            terms=terms._replace(entrants=int(finish["entrants"])),
            player=finish["player"],
            place=int(finish["place"]),
            winnings=won and won._replace(lumped=not won.bounties.is_known),
            rebuys=self._rebuys(text, fields),
            entry=finish["place"],
        )

    def _rebuys(self, text: str, fields: dict[str, str]) -> Amount:
        spent = NOTHING
        for count, what in _EXTRAS.findall(text[:2000]):
            if int(count) and what.title() in fields:
                spent += self.buy_in(fields[what.title()], PLAY_MONEY, ".,").price * int(count)
            elif int(count):
                self.doubt(f"performed {count} {what}s")
                spent = UNSAID
        return spent
