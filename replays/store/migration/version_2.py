"""Version 2 kept plain numbers in its statements, and some of them were 0 for want of a line."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from replays.amount import UNSAID, Amount
from replays.rooms.ipoker import IPoker
from replays.rooms.winamax import Winamax, tells_bounties
from replays.summary import Authority, Finish, Summary, Winnings
from replays.terms import EntryTerms, Format


def convert(database: DuckDBPyConnection) -> None:
    games = defaultdict[tuple[int, str], dict[int, Summary]](dict)
    for number, room, row, text in database.execute(
        """SELECT game_no, room, statements.rowid, statement
        FROM statements JOIN games USING (game_no)"""
    ).fetchall():
        games[number, room][row] = _corrected(room, _summary(json.loads(text)))
    texts: dict[int, str] = {}
    for (_, room), told in games.items():
        summaries = _with_rebuys_once(told.values()) if room == IPoker.room else told.values()
        texts |= {
            row: msgspec.json.encode(e).decode() for row, e in zip(told, summaries, strict=True)
        }
    database.execute(
        """UPDATE statements SET statement = new.statement FROM (
            SELECT unnest(?::JSON::BIGINT[]) AS id, unnest(?::JSON::VARCHAR[]) AS statement
        ) AS new WHERE statements.rowid = new.id""",
        [json.dumps(list(texts)), json.dumps(list(texts.values()))],
    )


def _summary(old: dict[str, Any]) -> Summary:
    terms = EntryTerms(*old["terms"])
    return Summary(
        old["tournament"],
        Authority(old["authority"]),
        old["title"],
        terms._replace(kind=Format(terms.kind), prizes=tuple(terms.prizes)),
        old["started"] and datetime.fromisoformat(old["started"]),
        old["player"],
        old["place"],
        old["winnings"] and _winnings(*old["winnings"]),
        old["entries"],
        UNSAID if old["rebuys"] is None else Amount.told(old["rebuys"]),
        old["entry"],
        tuple(_finish(*each) for each in old["finishes"]),
        is_former=True,
    )


def _finish(player: str, place: int | None, entries: int | None, won: list[Any] | None) -> Finish:
    return Finish(player, place, entries, _winnings(*won) if won else None)


def _winnings(
    currency: str, prize: float, bounties: float | None, face: float, tickets: int, lumped: bool
) -> Winnings:
    each = Amount.told(face / tickets) if face and tickets else UNSAID
    told = UNSAID if bounties is None else Amount.told(bounties)
    return Winnings(currency, Amount.told(prize), told, (each,) * tickets, lumped)


def _corrected(room: str, summary: Summary) -> Summary:
    """As far as a statement shows how its file was misread."""
    terms, won = summary.terms, summary.winnings
    if summary.authority is Authority.OLD_STORE:
        terms = terms._replace(is_price_estimated=summary.place is not None)
        won = won and won._replace(prize=won.prize.as_estimate())
    elif room == Winamax.room and won and not won.bounties.value and not tells_bounties(terms):
        won = won._replace(bounties=UNSAID)
    elif room == IPoker.room and terms.bounty and _pool_part(terms) == 0:
        terms = terms._replace(bounty=0.0)  # The pool's part came last, and was taken for one.
    return replace(summary, terms=terms, winnings=won)


def _pool_part(terms: EntryTerms) -> float:
    return round((terms.buy_in or 0) - (terms.fee or 0) - (terms.bounty or 0), 6)


def _with_rebuys_once(summaries: Collection[Summary]) -> Collection[Summary]:
    """iPoker's `totalbuyin` holds the rebuys. Where it passed for the price, no fee was known."""
    total = max((each.terms.buy_in or 0 for each in summaries if each.terms.fee is None), default=0)
    charged = max(each.rebuys.value or 0 for each in summaries)
    if not (total and charged):
        return summaries
    price = round(total / (1 + charged / total), 2)
    return [
        replace(each, terms=each.terms._replace(buy_in=price, is_price_estimated=True))
        if each.terms.buy_in
        else replace(each, rebuys=Amount.estimated(total - price))
        for each in summaries
    ]
