"""Gathers hands and summaries, from any files in any order, into tournaments."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from knockouts.rule import Elimination
from replays.game import Entrant, Game, Skip, Summary
from replays.rooms.header import HandError
from replays.rooms.history import RoomHand, parse_hand
from replays.rooms.money import parse_money
from replays.rooms.passages import OverlongError, split_passages
from replays.rooms.summary import parse_summary
from replays.terms import ROYALE_ENTRANTS, ROYALE_PRIZES, Format, Terms


@dataclass
class _Tournament:
    source: str
    hands: dict[str, RoomHand] = field(default_factory=dict)
    summary: Summary | None = None


class Tournaments:
    def __init__(self, *, cash: bool = False) -> None:
        self._cash = cash
        self._by_id: dict[tuple[str, str], _Tournament] = {}
        self.passages = 0
        """Hands and summaries met so far, usable or not."""
        self.repeats = 0
        self.notices: list[str] = []

    def add(self, source: str, blocks: Iterable[str]) -> Iterator[Skip]:
        """Take in one file's text, and yield what cannot be used."""
        try:
            for line, text, is_summary in split_passages(blocks):
                self.passages += 1
                try:
                    if is_summary:
                        summary = parse_summary(text)
                        self._tournament("GGPoker", summary.tournament, source).summary = summary
                    else:
                        played = parse_hand(text, cash=self._cash)
                        self._add_hand(source, played)
                        for oddity in played.oddities:
                            self.notices.append(f"{source}:{line}: hand {played.hand.id}: {oddity}")
                except HandError as error:
                    yield Skip(source, line, str(error))
        except OverlongError as error:
            yield Skip(source, error.line, f"{error}, so the rest is not a hand history")

    def _tournament(self, room: str, number: str, source: str) -> _Tournament:
        if (room, number) not in self._by_id:
            self._by_id[room, number] = _Tournament(source)
        return self._by_id[room, number]

    def _add_hand(self, source: str, new: RoomHand) -> None:
        tournament = self._tournament(new.header.room, new.header.tournament, source)
        if not tournament.hands:
            tournament.source = source
        known = tournament.hands.setdefault(new.hand.id, new)
        if known is new:
            return
        if (known.hand.actions, known.hand.payouts) != (new.hand.actions, new.hand.payouts):
            raise HandError(f"hand {new.hand.id}: another hand with this id was played differently")
        self.repeats += 1
        # One copy may have been cut off among its closing lines.
        tournament.hands[new.hand.id] = max(known, new, key=_detail)

    def games(self) -> list[Game]:
        """Oldest first."""
        games = [_game(*key, tournament) for key, tournament in self._by_id.items()]
        return sorted(games, key=lambda game: (game.started or datetime.max, game.key))


def _detail(played: RoomHand) -> int:
    return len(played.setting.bounties) + sum(bool(seat.hole) for seat in played.hand.seats)


def _game(room: str, number: str, tournament: _Tournament) -> Game:
    # GGPoker's ids do not rise with time, so they only break ties.
    played = sorted(
        tournament.hands.values(),
        key=lambda each: (each.header.time, len(each.hand.id), each.hand.id),
    )
    hands, summary = tuple(each.hand for each in played), tournament.summary
    last_seen = {seat.name: place for place, hand in enumerate(hands) for seat in hand.seats}
    title, started = (summary.title, summary.started) if summary else ("", None)
    terms = _terms(played, summary)
    return Game(
        id=number,
        series=number,
        room=room,
        source=tournament.source,
        entrants=tuple(map(Entrant, last_seen)),
        hands=hands,
        settings=tuple(
            each.setting._replace(final_table=True) if terms.one_table else each.setting
            for each in played
        ),
        eliminations=tuple(_eliminations(played, last_seen)),
        title=played[0].header.title if played else title,
        started=played[0].header.time if played else started,
        summary=summary,
        terms=terms,
    )


def _terms(played: list[RoomHand], summary: Summary | None) -> Terms:
    if played and played[0].header.cash:
        return Terms(Format.CASH)
    title = played[0].header.title if played else summary.title if summary else ""
    currency, buy_in = parse_money(title)
    entrants = summary.entrants if summary else None
    if "Battle Royale" in title:
        prizes = tuple(buy_in * each for each in ROYALE_PRIZES) if buy_in else ()
        return Terms(Format.BATTLE_ROYALE, False, currency, buy_in, None, ROYALE_ENTRANTS, prizes)
    if "Spin" in title:
        return Terms(Format.SPIN, True, entrants=entrants)
    bounties = "Bounty" in title or any(each.setting.heads for each in played)
    kind = Format.KNOCKOUT if bounties else Format.REGULAR
    return Terms(kind, False, currency, buy_in, None, entrants)


def _eliminations(played: list[RoomHand], last_seen: dict[str, int]) -> Iterator[Elimination]:
    """Marked `returned` where a rebuy line or a later hand shows the victim back."""
    for place, each in enumerate(played):
        for out in each.eliminations:
            back = out.victim in each.setting.rebuys or last_seen[out.victim] > place
            yield replace(out, returned=True) if back else out
