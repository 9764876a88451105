"""A tournament from all that is known of it, whether just read or kept in a store."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from holdem.hand import Hand
from knockouts.rule import Elimination
from replays.game import Entrant, Game, Played
from replays.rooms.book import MOST_SEATS
from replays.summary import Summary, combined
from replays.terms import (
    ROYALE_BOUNTY,
    ROYALE_ENTRANTS,
    ROYALE_FEE,
    ROYALE_PRIZES,
    Format,
    Terms,
)

_TITLES = {
    Format.BATTLE_ROYALE: re.compile(r"Battle Royale"),
    Format.SPIN: re.compile(r"Spin ?(?:&|and) ?Go|Expresso|Twister|Jackpot", re.I),
    Format.SATELLITE: re.compile(r"satellite|supersat|qualif|feeder|\bstep\b|\d seats?\b", re.I),
    Format.KNOCKOUT: re.compile(r"(?i:bounty|knockout|eliminator)|\bP?KO\b"),
}
SPIN_ENTRANTS = 3
PROGRESSIVE_PART = 0.45
"""Progressive bounties take about half of what is staked, and fixed ones about a fifth."""


def assemble(
    room: str,
    source: str,
    hands: Iterable[Played],
    summaries: Collection[Summary],
    heroes: Collection[str] = (),
) -> Game:
    """`heroes` are the players whose files from this room have been seen."""
    # GGPoker's ids do not rise with time, so they only break ties.
    played = sorted(
        hands, key=lambda p: (p.setting.time or datetime.min, len(p.hand.id), p.hand.id)
    )
    summary = combined(summaries, heroes)
    final = _final_tables(played, summary)
    terms = _terms(played, summary, final)
    settings = (
        each.setting._replace(final_table=True) if terms.one_table or is_final else each.setting
        for each, is_final in zip(played, final, strict=True)
    )
    last_seen = {seat.name: place for place, each in enumerate(played) for seat in each.hand.seats}
    return Game(
        id=summary.tournament,
        series=summary.tournament,
        room=room,
        source=source,
        entrants=tuple(map(Entrant, last_seen)),
        hands=tuple(each.hand for each in played),
        settings=tuple(settings),
        eliminations=tuple(_eliminations(played, last_seen)),
        key=f"{room}/{summary.tournament}",
        title=summary.title,
        started=(played[0].setting.time if played else None) or summary.started,
        terms=terms,
        summary=summary,
        summaries=frozenset(summaries),
    )


def _chips(hand: Hand) -> int:
    return sum(seat.stack for seat in hand.seats)


def _final_tables(played: Sequence[Played], summary: Summary) -> list[bool]:
    """A player who finishes in a place that their table had room for was at the last table.

    So was every hand with as many chips on the table.
    """
    last = played[-1] if played else None
    if last and summary.place and summary.place <= (seats := len(last.hand.seats)):
        out = [each.victim for each in last.eliminations]
        won = summary.place == 1 and len(out) == seats - 1
        if won or (summary.player in out and summary.place > seats - len(out)):
            return [_chips(each.hand) == _chips(last.hand) for each in played]
    return [False] * len(played)


def _terms(played: Sequence[Played], summary: Summary, final: Sequence[bool]) -> Terms:
    terms = summary.terms
    if terms.kind is Format.CASH:
        return terms
    stacks = [seat.stack for seat in played[0].hand.seats] if played else []
    if len(set(stacks)) == 1:
        terms = terms._replace(stack=stacks[0], entrants=terms.entrants or final[0] * len(stacks))
    most_seats = max((len(each.hand.seats) for each in played), default=MOST_SEATS)
    one_table = 0 < (terms.entrants or 0) <= most_seats
    kinds = {terms.kind, *(kind for kind, words in _TITLES.items() if words.search(summary.title))}
    if terms.bounty or any(each.setting.bounties for each in played):
        kinds.add(Format.KNOCKOUT)
    if 0 < (terms.entrants or 0) <= MOST_SEATS:
        kinds.add(Format.SPIN if terms.entrants == SPIN_ENTRANTS else Format.SIT_AND_GO)
    kind = next(each for each in Format if each in kinds)
    terms = terms._replace(kind=kind, one_table=one_table, entrants=terms.entrants or None)
    if kind is Format.SPIN:
        return terms._replace(one_table=True, bounty=None)
    if kind is Format.KNOCKOUT:
        return terms._replace(progressive=_is_progressive(terms, summary.title, played))
    if kind is Format.BATTLE_ROYALE and (price := terms.buy_in):
        return terms._replace(
            bounty=terms.bounty or round(ROYALE_BOUNTY * price, 6),
            fee=terms.fee or round(ROYALE_FEE * price, 6),
            entrants=terms.entrants or ROYALE_ENTRANTS,
            prizes=tuple(price * each for each in ROYALE_PRIZES),
        )
    return terms


def _is_progressive(terms: Terms, title: str, played: Sequence[Played]) -> bool:
    """A bounty line tells. Without one, the share of the buy-in that goes to bounties does."""
    if terms.progressive or any(each.setting.bounties for each in played):
        return terms.progressive
    if "mystery" in title.lower():
        return False
    heads = [head for each in played for head in each.setting.heads]
    if not (terms.bounty and terms.buy_in):
        # Winamax names no such part, and shows bounties on the seats because they grow.
        return bool(heads)
    has_grown = max(heads, default=0) > terms.bounty
    return has_grown or terms.bounty >= PROGRESSIVE_PART * (terms.buy_in - (terms.fee or 0))


def _eliminations(played: Sequence[Played], last_seen: dict[str, int]) -> Iterator[Elimination]:
    """Marked `returned` where a rebuy line or a later hand shows the victim back."""
    for place, each in enumerate(played):
        for out in each.eliminations:
            back = out.victim in each.setting.rebuys or last_seen[out.victim] > place
            yield replace(out, returned=True) if back else out
