"""GGPoker's summaries: the exporting player's place, and one sum for prize and bounties."""

import re

from replays.amount import NOTHING
from replays.rooms.amounts import (
    PLAY_MONEY,
    PassageError,
    parse_count,
    parse_winnings,
)
from replays.rooms.grammar import Grammar
from replays.summary import Authority, Summary, Winnings

_TITLE = re.compile(r"Tournament #(\d+), *(.*?)(?:, [^,\n]*)? *\n")
_BUY_IN = re.compile(r"Buy-[Ii]n:(.*)")
_ENTRANTS = re.compile(r"^ *(\d[\d,]{0,8}) [Pp]layers", re.M)
_STARTED = re.compile(r"Tournament started (.*)")
_RESULT = re.compile(r"^ *(\d[\d,]{0,8})(?:st|nd|rd|th) ?: (.{1,100}?), (.*)", re.M)
_CLOSING = re.compile(r"^ *(You (?!finished).*)\. *$", re.M)
# Each wording counts the entries after the first.
_RE_ENTRIES = re.compile(
    r"(?:made|re-?entered) (\d{1,3}|once|twice|an?\b)(?:[ -](?:re-?)?entr(?:y|ies)| times?|(?<=ce))"
)
_COUNTS = {"once": 1, "a": 1, "an": 1, "twice": 2}
_RECEIVED = re.compile(r"received a total of (.*)")
_ADVANCED = re.compile(r"advanced to .*|received a total of [\d,]+ chips")


class GGPokerSummary(Grammar):
    room = "GGPoker"
    sign = "Buy-"
    start = re.compile(r"^ *Tournament #\d{1,30},[^\n]{0,300}\n\s{0,20}Buy-[Ii]n:", re.M)

    def read(self, text: str) -> Summary:
        text = text[:10_000]
        title, buy_in, results = _TITLE.search(text), _BUY_IN.search(text), _RESULT.findall(text)
        closing = _CLOSING.findall(text)
        if not (title and buy_in and results and closing):
            raise PassageError("a summary that is cut off before its closing sentence")
        terms = self.buy_in(buy_in[1], bare=PLAY_MONEY)
        if entrants := _ENTRANTS.search(text):
            terms = terms._replace(entrants=parse_count(entrants[1]))
        # With re-entries there may be a line for each entry, and the best place counts.
        place, player, _ = min(results, key=lambda result: parse_count(result[0]))
        doubts = len(self.doubts)
        entries, total = self._closing(closing)
        rebuys = NOTHING.as_estimate(len(self.doubts) > doubts)
        listed = "+".join(prize for _, _, prize in results)
        won = self._winnings(listed, total, cut=text.endswith("."))
        has_advanced = "advanced to" in text
        if won and terms.bounty and has_advanced:  # No place has been paid yet.
            won = won._replace(prize=NOTHING, bounties=won.prize)
        elif won:
            won = won._replace(lumped=True)
        started = _STARTED.search(text)
        return Summary(
            *(title[1], Authority.SUMMARY, title[2], terms),
            started=self.time(started[1]) if started else None,
            player=player,
            place=None
            if has_advanced and place == "1"
            else parse_count(place),  # A lead is no win.
            winnings=won,
            entries=max(entries, len(results)),
            rebuys=rebuys,
        )

    def _closing(self, sentences: list[str]) -> tuple[int, str | None]:
        """The entries, and the total received."""
        entries, total = 1, None
        for sentence in sentences:
            rest = _ADVANCED.sub("", sentence)
            if more := _RE_ENTRIES.search(rest):
                entries += _COUNTS.get(more[1]) or int(more[1])
            if received := _RECEIVED.search(rest):
                total = received[1]
            if re.search(r"\d|ent[er]|buy", _RE_ENTRIES.sub("", _RECEIVED.sub("", rest))):
                self.doubt(sentence)
        return entries, total

    def _winnings(self, listed: str, total: str | None, *, cut: bool) -> Winnings | None:
        """The total has the last word, unless the text may have ended at its decimal point."""
        by_line = parse_winnings(re.sub(r"[\d,]+ chips", "", listed))
        won = parse_winnings(total) if total else None
        if won is None:
            if total or by_line is None:
                self.doubt(total or listed)
            return by_line
        if by_line and cut and won.worth < by_line.worth < won.worth + 1:
            raise PassageError("a summary that is cut off in its closing sentence")
        if by_line and by_line.tickets and not won.tickets:
            # The line marks a ticket, so the total holds its face value or only the cash beside it.
            return by_line if won.worth == by_line.worth else by_line._replace(prize=won.prize)
        return won
