"""A game as the readers give it: its hands, and what its file says beyond them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from holdem.hand import Hand
from holdem.reasons import Reasons
from knockouts.rule import Cause, Elimination
from replays.summary import Summary
from replays.terms import EntryTerms

CONTEST = "contest"
RUSH, FINAL_TABLE = "rush", "final table"
"""The stages of a Battle Royale."""


class Skip(NamedTuple):
    """A file, a game or a hand that was left out."""

    file: str
    line: int | None
    reason: str

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def as_json(self) -> dict[str, object]:
        return {"source": self.source, "reason": self.reason, "file": self.file, "line": self.line}


class Entrant(NamedTuple):
    name: str
    chips: int | None = None
    """At the end of a contest game. A room's history does not follow everyone to the end."""
    failure: str | None = None
    """Why the tester failed this bot, if it did."""


class Bounty(NamedTuple):
    """Money that the room says it paid for a knockout. A tournament's winner may get their own."""

    victim: str
    winner: str
    amount: float


class Setting(NamedTuple):
    """What a file says about a hand, apart from the play."""

    stage: str
    time: datetime | None = None
    think: tuple[float | None, ...] = ()
    """The seconds spent on each action, where the tester timed them."""
    bounties: tuple[Bounty, ...] = ()
    rebuys: tuple[str, ...] = ()
    heads: tuple[float, ...] = ()
    """The bounty on each seat, in money, where the seat lines show any."""
    final_table: bool = False
    """Everybody still in the tournament is known to be seated."""
    reasons: tuple[tuple[int, Reasons], ...] = ()
    """What a bot weighed, where its replay kept that, after the action's place in the hand."""


class Played(NamedTuple):
    hand: Hand
    setting: Setting
    eliminations: list[Elimination]
    """By the pots of this hand."""


@dataclass(frozen=True)
class Game:
    """A contest game, or the known part of a poker room's tournament."""

    id: str
    series: str
    """Shared by the games that one set of bot processes played. Else the game's own id."""
    room: str
    """`contest`, or the room's name, such as `GGPoker`."""
    source: str
    entrants: tuple[Entrant, ...]
    """In seat order for a contest game, and otherwise in order of appearance."""
    hands: tuple[Hand, ...]
    """In the order played."""
    settings: tuple[Setting, ...]
    """One for each hand."""
    eliminations: tuple[Elimination, ...]
    key: str
    """The same for two copies of a game, whatever their files are called."""
    title: str = ""
    started: datetime | None = None
    series_place: int = 0
    """The game's place in its series, from 0."""
    terms: EntryTerms = field(default_factory=EntryTerms)
    by_hero: tuple[Summary, ...] = ()
    """What a room's files say together about each player who exported some of them."""
    summaries: frozenset[Summary] = frozenset()
    """What each of those files says."""

    @property
    def final_stacks(self) -> dict[str, int]:
        return {name: chips for name, chips, _ in self.entrants if chips is not None}

    def played(self) -> Iterator[Played]:
        by_hand = defaultdict(list)
        for elimination in self.eliminations:
            if elimination.cause is Cause.POT:
                by_hand[elimination.hand].append(elimination)
        for hand, setting in zip(self.hands, self.settings, strict=True):
            yield Played(hand, setting, by_hand.get(hand.id, []))
