"""Practice for the rollout policy: the search values every choice at each turn before the flop."""

import ctypes
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.betting import MAX_SEATS, Betting
from holdem.cards import CLASS_NAMES
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Rules
from holdem.system.arrays import Floats
from holdem.system.native import FLOAT, INT, POINTER, UINT64, Kernel
from strategy.config import Config
from strategy.opponents.network import CHOICES
from strategy.opponents.read import Read
from strategy.opponents.traits import POLICY_INPUTS
from strategy.search.policy import Policy
from strategy.search.schedule import schedule_after
from strategy.search.table_value import TableValue
from strategy.search.tree import Tree
from strategy.search.utility import HORIZON, utility_at

HANDS_A_TABLE = 4
MIXED_SHARE = 0.4
"""Of the tables, those whose players are drawn one by one, and did not sit together."""
BIG_BLIND, CHIPS = 30, 13_500

LESSON = np.dtype(
    [
        ("inputs", np.float32, POLICY_INPUTS),
        ("values", np.float32, (CHOICES, len(CLASS_NAMES))),
        ("weights", np.float32, len(CLASS_NAMES)),
        *(("closed", np.float32, CHOICES), ("pot", np.float32), ("loss_aversion", np.float32)),
    ]
)
Lessons = NDArray[Any]
Table = Sequence[Read]
"""The reads on one table's players at some moment of a series."""

_practise = Kernel("practise", INT, POINTER, POINTER, INT, UINT64, POINTER, INT)
_practice_gain = Kernel("practice_gain", FLOAT, POINTER, POINTER, UINT64, INT)


def take_lessons(
    policy: Policy, tables: Sequence[Table], count: int, rng: np.random.Generator
) -> Lessons:
    tree, lessons, taken = Tree(policy, Config()), np.empty(count, LESSON), 0
    for start in _sittings(tree, tables, rng):
        seed, out = int(rng.integers(2**63)), lessons[taken:].ctypes.data
        taken += _practise(
            tree.address, ctypes.byref(start), HANDS_A_TABLE, seed, out, count - taken
        )
        if taken == count:
            break
    return lessons


def practice_gains(policy: Policy, tables: Sequence[Table], count: int, seed: int = 0) -> Floats:
    """The policy's mean gain a hand, in chips, at each of `count` imagined sittings."""
    tree, rng = Tree(policy, Config()), np.random.default_rng(seed)
    gains = [
        _practice_gain(tree.address, ctypes.byref(start), int(rng.integers(2**63)), 256)
        / tree.loss_aversion
        for start, _ in zip(_sittings(tree, tables, rng), range(count), strict=False)
    ]
    return np.array(gains, np.float32)


def _sittings(tree: Tree, tables: Sequence[Table], rng: np.random.Generator) -> Iterator[Betting]:
    """Seat the hero at one table after another, and yield the betting after the blinds."""
    config, rules = Config(), Rules(HORIZON)
    while True:
        hand = _imagine_hand(rng)
        seats, hero = len(hand.seats), int(rng.integers(len(hand.seats)))
        drawn = np.resize(
            rng.integers(len(tables), size=seats if rng.random() < MIXED_SHARE else 1), seats
        )
        places = zip(drawn.tolist(), rng.permutation(MAX_SEATS).tolist(), strict=False)
        reads = [tables[table][place % len(tables[table])] for table, place in places]
        tree.seat(hand, hero, dict(enumerate(reads)))
        schedule = schedule_after(rules, int(hand.id), BIG_BLIND, seats)
        stacks, weights = [seat.stack for seat in hand.seats], tree.policy.weights["utility"]
        utility = utility_at(stacks, hero, tree.traits, schedule, weights, config)
        tree.value(TableValue(utility.within(hero, stacks, config.most_equity_needed)))
        betting = Betting(hero).follow(hand)
        betting.image = tuple(rng.beta(3, 6, MAX_SEATS))
        betting.image[hero], betting.raise_image[hero] = rng.beta(3, 3), rng.beta(2, 5)
        betting.fold_image[hero] = rng.beta(5, 5)
        yield betting


def _imagine_hand(rng: np.random.Generator) -> Hand:
    """The blinds of a contest hand, anywhere from the first round to the last few players."""
    seats = 9 if rng.random() < 0.35 else int(rng.choice(8, p=np.arange(2, 10) / 44)) + 2
    shares = rng.dirichlet(np.full(seats, rng.choice([1.2, 2.5, 8, 100])))
    chips = CHIPS * (1 if rng.random() < 0.8 else 2 ** rng.uniform(-2.5, 1.5))
    players = tuple(Seat("", 40 + int(chips * share)) for share in shares)
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, BIG_BLIND // 2, BIG_BLIND // 2),
        Action(2 % seats, Street.PREFLOP, Kind.BIG_BLIND, BIG_BLIND, BIG_BLIND),
    )
    return Hand("", str(rng.integers(HORIZON) + 1), players, 0, BIG_BLIND, blinds)
