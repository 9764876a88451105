"""GGPoker's tournament summaries: the buy-in, and the exporting player's place and payout."""

import re
from contextlib import suppress
from datetime import datetime

from replays.game import Summary
from replays.rooms.header import HandError
from replays.rooms.money import parse_money

_TITLE = re.compile(r"Tournament #(\d+), *(.*?)(?:, [^,\n]*)? *\n")
_BUY_IN = re.compile(r"Buy-[Ii]n:(.*)")
_ENTRANTS = re.compile(r"^(\d[\d,]{0,8}) [Pp]layers", re.M)
_STARTED = re.compile(r"Tournament started (\d{4}/\d\d/\d\d \d\d?:\d\d:\d\d)")
_RESULT = re.compile(r"^(\d[\d,]{0,8})(?:st|nd|rd|th) ?: (.{1,100}?), (.*)", re.M)
_RE_ENTRIES = re.compile(r"You made (\d{1,3}) re-entr")
_RECEIVED = re.compile(r"received a total of (.*)\.\s*$", re.M)


def parse_summary(text: str) -> Summary:
    text = text[:10_000]
    title, buy_in_line, results = _TITLE.search(text), _BUY_IN.search(text), _RESULT.findall(text)
    if not (title and buy_in_line and results):
        raise HandError("a summary that is cut off, or is not GGPoker's: it has no finishing place")
    # With re-entries there is a line for each entry, and the best place is the one that counts.
    place, player, _ = min(results, key=lambda result: _number(result[0]))
    currency, buy_in = parse_money(buy_in_line[1])
    if buy_in and (re_entries := _RE_ENTRIES.search(text)):
        buy_in *= 1 + int(re_entries[1])
    received = _RECEIVED.search(text)
    prize_currency, payout = parse_money(received[1]) if received else ("", None)
    if payout is None:
        prize_currency, payout = parse_money(" ".join(prize for _, _, prize in results))
    entrants = _ENTRANTS.search(text)
    return Summary(
        tournament=title[1],
        title=title[2],
        player=player,
        currency=currency or prize_currency,
        buy_in=buy_in,
        entrants=_number(entrants[1]) if entrants else None,
        place=_number(place),
        payout=payout,
        started=_started(text),
    )


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _started(text: str) -> datetime | None:
    with suppress(ValueError):
        if started := _STARTED.search(text):
            return datetime.strptime(started[1], "%Y/%m/%d %H:%M:%S")
    return None
