"""PokerStars' summaries: everybody's place and prize, or in an e-mail the player's own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from replays.amount import NOTHING, UNSAID, Amount
from replays.rooms.amounts import (
    MONEY,
    PLAY_MONEY,
    PassageError,
    parse_count,
    parse_winnings,
    sums,
    two_clocks,
    with_pool,
)
from replays.rooms.grammar import Grammar
from replays.rooms.merging import own_finish
from replays.rooms.pokerstars import room_name
from replays.summary import NO_PRIZE, Authority, Finish, Summary, Winnings
from replays.terms import EntryTerms, Format

_TITLE = re.compile(r"(.*) Tournament #(\d+),")
_BUY_IN = re.compile(r"^ *Buy-In:(.*)", re.M)
_ENTRANTS = re.compile(r"^ *(\d[\d,]{0,8}) players", re.M)
_POOL = re.compile(r"Total Prize Pool:(.*)")
_TARGET = re.compile(r"Target Tournament #\d+(?: Buy-In:(.*))?")
_STARTED = re.compile(r"Tournament started (.*)")
_FINISH = re.compile(
    r"^ *(\d{1,7}): (?:(.{1,100}) \((?:[^()\n]|\([^()\n]*\)){0,80}\),|(.{1,100}?)(?:,|$))(.*)", re.M
)
_ENTRY = re.compile(r"(.*) \[(\d{1,3})\]")
_SHARE = re.compile(r"\([\d.]+%\)")
_PLACE = re.compile(r"You finished (?:the tournament )?in (\d[\d,]{0,8})\w\w place")
_SENTENCE = re.compile(r"^ *(You (?!finished).*?) *$", re.M)
_SPENT = re.compile(r"You made (.*) for a total of (.*)\.")
_RE_ENTRIES = re.compile(r"(\d{1,3}) re-?entr")
_BOUNTIES = re.compile(r"You (?:have also |also )?(?:collected|received|won) .*[Bb]ount.*")
_DEAR = re.compile(r"^ *Dear (.{1,100}), *$", re.M)
_AWARD = re.compile(r"\bAn? (.{1,40}?)\s+award\s+has\s+been\s+credited")
_QUALIFIED = re.compile(r"You (?:have )?qualified (?:to play in|for)\b")
_TICKET_WON = re.compile(
    r"You (?:have |have also |also )?(?:won|received|been awarded) (.*ticket)", re.I
)
_LETTER_END = re.compile(r"Thank you|Congratulations")


class PokerStarsSummary(Grammar):
    sign = " players"
    start = re.compile(
        r"^ *[A-Z][A-Za-z. ]{2,30} Tournament #\d{1,30},[^\n]{0,300}\n"
        r"(?:\s{0,20}[^\n]{0,20}Satellite *\n)?\s{0,20}(?:Buy-In:|Freeroll)",
        re.M,
    )

    def read(self, text: str) -> Summary:
        title, entrants = _TITLE.match(text), _ENTRANTS.search(text)
        if not (title and entrants):
            raise PassageError("a summary that is cut off")
        self.room = room_name(title[1].strip())
        if "you did not play in this tournament" in text:
            raise PassageError("the summary of a tournament that the player did not enter")
        lines, field = _FINISH.findall(text), parse_count(entrants[1])
        started = _STARTED.search(text)
        time, ahead = two_clocks(started[1]) if started else (None, None)
        if started and time is None:
            self.doubt_date(started[1])
        terms = self._terms(text, field, max(len(lines), field))
        summary = Summary(title[2], Authority.SUMMARY, "", terms, time, rebuys=NOTHING, ahead=ahead)
        if len(lines) < field and (dear := _DEAR.search(text)):
            return self._with_closing(self._letter(replace(summary, player=dear[1]), text), text)
        if len(lines) < field:
            raise PassageError("a summary that is cut off in its list of players")
        return self._with_closing(self._listed(summary, lines, text), text)

    def _listed(self, summary: Summary, lines: Sequence[Sequence[str]], text: str) -> Summary:
        finishes = [self._finish(line, summary.terms, text) for line in lines]
        if all(each.winnings for each in finishes):
            prizes = (each.winnings.prize.value for each in finishes if each.winnings)
            terms = summary.terms._replace(prizes=tuple(filter(None, prizes)))
            summary = replace(summary, terms=terms)
        place = _PLACE.search(text)
        there = [each.player for each in finishes if place and each.place == parse_count(place[1])]
        if len(there) == 1 and (own := own_finish(finishes, there[0])):
            return replace(summary, **own._asdict())
        return replace(summary, finishes=tuple(finishes))

    def _letter(self, summary: Summary, text: str) -> Summary:
        """The e-mail that is sent as a player goes out. It names any award, and ends politely."""
        place, award = _PLACE.search(text), _AWARD.search(text)
        if not (place and (award or _LETTER_END.search(text, place.end()))):
            raise PassageError("an e-mail that is cut off before its result")
        rest = text[place.end() :].partition("\n")[0]
        won = parse_winnings(award[1]) if award else None if MONEY.search(rest) else NO_PRIZE
        if won is None:
            self.doubt(place[0] + rest)
        elif _QUALIFIED.search(text) or _TICKET_WON.search(text):
            named = _TICKET_WON.search(text)
            ticket = named and parse_winnings(named[1])
            won = won.plus(ticket or self._seat(summary.terms, text))
        return replace(summary, place=parse_count(place[1]), winnings=won)

    def _terms(self, text: str, entrants: int, entries: int) -> EntryTerms:
        buy_in, pool = _BUY_IN.search(text), _POOL.search(text)
        terms = self.buy_in(buy_in[1] if buy_in else "Freeroll", bare=PLAY_MONEY)
        terms = terms._replace(entrants=entrants)
        if _TARGET.search(text):
            return terms._replace(kind=Format.SATELLITE)
        for money in sums(pool[1]) if pool else ():
            terms = with_pool(terms, money, entries)
        return terms

    def _seat(self, terms: EntryTerms, text: str) -> Winnings:
        """A ticket to the target tournament."""
        target = _TARGET.search(text, 0, 2000)
        if not (target and target[1]):
            return NO_PRIZE._replace(tickets=(UNSAID,))
        price = self.buy_in(target[1], bare=terms.currency)
        return Winnings(price.currency, NOTHING, tickets=(price.price,))

    def _finish(self, line: Sequence[str], terms: EntryTerms, text: str) -> Finish:
        place, name, stateless, prize = line
        entry = _ENTRY.fullmatch(name := name or stateless.strip())
        name, entries = (entry[1], int(entry[2])) if entry else (name, 1)
        if "still playing" in prize:
            return Finish(name, None, entries, None)
        if "qualified for" in prize:
            return Finish(name, int(place), entries, self._seat(terms, text))
        told = parse_winnings(_SHARE.sub("", prize))
        if told is None:
            self.doubt(f"{place}: {name}, {prize.strip()}")
        return Finish(name, int(place), entries, told)

    def _with_closing(self, summary: Summary, text: str) -> Summary:
        """With the re-entries, rebuys and bounties that the last sentences tell."""
        last_line = text.rpartition("\n")[2].strip()
        if last_line.startswith("Y") and not last_line.endswith("."):
            raise PassageError("a summary that is cut off in its closing sentences")
        for sentence in _SENTENCE.findall(text):
            money = [each.amount for each in sums(sentence) if each.currency]
            if (spent := _SPENT.fullmatch(sentence)) and MONEY.fullmatch(spent[2]):
                more = int(found[1]) if (found := _RE_ENTRIES.search(spent[1])) else 0
                rest = max(sums(spent[2])[0].amount - more * (summary.terms.buy_in or 0), 0)
                entries = 1 + more if more else summary.entries
                summary = replace(
                    summary, entries=entries, rebuys=summary.rebuys + Amount.told(rest)
                )
            elif _BOUNTIES.fullmatch(sentence) and len(money) == 1 and summary.winnings:
                won = summary.winnings._replace(bounties=Amount.told(money[0]))
                summary = replace(summary, winnings=won)
            elif _QUALIFIED.match(sentence) or _TICKET_WON.match(sentence):
                continue
            elif money or re.search("entr|buy", sentence):
                self.doubt(sentence)
                summary = replace(summary, rebuys=summary.rebuys.as_estimate())
        return summary
