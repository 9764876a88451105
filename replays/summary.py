"""What one file says of how a tournament went, and what several say together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from replays.terms import UNTOLD, Format, Terms


class Authority(IntEnum):
    """Where a summary comes from. A later one overrules an earlier one."""

    HEADER = 0
    """A hand's first lines, which tell the terms and the player, and no result."""
    OLD_STORE = 1
    """A store of version 1, which took tickets for cash and missed some re-entries."""
    HISTORY = 2
    """A result told among the hands."""
    SUMMARY = 3


class Winnings(NamedTuple):
    currency: str = ""
    prize: float = 0.0
    """For the place."""
    bounties: float | None = None
    """None if the room does not say."""
    ticket: float = 0.0
    """The face value of the tickets, where it is told."""
    tickets: int = 0
    lumped: bool = False
    """The room gives one sum, so `prize` holds any bounties too."""

    @property
    def cash(self) -> float:
        return round(self.prize + (self.bounties or 0), 6)

    def plus(self, other: "Winnings") -> "Winnings":
        told = [each.bounties for each in (self, other) if each.bounties is not None]
        return Winnings(
            self.currency or other.currency,
            self.prize + other.prize,
            sum(told) if told else None,
            self.ticket + other.ticket,
            self.tickets + other.tickets,
        )


class Finish(NamedTuple):
    player: str
    place: int | None
    entries: int | None
    winnings: Winnings | None


@dataclass(frozen=True)
class Summary:
    tournament: str
    authority: Authority
    title: str = ""
    terms: Terms = UNTOLD
    started: datetime | None = None
    player: str = ""
    """Empty if this file does not say whose it is."""
    place: int | None = None
    winnings: Winnings | None = None
    """None until the player is out."""
    entries: int | None = None
    rebuys: float | None = None
    """What rebuys and add-ons cost, if it is told."""
    entry: str = ""
    """Tells one entry or rebuy from another, where each is told apart from the rest."""
    finishes: tuple[Finish, ...] = ()
    """Everybody's, kept only where the summary does not say whose it is."""


def combined(summaries: Iterable[Summary], heroes: Collection[str] = ()) -> Summary:
    """One account of a tournament, the same in whatever order the files came.

    A summary that lists everybody is taken to be about the tournament's known player, or else
    about whichever of `heroes` is on it.
    """
    ordered = sorted(summaries, key=_weight, reverse=True)
    named = [each.player for each in ordered if each.player]
    owned = (_owned(each, named[:1] or heroes) for each in ordered)
    ordered = sorted(owned, key=_weight, reverse=True)
    best, player = ordered[0], next((each.player for each in ordered if each.player), "")
    fields = zip(*(each.terms for each in ordered), UNTOLD, strict=True)
    terms = Terms(*(next((v for v in told if v != blank), blank) for *told, blank in fields))
    kinds = {each.terms.kind for each in ordered}
    terms = terms._replace(kind=next(kind for kind in Format if kind in kinds))
    if best.rebuys is None:
        bought = {each.entry: each.rebuys for each in sorted(ordered, key=lambda e: e.rebuys or 0)}
        best = replace(best, rebuys=sum(cost or 0 for cost in bought.values()))
    # Each entry counts once, by its fullest summary.
    entries = {e.entry: e for e in reversed(ordered) if e.entry and e.player == player and e.place}
    if len(entries) > 1:
        won = Winnings()
        for _, each in sorted(entries.items()):
            won = won.plus(each.winnings or Winnings())
        place = min(each.place for each in entries.values() if each.place)
        rebuys = sum(each.rebuys or 0 for each in entries.values())
        best = replace(best, place=place, winnings=won, entries=len(entries), rebuys=rebuys)
    titles = (each.title for each in ordered if each.title)
    started = min((each.started for each in ordered if each.started), default=None)
    return replace(best, title=next(titles, ""), terms=terms, started=started, player=player)


def _owned(summary: Summary, players: Collection[str]) -> Summary:
    own = [each for each in summary.finishes if each.player in players]
    if len({each.player for each in own}) != 1:
        return summary
    player, place, _, winnings = own[0]
    entries = max(each.entries or 1 for each in own)
    return replace(summary, player=player, place=place, winnings=winnings, entries=entries)


def _weight(summary: Summary) -> tuple[object, ...]:
    """A summary written after a re-entry or a later day takes in the ones before it."""
    won = summary.winnings
    progress = (summary.entries or 0, won.cash + won.ticket if won else 0, -(summary.place or 0))
    return won is not None, summary.authority, progress, repr(summary)
