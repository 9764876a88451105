"""One hand of a room's history. GGPoker and PokerStars differ too little to need two readers.

Only lines that move chips or show cards are read. Chat, time-outs and the like are passed over,
which is safe because a hand is kept only if its chips balance.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from holdem.cards import CARD_BY_NAME, Cards
from holdem.errors import FeltedError
from holdem.hand import Action, Hand, Kind, Seat, Street
from knockouts.rule import Elimination, eliminations
from replays.game import Setting
from replays.rooms.bounties import read_bounties, read_rebuys
from replays.rooms.header import HandError, Header, parse_chips, parse_header

MAX_SEATS = 10
STAGE_LEVELS = 5
RUSH_SEATS = 5

_TABLE = re.compile(
    r"^Table .{0,200}?(?:(\d\d?)-[Mm]ax .{0,40}?)?Seat #(\d\d?) is the button", re.M
)
_SEAT = re.compile(r"\nSeat (\d\d?): (.{1,100}) \((\S{1,30}) in chips(.*)")
_COLLECTED = re.compile(r"(.{1,100}) collected (\S+) from (?:main |side )?pot\b[- \d]*")
_UNCALLED = re.compile(r"Uncalled bet \((\S+)\) returned to (.+)")
_DEALT = re.compile(r"Dealt to (.{1,100}) \[([^]]*)\]")
_REVEALED = re.compile(r"\nSeat (\d\d?): .{1,140} (?:showed|mucked) \[([^]\n]*)\]")
_TOTAL = re.compile(r"\nTotal pot (\d[\d,.]*)[ \n]")
_MARKER = re.compile(r"\*\*\* (.*?) \*\*\*(.*)")
_CHIPS = re.compile(r"(calls|bets|posts [a-z &]+|raises \S+ to) (\S+)(?: and is all-in)?")
_STREETS = {"FLOP": Street.FLOP, "TURN": Street.TURN, "RIVER": Street.RIVER}
_PLAIN_MARKERS = ("HOLE CARDS", "PRE-FLOP", "SHOW DOWN", "SHOWDOWN")
_POSTS = {"ante": Kind.ANTE, "small blind": Kind.SMALL_BLIND}


class RoomHand(NamedTuple):
    header: Header
    hand: Hand
    setting: Setting
    eliminations: list[Elimination]
    oddities: list[str]
    """Faults that leave the chips and the knockouts beyond doubt."""


def parse_hand(text: str) -> RoomHand:
    """Raises HandError with the reason why a hand cannot be used."""
    first_line, _, _ = text.partition("\n")
    header = parse_header(first_line)
    try:
        return _parse(header, text)
    except FeltedError as error:
        reason = str(error).removeprefix(f"hand {header.hand}: ")
        raise HandError(f"hand {header.hand}: {reason}") from None


def _parse(header: Header, text: str) -> RoomHand:
    play, _, summary = text.partition("\n*** SUMMARY ***")
    if "\n*** 3rd STREET" in play or "\n*** DEALING HANDS" in play:
        raise HandError("stud and draw games are not read")
    listed = [seat for seat in _SEAT.findall(play) if "out of hand" not in seat[3]]
    layout = _TABLE.search(play)
    if " collected " not in play:
        raise HandError("it is cut off or was cancelled: nobody collects the pot")
    if layout is None or not 2 <= len(listed) <= MAX_SEATS:
        raise HandError(f"it does not list a button and 2 to {MAX_SEATS} seats")
    listed.sort(key=lambda seat: int(seat[0]))
    numbers = [int(seat[0]) for seat in listed]
    table = _Table([seat[1].strip() for seat in listed], [parse_chips(seat[2]) for seat in listed])
    table.play(play.split("\n")[1:])
    table.settle(_TOTAL.search(summary))
    if "showed" in summary or "mucked" in summary:
        for number, cards in _REVEALED.findall(summary):
            if int(number) in numbers:
                table.show(numbers.index(int(number)), cards)

    # The button may be on an empty seat, and the last player before it then has its place.
    button = (sum(number <= int(layout[2]) for number in numbers) - 1) % len(numbers)
    hand = table.hand(header, button)
    out = eliminations(hand)
    setting = Setting(_stage(header, int(layout[1] or 0)), header.time)
    if out:
        bounties = read_bounties(text, table.names)
        setting = setting._replace(bounties=bounties, rebuys=read_rebuys(text, table.names))
        if "hi/lo" in header.variant:
            out = [_as_paid(elimination, setting) for elimination in out]
    return RoomHand(header, hand, setting, out, table.oddities)


def _as_paid(elimination: Elimination, setting: Setting) -> Elimination:
    """A hi/lo pot's bounty goes to the high hand alone, which only the bounty line tells."""
    paid = {bounty.winner for bounty in setting.bounties if bounty.victim == elimination.victim}
    by = tuple(name for name in elimination.by if name in paid)
    return replace(elimination, by=by or elimination.by)


def _stage(header: Header, table_size: int) -> str:
    if header.hand.startswith("BR") or "Battle Royale" in header.title:
        return "rush" if 0 < table_size <= RUSH_SEATS else "final table"
    if not header.level:
        return "no level"
    first = (header.level - 1) // STAGE_LEVELS * STAGE_LEVELS + 1
    return f"levels {first}–{first + STAGE_LEVELS - 1}"


