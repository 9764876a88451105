"""Dumps of PyPokerEngine's `round_result` messages as games.

A message tells the bets and the stacks after the round, but not those before it. They are the
stacks that the round before left. Without that round, the showdown's hands tell who took each pot.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from holdem.errors import FeltedError
from holdem.hand import Hand
from holdem.messages import Message, MessageError, chip_for, finished_hand, hand_so_far
from holdem.pots import open_pots, pots
from knockouts.rule import Cause, Elimination, eliminations
from replays.contest.reader import MAX_CHIPS, MAX_FAULTS, MAX_SEATS, stage_of, told_apart
from replays.files.json_values import split_values
from replays.files.walk import stem
from replays.game import CONTEST, Entrant, Game, Setting, Skip
from replays.whole_chips import in_whole_chips

STRENGTHS = (
    *("HIGHCARD", "ONEPAIR", "TWOPAIR", "THREECARD", "STRAIGHT", "FLASH", "FULLHOUSE"),
    *("FOURCARD", "STRAIGHTFLASH"),
)
"""In the engine's own spelling, weakest first."""


@dataclass
class _Rounds:
    """One game's, so far."""

    name: str
    last: Message
    """The latest `round_state`."""
    hands: list[Hand] = field(default_factory=list)
    exits: list[Elimination] = field(default_factory=list)

    def is_continued_by(self, state: Message) -> bool:
        same_seats = _column(state, "uuid") == _column(self.last, "uuid")
        return same_seats and state["round_count"] > self.last["round_count"]

    def add(self, message: Message) -> None:
        state = message["round_state"]
        follows = state["round_count"] == self.last["round_count"] + 1
        before, self.last = _column(self.last, "stack") if follows else None, state
        hand = _hand(message, before, self.name)
        out = eliminations(hand)
        for seat, chips in zip(hand.seats, before or (), strict=False):
            if chips and not seat.stack:
                self.exits.append(Elimination(self.name, hand.id, seat.name, (), Cause.BLINDS))
        self.hands.append(hand)
        self.exits += out

    def game(self, source: str) -> Game:
        last = in_whole_chips(self.hands[-1])
        entrants = tuple(map(Entrant, (seat.name for seat in last.seats), last.final_stacks))
        play = [(hand.seats, hand.board, hand.payouts) for hand in self.hands]
        key = hashlib.blake2b(repr(play).encode(), digest_size=6).hexdigest()
        settings = tuple(Setting(stage_of(hand)) for hand in self.hands)
        about = (self.name, self.name, CONTEST, source, entrants)
        return Game(*about, tuple(self.hands), settings, tuple(self.exits), key)


def read_round_results(source: str, blocks: Iterable[str]) -> Iterator[Game | Skip]:
    """A new game starts where the round's number falls back, or the seats change."""
    rounds, games, faults = None, 0, 0
    for line, content, fault in split_values(blocks):
        try:
            if fault:
                raise FeltedError(fault)
            message = _round_result(content)
            if message is None or (rounds and message["round_state"] == rounds.last):
                continue  # Another kind of message, or the same one as another seat heard it.
            if not (rounds and rounds.is_continued_by(message["round_state"])):
                if rounds and rounds.hands:
                    yield rounds.game(source)
                games += 1
                name = stem(source) if games == 1 else f"{stem(source)}#{games}"
                rounds = _Rounds(name, message["round_state"])
            rounds.add(message)
            faults = 0
        except (FeltedError, LookupError, TypeError, ValueError, AttributeError) as error:
            cause = (
                error if isinstance(error, FeltedError) else f"a damaged round_result ({error!r})"
            )
            yield Skip(source, line, str(cause))
            if (faults := faults + 1) == MAX_FAULTS:
                yield Skip(source, line, f"given up after {MAX_FAULTS} values that are no rounds")
                break
    if rounds and rounds.hands:
        yield rounds.game(source)


def _round_result(content: object) -> Message | None:
    """As the player's method gets it, or still in the engine's envelope."""
    if not isinstance(content, dict):
        raise MessageError("this JSON is not a round_result message")
    if isinstance(content.get("message"), dict):
        return _round_result(content["message"])
    if {"winners", "round_state"} <= content.keys():
        return content
    if content.keys() & {"message_type", "round_state"}:
        return None
    raise MessageError("this JSON is not a round_result message")


def _column(state: Message, key: str) -> list[float]:
    return [seat[key] for seat in state["seats"]]


def _hand(message: Message, before: Sequence[float] | None, game: str) -> Hand:
    state = message["round_state"]
    chip = chip_for(state, before or ())
    betting = hand_so_far(state, 0, (), game, chip)
    put_in, after = [chips / chip for chips in betting.contributions], _column(state, "stack")
    if (
        len(after) > MAX_SEATS
        or max(*after, *put_in, int(betting.id)) > MAX_CHIPS
        or not any(put_in)
    ):
        raise MessageError("it has no blinds, or more seats or chips than any real game")
    if before is None:
        won = _winnings(betting, message)
        before = [left - chips + paid for left, chips, paid in zip(after, won, put_in, strict=True)]
        for seat, start, paid in zip(state["seats"], before, put_in, strict=True):
            if start < paid - 1e-3 or (seat.get("state") == "allin" and start > paid + 1):
                raise MessageError("without the round before it, its pots cannot be told apart")
    blinds = replace(betting, actions=tuple(e for e in betting.actions if e.kind.is_forced))
    # Whoever put in nothing was not dealt in, and the blinds may have taken their chips.
    dealt_in = {action.seat for action in betting.actions}
    starts = [
        max(start - posted / chip, 0) if seat in dealt_in else after[seat]
        for seat, (start, posted) in enumerate(zip(before, blinds.contributions, strict=True))
    ]
    hand = finished_hand(state, starts, message.get("hand_info"), None, game, chip)
    pots(hand)
    return _with_distinct_names(hand)


def _winnings(betting: Hand, message: Message) -> list[int]:
    """What each seat took, in the table's own chips, as the engine pays: odd chips are lost."""
    uuids = _column(message["round_state"], "uuid")
    winners = {seat["uuid"] for seat in message["winners"]}
    shown = {info["uuid"]: _strength(info["hand"]) for info in message.get("hand_info") or ()}
    # The winners of the main pot all tie, and beat the rest, on any engine's ranking.
    order = [(len(STRENGTHS),) if uuid in winners else shown.get(uuid, ()) for uuid in uuids]
    won = [0] * len(uuids)
    for pot in open_pots(betting):
        best = max(order[seat] for seat in pot.eligible)
        takers = [seat for seat in pot.eligible if order[seat] == best]
        for seat in takers:
            won[seat] += int(pot.amount / betting.chip / len(takers))
    return won


def _strength(hand: Message) -> tuple[int, ...]:
    made, hole = hand["hand"], hand["hole"]
    return STRENGTHS.index(made["strength"]), made["high"], made["low"], hole["high"], hole["low"]


def _with_distinct_names(hand: Hand) -> Hand:
    named = told_apart([Entrant(seat.name) for seat in hand.seats])
    seats = (seat._replace(name=each.name) for seat, each in zip(hand.seats, named, strict=True))
    return replace(hand, seats=tuple(seats))
