"""No hand, however impossible, may crash the C library. `./run sanitize` sees quieter faults."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from holdem.betting import MAX_CHIPS, Betting
from holdem.errors import FeltedError, UsageError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move, Rules
from holdem.scoring import Scoring
from learning.decisions import Decisions
from strategy.config import Config
from strategy.opponents.history import History
from strategy.opponents.model_file import shipped_model
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import Read
from strategy.opponents.tally import count_hand
from strategy.opponents.watching import Watcher
from strategy.search.candidates import candidates
from strategy.search.effort import Effort
from strategy.search.ensemble import Ensemble
from strategy.search.policy import shipped_policy
from strategy.search.rollouts import Rollouts
from strategy.search.schedule import schedule_after
from strategy.search.table_value import TableValue, rewards_of
from strategy.search.tree import Tree
from strategy.search.utility import Utility

CHIPS = (0, 1, 15, 30, 31, 1500, MAX_CHIPS // 10)
NUMBERS = (0, 1, -1, 1e30, -1e30, float("inf"), float("nan"))


def impossible_hand(rng):
    """Each field is in range, so most checks pass, but nothing agrees with anything else."""
    deck, count = rng.sample(range(52), 52), rng.randint(2, 10)
    seats = tuple(Seat(str(n), rng.choice(CHIPS), (deck.pop(), deck.pop())) for n in range(count))
    streets = rng.choices(list(Street), k=rng.choice((0, 3, 12, 300)))
    if rng.random() < 0.8:
        streets.sort()
    actions = tuple(
        Action(rng.randrange(count), street, rng.choice(list(Kind)), *rng.choices(CHIPS, k=2))
        for street in streets
    )
    board = tuple(deck[: rng.choice((0, 3, 4, 5))])
    return Hand("", "1", seats, rng.randrange(count), rng.choice(CHIPS[1:]), actions, board)


def read(hand, rng):
    model, seat = shipped_model(), rng.randrange(len(hand.seats))
    shown = hand.seats[seat]._replace(shown_ranks=(rng.randrange(13), rng.randrange(13)))
    history, villain = History(replace(hand, seats=(shown, *hand.seats[1:]))), Read(model)
    count_hand(dict.fromkeys(range(len(hand.seats)), villain.tally), history)
    reader = RangeReader(model, history, rng.choice(NUMBERS))
    reader.adapt(0, villain, rng.choice(NUMBERS))
    reader.range_of(rng.choice((seat, seat, -1, 99)), villain)


def search(hand, rng):
    model, seat = shipped_model(), rng.randrange(len(hand.seats))
    betting, hole = Betting.after(hand, seat), hand.seats[seat].hole
    tree = Tree(shipped_policy(), Config(bet_scale=rng.choice((0.1, 1, 10))))
    tree.look_ahead(rng.choice((0.02, 0.5, 1)), stops_at_the_flop=rng.random() < 0.5)
    tree.seat(hand, seat, dict.fromkeys(range(10), Read(model)))
    rewards = rewards_of(Scoring(rng.choice(((), (5, 3, 2))), rng.choice((0, 9))), 9000)
    schedule = schedule_after(Rules(), rng.choice((1, 50)), rng.choice((30, 10**9)), 9)
    tree.value(TableValue(Utility(0, rng.random(), 1000), schedule, rewards))
    told = rng.choice((hand, replace(hand, actions=(), board=())))
    rollouts = Rollouts(tree, RangeReader(model, History(told), rng.choice(NUMBERS)), betting, hole)
    offer = betting.offer
    moves = [*rollouts.usual_moves.values(), offer.nearest(Move(Kind.RAISE, offer.max_raise))]
    candidates(Ensemble([rollouts]), Effort(rng.choice((0, 1000))))
    rollouts.play(moves, 8, -1)


def describe(hand, rng):
    Watcher().watch([hand])
    Decisions.of([hand], trials=rng.choice((0, 3)))


def settle(hand, rng):
    payouts = Betting.after(hand).settle([rng.randrange(3) for _ in hand.seats])
    assert sum(payouts) <= sum(seat.stack for seat in hand.seats)


@pytest.mark.parametrize("use", [read, search, describe, settle])
def test_an_impossible_hand_is_answered_or_refused(use):
    rng, answered = random.Random(1), 0
    for _ in range(150):
        with suppress(FeltedError), np.errstate(all="ignore"):
            use(impossible_hand(rng), rng)
            answered += 1
    assert answered > 20


def test_a_hand_cannot_go_back_a_street():
    seats = (Seat("a", 100, (0, 1)), Seat("b", 100, (2, 3)))
    actions = (Action(0, Street.RIVER, Kind.CALL), Action(1, Street.PREFLOP, Kind.CALL))
    with pytest.raises(UsageError, match="earlier street"):
        History(Hand("", "1", seats, 0, 2, actions, (4, 5, 6, 7, 8)))
