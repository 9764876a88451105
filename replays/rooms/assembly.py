"""A tournament from all that is known of it, whether just read or kept in a store."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from holdem.hand import Hand
from knockouts.rule import Elimination
from replays.game import Entrant, Game, Played
from replays.rooms import merging
from replays.rooms.book import MOST_SEATS
from replays.rooms.kinds import is_progressive, kind_of
from replays.rooms.winamax import Winamax, with_bounty_part
from replays.summary import Summary
from replays.terms import (
    ROYALE_BOUNTY,
    ROYALE_ENTRANTS,
    ROYALE_FEE,
    ROYALE_PRIZES,
    EntryTerms,
    Format,
)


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
    summaries = merging.current(summaries)
    whole, started = merging.about_the_tournament(summaries), _started(played, summaries)
    by_hero = [
        replace(each, disagreements=whole.disagreements + each.disagreements)
        for each in merging.by_hero(summaries, heroes)
    ]
    final = _final_tables(played, by_hero)
    terms = _terms(room, whole, played, by_hero, final)
    if room == Winamax.room and not played:
        terms = with_bounty_part(terms, started)
    settings = (
        each.setting._replace(final_table=True) if terms.one_table or is_final else each.setting
        for each, is_final in zip(played, final, strict=True)
    )
    last_seen = {seat.name: place for place, each in enumerate(played) for seat in each.hand.seats}
    return Game(
        id=whole.tournament,
        series=whole.tournament,
        room=room,
        source=source,
        entrants=tuple(map(Entrant, last_seen)),
        hands=tuple(each.hand for each in played),
        settings=tuple(settings),
        eliminations=tuple(_eliminations(played, last_seen)),
        key=f"{room}/{whole.tournament}",
        title=whole.title,
        started=started,
        terms=terms,
        by_hero=tuple(by_hero),
        summaries=summaries,
    )


def _started(played: Sequence[Played], summaries: Collection[Summary]) -> datetime | None:
    """The earliest time that is told, on the player's own clock where any file gives that."""
    clocks = sorted((-each.authority, each.ahead) for each in summaries if each.ahead is not None)
    usual = clocks[0][1] if clocks else 0
    times = [(e.started, usual if e.ahead is None else e.ahead) for e in summaries if e.started]
    if first_hand := next((each.setting.time for each in played if each.setting.time), None):
        times.append((first_hand, usual))
    if not times:
        return None
    time, ahead = min(times)
    return time + timedelta(seconds=ahead)


def _chips(hand: Hand) -> int:
    return round(sum(seat.stack for seat in hand.seats) / hand.chip)


def _final_tables(played: Sequence[Played], by_hero: Sequence[Summary]) -> list[bool]:
    """A player who finishes in a place that their table had room for was at the last table.

    So was every hand with as many chips on the table.
    """
    for hero in by_hero if played else ():
        last = played[-1]
        if hero.place and hero.place <= (seats := len(last.hand.seats)):
            out = [each.victim for each in last.eliminations]
            won = hero.place == 1 and len(out) == seats - 1
            if won or (hero.player in out and hero.place > seats - len(out)):
                return [_chips(each.hand) == _chips(last.hand) for each in played]
    return [False] * len(played)


def _terms(
    room: str,
    whole: Summary,
    played: Sequence[Played],
    by_hero: Sequence[Summary],
    final: Sequence[bool],
) -> EntryTerms:
    terms = whole.terms
    if terms.kind is Format.CASH:
        return terms
    if played and len({seat.stack for seat in played[0].hand.seats}) == 1:
        seats = len(played[0].hand.seats)
        entrants = terms.entrants or (seats if final[0] else None)
        terms = terms._replace(stack=_chips(played[0].hand) // seats, entrants=entrants)
    most_seats = max((len(each.hand.seats) for each in played), default=MOST_SEATS)
    terms = terms._replace(
        kind=kind_of(room, whole.title, terms, played, by_hero),
        one_table=0 < (terms.entrants or 0) <= most_seats,
        entrants=terms.entrants or None,
    )
    if terms.kind is Format.SPIN:
        return terms._replace(one_table=True, bounty=None)
    if terms.kind is Format.KNOCKOUT:
        return terms._replace(progressive=is_progressive(terms, whole.title, played))
    if terms.kind is Format.BATTLE_ROYALE and (price := terms.buy_in):
        return terms._replace(
            bounty=terms.bounty or round(ROYALE_BOUNTY * price, 6),
            fee=terms.fee or round(ROYALE_FEE * price, 6),
            entrants=terms.entrants or ROYALE_ENTRANTS,
            prizes=tuple(price * each for each in ROYALE_PRIZES),
        )
    return terms


def _eliminations(played: Sequence[Played], last_seen: dict[str, int]) -> Iterator[Elimination]:
    """Marked `returned` where a rebuy line or a later hand shows the victim back."""
    for place, each in enumerate(played):
        for out in each.eliminations:
            back = out.victim in each.setting.rebuys or last_seen[out.victim] > place
            yield replace(out, returned=True) if back else out
