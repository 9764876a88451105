"""The fast table: the tester's rules, chip for chip.

C plays on until a guest must answer or the blinds need thought, so sparring bots cost no Python.
"""

import ctypes
from collections.abc import Callable, Sequence

import numpy as np

from arena.sparring.bot import SparringBot
from arena.table.guest import Guest
from arena.table.record import ACTION, CARDS_DEALT, Deal, PlayedGame, Record, column
from arena.table.running import RunningHand
from holdem.betting import MAX_CHIPS, MAX_SEATS, NOBODY, Betting
from holdem.blinds import next_button, open_round
from holdem.cards import Cards, card_set
from holdem.errors import UsageError
from holdem.hand import Hand, Street
from holdem.rules import Rules
from holdem.system.native import INT, POINTER, UINT64, Kernel

MOST_PLAYERS = 9
MOST_ROUNDS = 99_999
LOG_SIZE = 128
CONTEST = Rules()

Player = SparringBot | Guest

_deal = Kernel("table_deal", INT, POINTER)
_answer = Kernel("table_answer", INT, POINTER, INT, INT)
_resume = Kernel("table_resume", INT, POINTER)


class HandInPlay(ctypes.Structure):
    """The `HandInPlay` of fast.h."""

    _fields_ = (
        ("seed", UINT64),
        ("betting", Betting),
        ("cards", UINT64 * (MAX_SEATS + len(Street))),
        ("turns", ctypes.c_uint16 * (MAX_SEATS * len(Street))),
        ("ranking", INT),
    )


class _Table(ctypes.Structure):
    _fields_ = (
        ("bots", POINTER * MAX_SEATS),
        ("play", HandInPlay),
        ("records", POINTER),
        *((name, INT) for name in ("played", "last", "written", "logged")),
        ("log", INT * (5 * LOG_SIZE)),
    )


def check_rules(rules: Rules, seats: int) -> None:
    """Refuse a game that could not start, or whose chips would overflow."""
    if not 2 <= seats <= MOST_PLAYERS:
        raise UsageError(f"a table seats 2 to {MOST_PLAYERS} players, not {seats}")
    if not 1 <= rules.rounds <= MOST_ROUNDS:
        raise UsageError(f"a game has 1 to {MOST_ROUNDS:,} rounds, not {rules.rounds}")
    first = rules.level(1)
    for level in (first, *rules.levels):
        if level.round < 1 or level.small_blind < 1 or level.ante < 0:
            raise UsageError(
                f"round {level.round}: rounds and small blinds start at 1, and antes at 0"
            )
    least, most = 2 * first.small_blind + first.ante, MAX_CHIPS // MAX_SEATS
    if not least <= rules.stack <= most:
        raise UsageError(f"a stack must be from {least:,} to {most:,} chips, not {rules.stack:,}")


def play_game(
    players: Sequence[Player],
    names: Sequence[str],
    *,
    seed: int | Sequence[int],
    rules: Rules = CONTEST,
    game: str = "",
    decks: Sequence[Cards] | None = None,
    hero: int = NOBODY,
    on_hand: Callable[[Hand], None] | None = None,
) -> PlayedGame:
    """Play one game, with the players in seat order.

    The seed alone fixes each round's cards and each sparring bot's draws, whatever is played.
    `decks` replaces the cards: for each round, two for each seat and then the board.
    `hero` is the seat that an ambusher picks on.
    `on_hand` is given each finished hand with everybody's cards, after the guests have seen it.
    """
    check_rules(rules, len(players))
    if len(names) != len(players):
        raise UsageError(f"{len(names)} names for {len(players)} players")
    rng = np.random.default_rng(seed)
    bots_seed = int(rng.integers(2**63))
    records = (Record * rules.rounds)()
    cards = column(records, Deal.cards.offset, np.uint8, CARDS_DEALT)
    if decks is None:
        deck = np.arange(52, dtype=np.uint8)
        cards[:] = rng.permuted(np.broadcast_to(deck, (rules.rounds, 52)), axis=1)[:, :CARDS_DEALT]
    for row, given in zip(cards, decks or (), strict=False):
        row[: 2 * len(players) + 5] = _checked(given, len(players))
    play = HandInPlay(bots_seed, Betting(hero), ranking=rules.ranking)
    dealer = _Dealer(players, names, game, play, records, on_hand)
    for seat, guest in dealer.guests.items():
        guest.start_game(rules, names, seat)

    rounds = rules.rounds if decks is None else min(len(decks), rules.rounds)
    stacks, button = (rules.stack,) * len(players), 0
    while (number := dealer.played + 1) <= rules.rounds:
        level = rules.level(number)
        stacks, button, blinds, _ = open_round(stacks, button, level)
        if blinds is None:
            break
        if number > rounds:
            raise UsageError(f"there is no deck for round {number}")
        deal = Deal(len(stacks), number, button, *blinds, level.small_blind, level.ante, stacks)
        changes = [each.round - 1 for each in rules.levels if each.round > number]
        last = dealer.play(deal, until=min([rounds, *changes]))
        stacks = tuple(last.stacks[: len(players)])
        button = next_button(stacks, last.deal.button)
    played = (Record * dealer.played).from_buffer(records)
    return PlayedGame(game, tuple(names), rules, played, bytes(dealer.log), stacks, bots_seed)


def _checked(deck: Cards, seats: int) -> Cards:
    if card_set(deck).bit_count() != 2 * seats + 5:
        raise UsageError(f"a deck for {seats} seats has {2 * seats + 5} cards, not {len(deck)}")
    return deck


class _Dealer:
    """Plays the hands of one game."""

    def __init__(
        self,
        players: Sequence[Player],
        names: Sequence[str],
        game: str,
        play: HandInPlay,
        records: "ctypes.Array[Record]",
        on_hand: Callable[[Hand], None] | None,
    ) -> None:
        self.guests = {seat: each for seat, each in enumerate(players) if isinstance(each, Guest)}
        self._on_hand = on_hand
        self.log = bytearray()
        self._names, self._game, self._records = names, game, records
        bots = tuple(None if isinstance(each, Guest) else each.address for each in players)
        self._table = _Table(bots, play, ctypes.addressof(records))
        self._address = ctypes.addressof(self._table)
        self._latest = memoryview(self._table.log).cast("B")
        self._betting = self._table.play.betting

    @property
    def played(self) -> int:
        return int(self._table.played)

    def play(self, deal: Deal, until: int) -> Record:
        """Play a hand, and return the last record. Sparring bots alone go on `until` a round."""
        record: Record = self._records[self.played]
        deal.cards = record.deal.cards
        record.deal = deal
        is_watched = self.guests or self._on_hand
        self._table.last = deal.round if is_watched else until
        hand = RunningHand(self._game, self._names, record, self._betting)
        seat = _deal(self._address)
        while True:
            logged = self._latest[: self._table.logged * ACTION.size]
            self.log += logged
            if is_watched:
                hand.log += logged
            if seat == NOBODY:
                break
            if (guest := self.guests.get(seat)) is None:
                seat = _resume(self._address)
                continue
            move = guest.act(hand)
            if guest.failure:
                record.failed |= 1 << seat
            seat = _answer(self._address, *move)
        for guest in self.guests.values():
            guest.finish(hand)
        if self._on_hand:
            self._on_hand(hand.finished)
        last: Record = self._records[self.played - 1]
        return last
