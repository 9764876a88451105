"""Gathers hands and summaries, from any files in any order, into tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from holdem.errors import FeltedError
from replays.game import Game, Played, Skip
from replays.rooms.amounts import PassageError
from replays.rooms.assembly import assemble
from replays.rooms.book import Billing, RoomHand
from replays.rooms.grammar import Grammar
from replays.rooms.merging import room_heroes
from replays.rooms.passages import OverlongError, split_passages
from replays.rooms.unread import refusal
from replays.summary import Authority, Summary


@dataclass
class _Tournament:
    source: str
    hands: dict[str, Played] = field(default_factory=dict)
    summaries: set[Summary] = field(default_factory=set)


class Tournaments:
    def __init__(self, *, cash: bool = False) -> None:
        self._cash = cash
        self._by_id: dict[tuple[str, str], _Tournament] = {}
        self._billed: dict[tuple[Billing, str], _Tournament] = {}
        self.passages = 0
        """Hands and summaries met so far, usable or not."""
        self.repeats = 0
        self.notices: list[str] = []

    def add(self, source: str, blocks: Iterable[str]) -> Iterator[Skip]:
        """Take in one file's text, and yield what cannot be used."""
        grammars: dict[type[Grammar], Grammar] = {}
        doubted = set()
        try:
            for line, text, kind in split_passages(blocks):
                self.passages += 1
                if (grammar := grammars.get(kind)) is None:
                    grammar = grammars[kind] = kind(source, cash=self._cash)
                try:
                    self._add(source, line, grammar, text)
                except FeltedError as error:
                    yield Skip(source, line, refusal(text) or str(error))
                while grammar.doubts:
                    if (doubt := grammar.doubts.pop(0)) not in doubted:
                        doubted.add(doubt)
                        self.notices.append(f"{source}:{line}: {doubt}")
        except OverlongError as error:
            yield Skip(source, error.line, f"{error}, so the rest is not a hand history")

    def _add(self, source: str, line: int, grammar: Grammar, text: str) -> None:
        told = grammar.read(text)
        if isinstance(told, Summary):
            self._tournament(grammar.room, told.tournament, source).summaries.add(told)
            return
        self._add_hand(source, told)
        for oddity in told.oddities:
            self.notices.append(f"{source}:{line}: hand {told.hand.id}: {oddity}")

    def _tournament(self, room: str, number: str, source: str) -> _Tournament:
        if (room, number) not in self._by_id:
            self._by_id[room, number] = _Tournament(source)
        return self._by_id[room, number]

    def _add_hand(self, source: str, told: RoomHand) -> None:
        billing, hand, setting, eliminations, hero, _, summaries = told
        if (tournament := self._billed.get((billing, hero))) is None:
            room, number, title, _, terms, *_ = billing
            tournament = self._billed[billing, hero] = self._tournament(room, number, source)
            header = Summary(
                number, Authority.HEADER, title, terms, player=hero, ahead=billing.ahead
            )
            tournament.summaries.add(header)
        if not tournament.hands:
            tournament.source = source
        new = Played(hand, setting, eliminations)
        known = tournament.hands.setdefault(hand.id, new)
        if setting.time and setting.time != known.setting.time and _play(known) != _play(new):
            new = _renamed(new, f"{hand.id}@{setting.time:%H:%M:%S}")
            known = tournament.hands.setdefault(new.hand.id, new)
        if known is not new:
            if _play(known) != _play(new):
                reason = "another hand with this id was played differently"
                raise PassageError(f"hand {hand.id}: {reason}")
            self.repeats += 1
            # One copy may have been cut off among its closing lines.
            tournament.hands[new.hand.id] = max(known, new, key=_detail)
        tournament.summaries.update(summaries)

    def games(self, hero: str | None = None) -> list[Game]:
        """Oldest first. A summary that lists everybody is taken to be the `hero`'s, if given."""
        told = defaultdict[str, list[Summary]](list)
        for (room, _), tournament in self._by_id.items():
            told[room] += tournament.summaries
        heroes = {room: {hero} if hero else room_heroes(told[room]) for room in told}
        games = [
            assemble(room, each.source, each.hands.values(), each.summaries, heroes[room])
            for (room, _), each in self._by_id.items()
        ]
        return sorted(games, key=lambda game: (game.started or datetime.max, game.key))


def unclaimed(games: Iterable[Game]) -> list[str]:
    """A notice of the summaries that list everybody, where nobody is known to be the hero."""
    found = [game for game in games if not game.by_hero and any(e.finishes for e in game.summaries)]
    if not found:
        return []
    more = f" (and {len(found) - 1:,} more)" if len(found) > 1 else ""
    return [
        f"{found[0].source}{more} does not say whose summary it is; its money counts once "
        "that player's hands are read too, or with `felted knockouts --hero`"
    ]


def _play(played: Played) -> tuple[object, ...]:
    return played.hand.actions, played.hand.payouts


def _renamed(played: Played, hand_id: str) -> Played:
    """For a hand that shares its id with an earlier one, as some of iPoker's do."""
    exits = [replace(out, hand=hand_id) for out in played.eliminations]
    return Played(replace(played.hand, id=hand_id), played.setting, exits)


def _detail(played: Played) -> int:
    return len(played.setting.bounties) + sum(bool(seat.hole) for seat in played.hand.seats)
