"""PokerStars' summaries: everybody's place and prize, without bounties."""

import re
from collections.abc import Sequence
from dataclasses import replace

from replays.rooms.amounts import (
    MONEY,
    PLAY_MONEY,
    PassageError,
    last_time,
    parse_count,
    parse_winnings,
    sums,
)
from replays.rooms.grammar import Grammar
from replays.rooms.pokerstars import room_name
from replays.summary import Authority, Finish, Summary, Winnings
from replays.terms import Format, Terms

BOUNTY_GAP = 0.85
"""A prize pool below this share of the buy-ins shows that the rest went to bounties."""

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
        lines = _FINISH.findall(text)
        if len(lines) < parse_count(entrants[1]):
            raise PassageError("a summary that is cut off in its list of players")
        terms = self._terms(text, parse_count(entrants[1]), len(lines))
        finishes = [self._finish(line, terms, text) for line in lines]
        won = [each.winnings for each in finishes]
        if all(won):
            terms = terms._replace(prizes=tuple(each.prize for each in won if each and each.prize))
        started, place = _STARTED.search(text), _PLACE.search(text)
        summary = Summary(title[2], Authority.SUMMARY, "", terms, rebuys=0.0)
        summary = replace(summary, started=last_time(started[1]) if started else None)
        own = [each for each in finishes if place and each.place == parse_count(place[1])]
        if len(own) != 1:
            return self._with_closing(replace(summary, finishes=tuple(finishes)), text)
        entries = max(each.entries or 1 for each in finishes if each.player == own[0].player)
        summary = replace(summary, **own[0]._replace(entries=entries)._asdict())
        return self._with_closing(summary, text)

    def _terms(self, text: str, entrants: int, entries: int) -> Terms:
        buy_in, pool = _BUY_IN.search(text), _POOL.search(text)
        terms = self.buy_in(buy_in[1] if buy_in else "Freeroll", bare=PLAY_MONEY)
        terms = terms._replace(entrants=entrants)
        if _TARGET.search(text):
            return terms._replace(kind=Format.SATELLITE)
        staked = (terms.buy_in or 0) - (terms.fee or 0)
        for currency, amount in sums(pool[1]) if pool and not terms.bounty else ():
            if (
                currency == terms.currency
                and amount < BOUNTY_GAP * entries * staked
                and entries > 3
            ):
                terms = terms._replace(bounty=round(staked - amount / entries, 2))
        return terms

    def _finish(self, line: Sequence[str], terms: Terms, text: str) -> Finish:
        place, name, stateless, prize = line
        entry = _ENTRY.fullmatch(name := name or stateless.strip())
        name, entries = (entry[1], int(entry[2])) if entry else (name, 1)
        if "still playing" in prize:
            return Finish(name, None, entries, None)
        if "qualified for" in prize:
            target = _TARGET.search(text, 0, 2000)
            price = self.buy_in(target[1], bare=terms.currency) if target and target[1] else None
            won = Winnings(price.currency, ticket=price.buy_in or 0.0) if price else Winnings()
            return Finish(name, int(place), entries, won._replace(tickets=1))
        told = parse_winnings(_SHARE.sub("", prize)) if prize.strip() else Winnings()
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
                summary = replace(summary, entries=entries, rebuys=(summary.rebuys or 0) + rest)
            elif _BOUNTIES.fullmatch(sentence) and len(money) == 1 and summary.winnings:
                summary = replace(summary, winnings=summary.winnings._replace(bounties=money[0]))
            elif money or re.search("entr|buy", sentence):
                self.doubt(sentence)
        return summary
