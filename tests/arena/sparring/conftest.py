import pytest

from holdem.betting import Betting
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move


@pytest.fixture(scope="session")
def spot():
    """Makes the betting of a hand at blinds 15/30, after raises to these amounts and 0s to call."""

    def after(*amounts, seats=2, stack=1500):
        blinds = (
            Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
            Action(2 % seats, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
        )
        players = tuple(Seat(f"p{place}", stack) for place in range(seats))
        betting = Betting.after(Hand("game", "10", players, 0, 30, blinds))
        for amount in amounts:
            betting.play(
                Move(Kind.RAISE, amount) if amount else Move(Kind.CALL, betting.offer.call)
            )
        return betting

    return after