@lru_cache(maxsize=1 << 14)
def _verb(text: str) -> tuple[Kind, int, bool] | None:
    """An action's kind and chips, and whether those are the street's total or are added to it."""
    if text == "checks":
        return Kind.CALL, 0, False
    if text == "folds" or text.startswith("folds ["):
        return Kind.FOLD, 0, False
    found = _CHIPS.fullmatch(text[:100])
    if found is None:
        return None
    verb, chips = found[1], parse_chips(found[2])
    if verb.startswith("posts"):
        post = verb.removeprefix("posts ").removeprefix("the ")
        return _POSTS.get(post, Kind.BIG_BLIND), chips, False
    return Kind.CALL if verb == "calls" else Kind.RAISE, chips, verb.startswith("raises")


def _cards(text: str) -> Cards:
    """The cards named in some brackets. Converted histories may hide one as `??`."""
    names = text.replace("[", " ").replace("]", " ").replace("10", "T").split()
    return tuple(CARD_BY_NAME[name] for name in names if name in CARD_BY_NAME)


class _Table:
    """Follows the chips and the cards through a hand's lines."""

    def __init__(self, names: list[str], stacks: list[int]) -> None:
        self.names, self._stacks = names, stacks
        self._seat_of = {name: seat for seat, name in enumerate(names)}
        if len(self._seat_of) < len(names):
            raise HandError("two seats have the same name")
        self._actions: list[Action] = []
        self._put_in = [0] * len(names)
        self._collected = [0] * len(names)
        self._returned = [0] * len(names)
        self._holes: list[Cards] = [()] * len(names)
        self._board: Cards = ()
        self.oddities: list[str] = []

    def play(self, lines: list[str]) -> None:
        street, bets = Street.PREFLOP, [0] * len(self.names)
        for line in lines:
            line = line.strip()
            name, _, said = line.rpartition(": ")
            seat = self._seat_of.get(name)
            if seat is not None and (verb := _verb(said)):
                kind, chips, is_total = verb
                paid = chips - bets[seat] if is_total else chips
                if paid < 0:
                    raise HandError(f"{name} raises to less than their bet")
                self._put_in[seat] += paid
                if kind is not Kind.ANTE and kind is not Kind.FOLD:
                    chips = bets[seat] = bets[seat] + paid
                self._actions.append(Action(seat, street, kind, chips, paid))
            elif line.startswith("*** ") and (marker := _MARKER.match(line)):
                if marker[1] in _STREETS and _STREETS[marker[1]] == street + 1:
                    street, bets = _STREETS[marker[1]], [0] * len(self.names)
                    self._board = _cards(marker[2])
                elif marker[1] not in _PLAIN_MARKERS:
                    raise HandError(f"*** {marker[1][:30]} *** has no place in a tournament hand")
            elif found := " collected " in line and _COLLECTED.fullmatch(line):
                self._pay(self._collected, found[1], found[2])
            elif found := line.startswith("Uncalled") and _UNCALLED.match(line):
                self._pay(self._returned, found[2], found[1])
            elif "[" in line:
                self._read_cards(line)

    def _read_cards(self, line: str) -> None:
        if dealt := _DEALT.match(line):
            name, cards = dealt.groups()
        else:
            name, _, rest = line.partition(": shows [")
            cards = rest.partition("]")[0]
        if name in self._seat_of:
            self.show(self._seat_of[name], cards)

    def _pay(self, ledger: list[int], name: str, chips: str) -> None:
        if name in self._seat_of:
            ledger[self._seat_of[name]] += parse_chips(chips)

    def show(self, seat: int, text: str) -> None:
        """One card shown alone is not a holding."""
        cards = _cards(text)
        if len(cards) > max(1, len(self._holes[seat])):
            self._holes[seat] = cards

    def settle(self, total: re.Match[str] | None) -> None:
        """Check that chips in equal chips out."""
        put_in, collected = self._put_in, sum(self._collected)
        for name, chips, stack in zip(self.names, put_in, self._stacks, strict=True):
            if chips > stack:
                raise HandError(f"it does not balance: {name} bets {chips} of {stack} chips")
        *_, called, most = sorted(put_in)
        if any(map(int.__gt__, self._returned, put_in)):
            raise HandError("it does not balance: a player takes back more than they bet")
        if not any(self._returned) and sum(put_in) - collected == most - called:
            # Histories before 2008 return an uncalled bet without a word.
            self._returned[put_in.index(most)] = most - called
        pot = sum(put_in) - sum(self._returned)
        if pot != collected or not pot:
            raise HandError(f"it does not balance: {pot} chips went in and {collected} came out")
        if total and parse_chips(total[1]) not in (pot, sum(put_in)):
            self.oddities.append(f"the pot is {pot} chips, though the summary says {total[1]}")

    def hand(self, header: Header, button: int) -> Hand:
        dealt = [*self._board, *(card for hole in self._holes for card in hole)]
        if len(set(dealt)) < len(dealt) or len(self._board) > 5:
            self.oddities.append("its cards are impossible, so only its chips are used")
            self._board, self._holes = (), [()] * len(self.names)
        seats = tuple(map(Seat, self.names, self._stacks, self._holes))
        payouts = tuple(map(int.__add__, self._collected, self._returned))
        posts = (action.paid for action in self._actions if action.kind.is_forced)
        return Hand(
            game=header.tournament,
            id=header.hand,
            seats=seats,
            button=button,
            big_blind=header.big_blind or max(posts, default=0) or 1,
            actions=tuple(self._actions),
            board=self._board,
            payouts=payouts,
            variant=header.variant,
        )
