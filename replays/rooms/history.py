"""One hand of a room's history. GGPoker and PokerStars differ too little to need two readers.

Only lines that move chips or show cards are read. Chat, time-outs and the like are passed over,
which is safe because a hand is kept only if its chips balance.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from operator import add, eq, gt, sub
from typing import NamedTuple

from holdem.cards import CARD_BY_NAME, Cards
from holdem.errors import FeltedError
from holdem.hand import Action, Hand, Kind, Seat, Street
from knockouts.rule import Elimination, eliminations
from replays.game import Setting
from replays.rooms.bounties import read_bounties, read_rebuys
from replays.rooms.cash import in_chips, settled_by_cards, table_name
from replays.rooms.header import HandError, Header, parse_chips, parse_header
from replays.rooms.money import parse_money

MAX_SEATS = 10
STAGE_LEVELS = 5
RUSH_SEATS = 5

_BUTTON = re.compile(r"Seat #(\d\d?) is the button")
_TABLE_SIZE = re.compile(r" (\d\d?)-[Mm]ax [^']*$")
_SEAT_NUMBER = re.compile(r"Seat (\d\d?): ")
_SEAT = re.compile(r"\nSeat (\d\d?): (.{1,100}) \((\S{1,30}) in chips(?!.*out of hand).*")
_HEAD = re.compile(r"\nSeat \d\d?: (.{1,100}) \(\S{1,30} in chips, (\S+) bounty\)")
_COLLECTED = re.compile(r"(.{1,100}) collected (\S+) from (?:main |side )?pot\b[- \d]*")
_UNCALLED = re.compile(r"Uncalled bet \((\S+)\) returned to (.+)")
_DEALT = re.compile(r"Dealt to (.{1,100}) \[([^]]*)\]")
_REVEALED = re.compile(r"ed \[([^]\n]{0,30})\]")
"""After `showed` or `mucked`."""
_TOTAL = re.compile(r"\nTotal pot (\d[\d,.]*)[ \n]")
_MARKER = re.compile(r"\*\*\* (.*?) \*\*\*(.*)")
_CHIPS = re.compile(r"(calls|bets|posts [a-z &]+|raises \S+ to) (\S+)(?: and is all-in)?")
_STREETS = {"FLOP": Street.FLOP, "TURN": Street.TURN, "RIVER": Street.RIVER}
_PLAIN_MARKERS = {"HOLE CARDS", "PRE-FLOP", "SHOW DOWN", "SHOWDOWN"}
_PLAIN_LINES = {"", *(f"*** {marker} ***" for marker in _PLAIN_MARKERS)}
_POSTS = {"ante": Kind.ANTE, "small blind": Kind.SMALL_BLIND}


class RoomHand(NamedTuple):
    header: Header
    hand: Hand
    setting: Setting
    eliminations: list[Elimination]
    oddities: list[str]
    """Faults that leave the chips and the knockouts beyond doubt."""


def parse_hand(text: str, *, cash: bool = False) -> RoomHand:
    """Raises HandError with the reason why a hand cannot be used."""
    if "\nSeat " not in text:  # Pasted into an email, perhaps, and indented.
        text = "\n".join(line.lstrip() for line in text.split("\n"))
    first_line, _, _ = text.partition("\n")
    header = parse_header(first_line, cash=cash)
    try:
        if header.cash:
            header, text = header._replace(tournament=table_name(text)), in_chips(text)
        return _parse(header, text)
    except FeltedError as error:
        reason = str(error).removeprefix(f"hand {header.hand}: ")
        raise HandError(f"hand {header.hand}: {reason}") from None


def _parse(header: Header, text: str) -> RoomHand:
    play, _, summary = text.partition("\n*** SUMMARY ***")
    layout = _BUTTON.search(play)
    if layout is None and "*** 3rd STREET" in play:
        raise HandError("stud games are not read")
    if " collected " not in play and not (header.cash and summary):
        raise HandError("it is cut off or was cancelled: nobody collects the pot")
    # The pieces are the lines above the seats, then number, name, chips and what follows each.
    pieces = _SEAT.split(play)
    numbers, names = list(map(int, pieces[1::4])), list(map(str.strip, pieces[2::4]))
    if layout is None or not 2 <= len(numbers) <= MAX_SEATS or numbers != sorted(numbers):
        raise HandError(f"it does not list a button, and 2 to {MAX_SEATS} seats in order")
    table = _Table(names, list(map(parse_chips, pieces[3::4])))
    table.play("".join(pieces[4::4]).split("\n"))
    if not header.cash:
        table.settle(_TOTAL.search(summary))
    for shown in _REVEALED.finditer(summary):
        line = _SEAT_NUMBER.match(summary, summary.rfind("\n", 0, shown.start()) + 1)
        if line and int(line[1]) in numbers:
            table.show(numbers.index(int(line[1])), shown[1])

    # The button may be on an empty seat, and the last player before it then has its place.
    button = (bisect(numbers, int(layout[1])) - 1) % len(numbers)
    hand = table.hand(header, button)
    if header.cash:
        return RoomHand(header, settled_by_cards(hand), Setting("cash", header.time), [], [])
    out = eliminations(hand) if table.has_all_in else []
    stage = _stage(header, pieces[0])
    setting = Setting(stage, header.time, final_table=stage == "final table")
    if " bounty)" in play:
        heads = {name.strip(): parse_money(money)[1] for name, money in _HEAD.findall(play)}
        setting = setting._replace(heads=tuple(heads.get(name) or 0.0 for name in names))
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


def _stage(header: Header, seating: str) -> str:
    if header.hand.startswith("BR") or "Battle Royale" in header.title:
        size = _TABLE_SIZE.search(seating[-100:])
        return "rush" if size and int(size[1]) <= RUSH_SEATS else "final table"
    if not header.level:
        return "no level"
    first = (header.level - 1) // STAGE_LEVELS * STAGE_LEVELS + 1
    return f"levels {first}–{first + STAGE_LEVELS - 1}"


@lru_cache(maxsize=1 << 14)
def _verb(text: str) -> tuple[Kind, int, bool, bool] | None:
    """The kind, the chips, whether they count towards the street's bet, and whether they are its
    new total rather than an addition."""
    text = text.strip()
    if text == "checks":
        return Kind.CALL, 0, True, False
    if text == "folds" or text.startswith("folds ["):
        return Kind.FOLD, 0, False, False
    found = _CHIPS.fullmatch(text[:100])
    if found is None:
        return None
    verb, chips = found[1], parse_chips(found[2])
    if verb.startswith("posts"):
        kind = _POSTS.get(verb.removeprefix("posts ").removeprefix("the "), Kind.BIG_BLIND)
        return kind, chips, kind is not Kind.ANTE, False
    kind = Kind.CALL if verb == "calls" else Kind.RAISE
    return kind, chips, True, verb.startswith("raises")


def _cards(text: str) -> Cards:
    """The cards named in some brackets. Converted histories may hide one as `??`."""
    names = text.replace("[", " ").replace("]", " ").replace("10", "T").split()
    return tuple([CARD_BY_NAME[name] for name in names if name in CARD_BY_NAME])


class _Table:
    """Follows the chips and the cards through a hand's lines."""

    def __init__(self, names: Sequence[str], stacks: Sequence[int]) -> None:
        self.names, self._stacks = names, stacks
        self._seat_of = {name: seat for seat, name in enumerate(names)}
        if len(self._seat_of) < len(names):
            raise HandError("two seats have the same name")
        self._actions: list[Action] = []
        self._put_in = [0] * len(names)
        self._collected = [0] * len(names)
        self._returned = [0] * len(names)
        self._holes: list[Cards] = [()] * len(names)
        self._board_text = ""
        self.oddities: list[str] = []

    @property
    def has_all_in(self) -> bool:
        return any(map(eq, self._put_in, self._stacks))

    def play(self, lines: list[str]) -> None:
        """Most of the reading time is spent in this loop, hence the local names."""
        seat_of, put_in, record = self._seat_of.get, self._put_in, self._actions.append
        street, bets, new = Street.PREFLOP, [0] * len(self.names), tuple.__new__
        for line in lines:
            name, _, said = line.rpartition(": ")
            seat = seat_of(name)
            if seat is not None and (verb := _verb(said)):
                kind, paid, is_bet, is_total = verb
                amount = paid
                if is_bet:
                    if is_total and (paid := paid - bets[seat]) < 0:
                        raise HandError(f"{name} raises to less than their bet")
                    amount = bets[seat] = bets[seat] + paid
                put_in[seat] += paid
                record(new(Action, (seat, street, kind, amount, paid)))
            elif line in _PLAIN_LINES:
                continue
            elif line[:4] == "*** " and (marker := _MARKER.match(line)):
                if _STREETS.get(marker[1]) == street + 1:
                    street, bets = _STREETS[marker[1]], [0] * len(bets)
                    self._board_text = marker[2]
                elif marker[1] not in _PLAIN_MARKERS:
                    raise HandError(
                        f"*** {marker[1][:30]} *** has no place in a hold'em or Omaha tournament"
                    )
            elif found := " collected " in line and _COLLECTED.fullmatch(line):
                self._pay(self._collected, found[1], found[2])
            elif found := "Uncalled" in line and _UNCALLED.match(line):
                self._pay(self._returned, found[2].rstrip(), found[1])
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
        left = list(map(sub, self._stacks, put_in))
        if min(left) < 0:
            seat = left.index(min(left))
            chips = f"{put_in[seat]} of {self._stacks[seat]} chips"
            raise HandError(f"it does not balance: {self.names[seat]} bets {chips}")
        *_, called, most = sorted(put_in)
        if any(map(gt, self._returned, put_in)):
            raise HandError("it does not balance: a player takes back more than they bet")
        if not any(self._returned) and sum(put_in) - collected == most - called:
            # Histories before 2008 return an uncalled bet without a word.
            self._returned[put_in.index(most)] = most - called
        pot = sum(put_in) - sum(self._returned)
        if pot != collected or not pot:
            raise HandError(f"it does not balance: {pot} chips went in and {collected} came out")
        if total and parse_chips(total[1]) not in (pot, sum(put_in)):
            self.oddities.append(f"the pot is {pot} chips, though the summary says {total[1]}")

    def _big_blind(self, header: Header) -> int:
        """As posted, since a header may give the next level's. An all-in post may be short."""
        small = most = 0
        left = list(self._stacks)
        for seat, _, kind, amount, paid in self._actions:
            if kind < Kind.ANTE:
                break
            left[seat] -= paid
            most = max(most, paid)
            if left[seat] and kind is Kind.BIG_BLIND and amount:
                return amount
            if left[seat] and kind is Kind.SMALL_BLIND:
                small = amount
        nominal = header.big_blind if small in (0, header.small_blind) else 2 * small
        return max(nominal, most, 1)

    def hand(self, header: Header, button: int) -> Hand:
        board = _cards(self._board_text)
        dealt = sum(self._holes, board)
        if len(set(dealt)) < len(dealt) or len(board) > 5:
            self.oddities.append("its cards are impossible, so only its chips are used")
            board, self._holes = (), [()] * len(self.names)
        rows = zip(self.names, self._stacks, self._holes, repeat(()), repeat(False))
        seats = tuple(map(tuple.__new__, repeat(Seat), rows))
        payouts = tuple(map(add, self._collected, self._returned))
        big_blind, actions = self._big_blind(header), tuple(self._actions)
        game, variant = header.tournament, header.variant
        return Hand(game, header.hand, seats, button, big_blind, actions, board, payouts, variant)
