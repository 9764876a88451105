"""Hands of ACR Poker and the rest of the Winning network, as written since 2019."""

import re

from replays.rooms import grammar
from replays.rooms.amounts import PassageError, parse_blind, parse_chips
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import LineGrammar, variant

_HEADER = re.compile(
    r" - (?P<title>.*?) ?Tournament #(?P<tournament>\d+) - (?P<game>.*) - "
    r"Level (?P<level>\d{1,4}) \((?P<small>[\d.,]+)/(?P<big>[\d.,]+)\) ?- (?P<date>.*)"
)
_WON = re.compile(r"\nSeat (\d\d?): .* and won ([\d.,]+)(?= |\n)")


class Acr(LineGrammar):
    room = "ACR"
    sign = "Hand #"
    start = re.compile(r"Hand #(\d{1,30}) - ")
    seat = re.compile(r"\nSeat (\d\d?): (.{1,100}) \(([\d.,]{0,24}\d)(?:, (\S+) bounty)?\).*")
    # In `raises X to Y`, X is the chips added.
    lines = (
        r"(?P<name>.+?) (?:posts (?:the )?)?"
        r"(?P<verb>folds|checks|calls|bets|raises|ante|small blind|big blind)"
        r"(?: (?P<chips>[\d.,]+))?(?: to [\d.,]+)?(?: and is all-in)?",
        *(grammar.STREET, grammar.DEALT, grammar.UNCALLED, grammar.COLLECTED, grammar.SHOWS),
    )

    def read_hand(self, hand_id: str, text: str) -> RoomHand:
        first_line = text.partition("\n")[0][-1000:].rpartition(f"#{hand_id}")[2]
        if not (header := _HEADER.match(first_line)):
            cash = "Tournament #" not in first_line
            raise PassageError("it is a cash hand" if cash else "its header is cut off")
        about = (self.room, header["tournament"], header["title"], variant(header["game"]))
        billing = Billing(*about)._replace(
            level=int(header["level"]),
            small_blind=parse_blind(header["small"]),
            big_blind=parse_blind(header["big"]),
        )
        play, _, summary = text.partition("\n*** SUMMARY ***")
        book, button, heads = self.follow(play)
        # Without a showdown, only the summary says who won.
        won = {int(number): parse_chips(chips) for number, chips in _WON.findall(f"{summary}\n")}
        unpaid = sum(book.put_in) > sum(book.collected) + sum(book.returned)
        for seat, number in enumerate(book.numbers):
            if unpaid:
                book.collected[seat] = max(book.collected[seat], won.get(number, 0))
            # Its "uncalled bet" takes in any side pot that nobody contested.
            side_pot = max(book.returned[seat] - book.put_in[seat], 0)
            book.returned[seat] -= side_pot
            book.collected[seat] += side_pot
        book.balance()
        return book.close(billing, hand_id, button, self.time(header["date"]), heads)
