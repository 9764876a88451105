"""ACR's summaries: JSON that lists everybody. Only the file's name tells the buy-in."""

import json
import re
from dataclasses import replace
from typing import Annotated

import msgspec

from replays.amount import NOTHING, Amount
from replays.files.walk import stem
from replays.rooms.amounts import CURRENCIES, MONEY, Money, PassageError, with_pool
from replays.rooms.grammar import Grammar
from replays.summary import Authority, Finish, Summary, Winnings
from replays.terms import UNTOLD, EntryTerms

_Count = Annotated[int, msgspec.Meta(ge=-1, lt=10**9)]
_Money = Annotated[float, msgspec.Meta(ge=0, lt=1e15)]
_SUM = re.sub(r"\?P<\w+>", "?:", MONEY.pattern)
_BUY_IN = re.compile(rf"(?<!\S){_SUM}(?: ?\+ ?{_SUM}){{1,2}}|Freeroll")


class _Finisher(msgspec.Struct):
    player_name: str
    finish_position: _Count | None
    prize: _Money | None
    ticket_value: _Money | None = None


class _Written(msgspec.Struct):
    tournament_number: str
    tournament_finishes_and_winnings: list[_Finisher]
    start_date_utc: str = ""
    currency: str = ""
    prize_pool: _Money | None = None
    player_count: _Count | None = None


class AcrSummary(Grammar):
    room = "ACR"
    sign = '"tournament_finishes_and_winnings"'
    start = re.compile(r'\{(?=\s{0,99}"(?!player_name|finish_position|prize"|ticket_value))')
    from_line_start = False

    def read(self, text: str) -> Summary:
        try:
            _, end = json.JSONDecoder().raw_decode(text)  # Other text may follow it.
            written = msgspec.json.decode(text[:end], type=_Written, strict=False)
        except msgspec.ValidationError as error:
            raise PassageError(f"a summary that is not understood: {error}") from None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise PassageError("a summary whose JSON is cut off or damaged") from None
        currency = CURRENCIES.get(code := written.currency.strip().upper(), code)
        finishes = [_finish(each, currency) for each in written.tournament_finishes_and_winnings]
        number = written.tournament_number.rpartition("#")[2]
        summary = Summary(number, Authority.SUMMARY, "", self._terms(written, currency, finishes))
        started = self.time(written.start_date_utc)
        return replace(summary, started=started, finishes=tuple(finishes), rebuys=NOTHING)

    def _terms(self, written: _Written, currency: str, finishes: list[Finish]) -> EntryTerms:
        if prices := _BUY_IN.findall(stem(self.source)):
            terms = self.buy_in(prices[-1], bare=currency)
        else:
            terms = UNTOLD
            self.doubts.append("the buy-in is unknown: ACR tells it only in the file's own name")
        entrants = max(written.player_count or 0, 0)
        terms = terms._replace(currency=terms.currency or currency, entrants=entrants or None)
        won = [each.winnings.prize.value or 0 for each in finishes if each.winnings]
        if len(won) >= entrants > 0:
            terms = terms._replace(prizes=tuple(sorted(filter(None, won), reverse=True)))
        if any(each.winnings and each.winnings.tickets for each in finishes):
            return terms
        return with_pool(terms, Money(currency, written.prize_pool or 0), entrants)


def _finish(line: _Finisher, currency: str) -> Finish:
    place = max(line.finish_position or 0, 0) or None
    if place is None or line.prize is None:
        return Finish(line.player_name, place, 1, None)
    tickets = (Amount.told(line.ticket_value),) if line.ticket_value else ()
    won = Winnings(currency, Amount.told(line.prize), tickets=tickets)
    return Finish(line.player_name, place, 1, won)
