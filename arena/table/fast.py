"""The fast table: the tester's rules, chip for chip.

C plays on until a guest must answer or the hand ends, so sparring bots cost no Python.
"""

import ctypes
from collections.abc import Sequence

import numpy as np

from arena.sparring.bot import SparringBot
from arena.table.guest import Guest
from arena.table.record import ACTION, CARDS_DEALT, Deal, Game, Record, unpack_actions
from holdem.betting import MAX_CHIPS, MAX_SEATS, NOBODY, Betting
from holdem.blinds import next_button, open_round
from holdem.cards import Cards, card_set
from holdem.errors import UsageError
from holdem.hand import Hand, Seat, Street
from holdem.player import Turn
from holdem.rules import Rules
from holdem.system.native import INT, POINTER, UINT64, Kernel

MOST_PLAYERS = 9
MOST_ROUNDS = 99_999
LOG_SIZE = 64
CONTEST = Rules()

Player = SparringBot | Guest

_deal = Kernel("table_deal", INT, POINTER, POINTER)
_answer = Kernel("table_answer", INT, POINTER, INT, INT)
_resume = Kernel("table_resume", INT, POINTER)


class Play(ctypes.Structure):
    """The `Play` of fast.h."""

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
        ("play", Play),
        *((name, INT * MAX_SEATS) for name in ("stacks", "payouts")),
        ("logged", INT),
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
) -> Game:
    """Play one game, with the players in seat order.

    The seed alone fixes each round's cards and each sparring bot's draws, whatever is played.
    `decks` replaces the cards: for each round, two for each seat and then the board.
    `hero` is the seat that an ambusher picks on.
    """
    check_rules(rules, len(players))
    if len(names) != len(players):
        raise UsageError(f"{len(names)} names for {len(players)} players")
    rng = np.random.default_rng(seed)
    bots_seed = int(rng.integers(2**63))
    table = _Dealer(players, names, game, Play(bots_seed, Betting(hero), ranking=rules.ranking))
    if decks is None:
        shuffled = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (rules.rounds, 1)), axis=1)
        cards = [row.tobytes() for row in shuffled[:, :CARDS_DEALT]]
    else:
        cards = [_checked(deck, len(players)) for deck in decks]
    for seat, guest in table.guests.items():
        guest.start_game(rules, names, seat)

    records = []
    stacks, button = (rules.stack,) * len(players), 0
    for number in range(1, rules.rounds + 1):
        level = rules.level(number)
        stacks, button, blinds, _ = open_round(stacks, button, level)
        if blinds is None:
            break
        if number > len(cards):
            raise UsageError(f"there is no deck for round {number}")
        deal = Deal(len(stacks), number, button, *blinds, level.small_blind, level.ante, stacks)
        ctypes.memmove(deal.cards, cards[number - 1], len(cards[number - 1]))
        records.append(table.play(deal))
        stacks = table.stacks()
        button = next_button(stacks, button)
    return Game(game, tuple(names), rules, records, stacks, bots_seed)


def _checked(deck: Cards, seats: int) -> bytes:
    if card_set(deck).bit_count() != 2 * seats + 5:
        raise UsageError(f"a deck for {seats} seats has {2 * seats + 5} cards, not {len(deck)}")
    return bytes(deck)


class _Dealer:
    """Plays the hands of one game."""

    def __init__(
        self, players: Sequence[Player], names: Sequence[str], game: str, play: Play
    ) -> None:
        self.guests = {seat: each for seat, each in enumerate(players) if isinstance(each, Guest)}
        self._names, self._game = names, game
        bots = tuple(None if isinstance(each, Guest) else each.address for each in players)
        self._table = _Table(bots, play)
        self._address = ctypes.addressof(self._table)
        self._log = memoryview(self._table.log).cast("B")
        self._betting = self._table.play.betting

    def play(self, deal: Deal) -> Record:
        log, failed = b"", frozenset[int]()
        seat = _deal(self._address, ctypes.byref(deal))
        while True:
            log += self._log[: self._table.logged * ACTION.size]
            if seat == NOBODY:
                break
            if (guest := self.guests.get(seat)) is None:
                seat = _resume(self._address)
                continue
            turn = self._turn(deal, log, failed)
            move = turn.offer.nearest(guest.decide(turn))
            if guest.failure:
                failed |= {seat}
            seat = _answer(self._address, *move)
        record = Record(deal, log, self._table.payouts[: deal.seats], failed)
        if self.guests:
            hand = record.hand(self._game, self._names)
            for guest in self.guests.values():
                guest.observe(hand)
        return record

    def stacks(self) -> tuple[int, ...]:
        """After the hand just played."""
        return tuple(self._table.stacks[: len(self._names)])

    def _turn(self, deal: Deal, log: bytes, failed: frozenset[int]) -> Turn:
        seat, count = self._betting.to_act, deal.seats
        hole = tuple(deal.cards[2 * seat : 2 * seat + 2])
        seats = tuple(
            Seat(name, stack, hole if place == seat else (), (), place in failed)
            for place, (name, stack) in enumerate(
                zip(self._names, deal.stacks[:count], strict=True)
            )
        )
        board = tuple(deal.cards[2 * count : 2 * count + Street(self._betting.street).board_size])
        actions, big_blind = tuple(unpack_actions(log)), 2 * deal.small_blind
        hand = Hand(self._game, str(deal.round), seats, deal.button, big_blind, actions, board)
        return Turn(hand, seat, self._betting.offer)
