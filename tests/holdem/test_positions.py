import pytest

from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.positions import positions

SMALL, BIG = Kind.SMALL_BLIND, Kind.BIG_BLIND


@pytest.mark.parametrize(
    ("posts", "expected"),
    [
        ([(0, SMALL), (1, BIG)], "SB BB"),
        ([(1, SMALL), (2, BIG)], "BTN SB BB UTG UTG+1 UTG+2 LJ HJ CO"),
        ([(2, SMALL), (3, BIG)], "BTN - SB BB HJ - CO"),
        ([(1, BIG)], "BTN BB HJ CO"),
        # A player who comes into a cash game posts a blind from wherever they sit.
        ([(1, SMALL), (2, BIG), (5, BIG)], "BTN SB BB LJ HJ CO"),
    ],
)
def test_seats_are_named_from_the_blinds_and_the_button(posts, expected):
    seats = tuple(Seat(f"p{n}", 100 * (name != "-")) for n, name in enumerate(expected.split()))
    actions = tuple(Action(seat, Street.PREFLOP, kind, 2, 2) for seat, kind in posts)
    named = positions(Hand("game", "1", seats, 0, 2, actions))
    assert " ".join(name or "-" for name in named) == expected
