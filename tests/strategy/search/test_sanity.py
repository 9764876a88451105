"""Spots in which no sane player errs, over many seeds, table sizes and kinds of opponent."""

from dataclasses import replace
from functools import cache

import pytest

from holdem.hand import Kind
from holdem.rules import Rules
from strategy.config import Config
from strategy.search.planner import Planner
from tests.spots import play_as_hero, rule_bots, turn_after

FOLD, CALL, RAISE = Kind.FOLD, Kind.CALL, Kind.RAISE
SEEDS = range(5)
LIMPED, TO_THE_RIVER = "c f c", "c f c c c c c"

# Everybody folds to the button, and the line goes on from there.
NEVER = [
    ("aces first in", "", "AhAd", "", {FOLD}),
    ("aces against an open", "90 f", "AhAd", "", {FOLD}),
    ("aces against a shove", "1500 f", "AhAd", "", {FOLD}),
    ("aces against a five-bet shove", "90 f 270 700 1500", "AhAd", "", {FOLD}),
    ("kings against an open", "90 f", "KhKd", "", {FOLD}),
    ("seven-deuce against a shove", "1500 f", "7h2d", "", {CALL}),
    ("eight-three against a third raise", "90 f 270 700", "8h3d", "", {CALL, RAISE}),
    ("ten-four against a re-raise", "90 f 450", "Th4d", "", {CALL, RAISE}),
    ("the nuts against a river shove", f"{TO_THE_RIVER} c 1470", "AhKh", "QhJhTh2c3d", {FOLD}),
    ("the nuts, last to act on the river", f"{TO_THE_RIVER} c", "AhKh", "QhJh7h2c3d", {FOLD, CALL}),
    (
        "the nuts against a small river bet",
        f"{TO_THE_RIVER} 60",
        "AhKh",
        "QhJh7h2c3d",
        {FOLD, CALL},
    ),
    ("a royal flush on the board", f"{TO_THE_RIVER} c 1470", "2c3d", "AhKhQhJhTh", {FOLD}),
    ("top set against a flop shove", f"{LIMPED} c 1470", "KhKd", "Ks7d2c", {FOLD}),
    (
        "the worst hand against a river shove",
        f"{TO_THE_RIVER} c 1470",
        "3c2d",
        "KhQd9s7c5h",
        {CALL},
    ),
    ("air against a flop shove", f"{LIMPED} c 1470", "Th4h", "Js2cKd", {CALL}),
    ("air, re-raised on the flop", f"{LIMPED} c 60 200 600", "Th4h", "Js2cKd", {CALL, RAISE}),
    ("a free check", f"{LIMPED} c", "7h2d", "KsQcJd", {FOLD}),
]


def turn_at(seats, line, hole, board, hero):
    """The seats turn so that the hero, whoever is to act, is always `player 0`."""
    turn = turn_after("f " * (seats - 3) + line, hole, board, (1500,) * seats)
    names = [f"player {(place - turn.seat) % seats}" for place in range(seats)]
    names[turn.seat] = hero
    seated = tuple(
        seat._replace(name=name) for seat, name in zip(turn.hand.seats, names, strict=True)
    )
    return turn._replace(hand=replace(turn.hand, seats=seated))


def choices(planner, turn, rounds=50):
    """Each game has its own dice."""
    for _ in SEEDS:
        planner.start_game(Rules(rounds), [seat.name for seat in turn.hand.seats], turn.seat)
        yield planner.decide(turn).kind


@cache
def acquainted_with(style):
    planner = Planner(seed=1)
    for seed in range(2 if style else 0):
        play_as_hero(planner, rule_bots(*[style] * 8), seed, Rules(stack=6000))
    return planner


@pytest.mark.parametrize(
    ("spot", "line", "hole", "board", "wrong"), NEVER, ids=[n[0] for n in NEVER]
)
def test_a_stranger_is_met_sanely(spot, line, hole, board, wrong):
    for seats in (3, 6, 9):
        turn = turn_at(seats, line, hole, board, "hero")
        assert not wrong & set(choices(Planner(seed=seats), turn)), seats


@pytest.mark.parametrize("style", ["tight", "fish", "maniac", "limper"])
@pytest.mark.parametrize("rounds", [50, 1000])
def test_aces_and_the_nuts_are_never_folded_to_anybody(style, rounds):
    for spot, line, hole, board, _ in NEVER:
        if spot.startswith(("aces", "the nuts", "a royal")):
            turn = turn_at(9, line, hole, board, "hero")
            assert FOLD not in set(choices(acquainted_with(style), turn, rounds)), spot


@pytest.mark.parametrize("seats", [3, 6, 9])
def test_kings_call_a_strangers_shove(seats):
    turn = turn_at(seats, "1500 f", "KhKd", "", "hero")
    assert set(choices(Planner(seed=seats), turn)) == {CALL}


@pytest.mark.parametrize("line", ["1500", "1500" + " f" * 7, "f f 1500", "f f f f f f 1500 f"])
def test_queens_are_not_folded_to_one_strangers_early_shove(line):
    turn = turn_after(line, "QhQd", stacks=(1500,) * 9)
    assert set(choices(Planner(seed=1), turn)) == {CALL}


def test_it_wins_chips():
    """An even share is 1,500."""
    planner = Planner(Config(quick_rollouts=600), seed=1)
    opponents = rule_bots(*["tight", "fish", "stabber", "limper"] * 2)
    won = [play_as_hero(planner, opponents, seed).final_stacks[0] for seed in range(6)]
    assert sum(won) / len(won) > 3000
