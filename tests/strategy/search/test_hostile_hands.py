"""No hand, however impossible, may crash the C library. `./run sanitize` sees quieter faults."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from holdem.betting import MAX_CHIPS, Betting
from holdem.errors import FeltedError, UsageError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move
from learning.decisions import Decisions
from learning.examples import Examples
from strategy.opponents.model import shipped_model
from strategy.opponents.reading import Story, guesses_of
from strategy.search.rollouts import Rollouts
from strategy.search.stakes import Stakes
from strategy.search.tree import Tree, cast_villains, shipped_instinct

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
    network, seat = shipped_model().network, rng.randrange(len(hand.seats))
    story, guesses = Story(hand, rng.choice(NUMBERS)), guesses_of([0] * rng.randint(1, 17))
    guesses["offsets"], guesses["leaning"] = rng.choices(NUMBERS, k=2)
    story.range_of(network, rng.choice((seat, -1, 99)), guesses)
    story.weigh(network, seat, guesses, slopes=rng.randint(0, 30))
    story.forecast(network, seat, guesses)


def search(hand, rng):
    model, seat = shipped_model(), rng.randrange(len(hand.seats))
    betting, hole = Betting.after(hand, seat), hand.seats[seat].hole
    tree = Tree(model, shipped_instinct(), rng.choice(NUMBERS), rng.choice(NUMBERS))
    villains = cast_villains(model, [], rng.choice(NUMBERS))
    villains["guesses"]["offsets"] = rng.choice(NUMBERS)
    tree.seat(seat, villains, Stakes(rng.random(), 1000, rng.choice(NUMBERS)))
    told = rng.choice((hand, replace(hand, actions=(), board=())))
    rollouts = Rollouts(tree, Story(told, rng.choice(NUMBERS)), betting, hole)
    offer = betting.offer
    moves = [offer.nearest(move) for move in rollouts.instinct()]
    rollouts.play([*moves, offer.nearest(Move(Kind.RAISE, offer.max_raise))], 8, -1)


def describe(hand, rng):
    Examples.of(Decisions.of([hand], trials=rng.choice((0, 3))))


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
        Story(Hand("", "1", seats, 0, 2, actions, (4, 5, 6, 7, 8)), 0.01)
