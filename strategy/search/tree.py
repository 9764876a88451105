"""The search's view of the table, as the C of tree.h wants it."""

import ctypes
from collections.abc import Mapping

import numpy as np

from holdem.betting import MAX_SEATS, Betting
from holdem.errors import UsageError
from holdem.hand import Hand
from holdem.rules import Ranking
from holdem.system.arrays import Floats
from holdem.system.native import DOUBLE, FLOAT, INT, POINTER, Kernel
from strategy.config import Config
from strategy.opponents.history import History
from strategy.opponents.model import Model
from strategy.opponents.network import BASIS, CHOICES
from strategy.opponents.read import Read, traits_by_seat
from strategy.opponents.tiers import TIERS
from strategy.opponents.traits import TRAITS
from strategy.search.policy import Policy
from strategy.search.table_value import TableValue

MOST_NODES = 32_000
SHARPNESS = 2
"""Makes the hero's later play more decided than the policy's own."""
PLAIN_CHIPS, PLAIN_PLAY = TableValue(), Config(margin=0, weak_margin=0)
USUAL_RAREST_LINE = 0.02


_read_outlines = Kernel("read_outlines", None, POINTER, POINTER, POINTER)


class _Outline(ctypes.Structure):
    _fields_ = (("street", INT), ("weights", FLOAT * TIERS))


class _Node(ctypes.Structure):
    _fields_ = (
        ("plan", FLOAT * (BASIS * CHOICES)),
        ("pointers", POINTER * (2 + CHOICES)),
        ("best_choices", ctypes.c_uint8 * TIERS),
        ("worths", FLOAT * TIERS),
        ("choice", INT),
        ("chance", FLOAT),
        ("outline", _Outline),
        ("betting", Betting),
    )


class _Struct(ctypes.Structure):
    _fields_ = (
        ("policy", POINTER),
        ("reads", POINTER * MAX_SEATS),
        ("traits", FLOAT * (MAX_SEATS * len(TRAITS))),
        ("tiers", POINTER),
        ("outlines", _Outline * MAX_SEATS),
        ("nodes", POINTER),
        *((name, INT) for name in ("most_nodes", "node_count", "root_count")),
        *((name, INT) for name in ("street", "hero", "ranking", "stops_at_the_flop", "failed")),
        *((name, FLOAT) for name in ("bet_scale", "margin", "weak_margin", "rarest_line")),
        ("sharpness", FLOAT),
        ("value", TableValue),
        *((name, DOUBLE) for name in ("worth_now", "worth_of_a_chip", "loss_aversion", "at_stake")),
    )


class Tree:
    """The memory for one search at a time."""

    def __init__(self, policy: Policy, config: Config = PLAIN_PLAY) -> None:
        self.reads: dict[int, Read] = {}
        self.seated = 0
        """The seats that it knows, as a bit mask."""
        self._nodes = np.empty(MOST_NODES * ctypes.sizeof(_Node), np.uint8)
        self._struct = _Struct(
            nodes=self._nodes.ctypes.data,
            most_nodes=MOST_NODES,
            bet_scale=config.bet_scale,
            margin=config.margin,
            weak_margin=config.weak_margin,
            rarest_line=USUAL_RAREST_LINE,
            sharpness=SHARPNESS,
        )
        self.traits: Floats = np.frombuffer(self._struct.traits, "f4").reshape(MAX_SEATS, -1)
        """By seat."""
        self.address = ctypes.addressof(self._struct)
        self._ticket = 0
        self.follow(policy)

    def follow(self, policy: Policy) -> None:
        """Play the hero's moves before the flop by this policy, from the next search on."""
        self.lend()
        self.policy, self._struct.policy = policy, policy.network.address

    def lend(self) -> int:
        """Give the memory to a new search, which shows this ticket to use it."""
        self._ticket += 1
        return self._ticket

    def check(self, ticket: int) -> None:
        if ticket != self._ticket:
            raise UsageError("this tree has since been given to another search")

    @property
    def hero(self) -> int:
        return int(self._struct.hero)

    @property
    def ranking(self) -> Ranking:
        return Ranking(self._struct.ranking)

    @property
    def loss_aversion(self) -> float:
        """In the search under way, a lost stack costs this many times its chips."""
        return float(self._struct.loss_aversion)

    def seat(
        self, hand: Hand, hero: int, reads: Mapping[int, Read], member: Model | None = None
    ) -> None:
        """`reads` has every other seat of `hand`. Every chip is worth the same until `value`.

        A `member` of the ensemble plays the opponents in place of the reads' own model.
        """
        if not 0 <= hero < len(hand.seats) <= MAX_SEATS:
            raise UsageError(f"hand {hand.id}: cannot search for seat {hero}")
        self.lend()
        struct = self._struct
        self.reads, self.seated, struct.hero, struct.failed = {}, 1 << hero, hero, 0
        for place, seat in enumerate(hand.seats):
            if place != hero and seat.stack:
                self.seated |= 1 << place
                self.reads[place] = read = reads[place].seen_by(member or reads[place].model)
                struct.reads[place] = read.address
                struct.failed |= seat.failed << place
                self._tiers = read.model.tiers
        if self.seated == 1 << hero:
            raise UsageError(f"hand {hand.id}: seat {hero} has no opponent")
        self.traits[:] = traits_by_seat(hand, hero, reads)
        struct.tiers = self._tiers.ctypes.data
        _read_outlines(self.address, None, None)
        self.value(PLAIN_CHIPS)

    def read(self, history: History, now: Betting) -> None:
        """Narrow the outlines of the opponents' ranges by the hand so far."""
        _read_outlines(self.address, history.address, ctypes.byref(now))

    def look_ahead(self, rarest_line: float, stops_at_the_flop: bool = False) -> None:
        """Walk the lines whose chance is at least this. A rollout that stops at the flop takes the
        lookahead's value for it, in place of dealing the board."""
        self._struct.rarest_line, self._struct.stops_at_the_flop = rarest_line, stops_at_the_flop

    def value(self, table: TableValue, ranking: Ranking = Ranking.TESTER) -> None:
        """Say how a hand's end is judged."""
        self._struct.value, self._struct.ranking = table, ranking
