"""Answers that the tester accepts, whatever was meant."""

from holdem.hand import Hand, Kind
from holdem.rules import Move, Offer

Answer = tuple[str, int]

FOLD: Answer = ("fold", 0)
MOVES = {"fold": Kind.FOLD, "call": Kind.CALL, "raise": Kind.RAISE}


def legal_answer(move: Move, offer: Offer) -> Answer:
    """The nearest legal move, in the engine's words. A call echoes the offered amount."""
    kind, amount = offer.nearest(Move(Kind(move.kind), move.amount))
    return kind.name.lower(), amount


def check_or_fold(offer: Offer, bet: int = 0) -> Answer:
    """For a player who has `bet` on this street and will add nothing."""
    return ("call", offer.call) if offer.call <= bet else FOLD


def street_bet(hand: Hand, seat: int) -> int:
    """What a seat has bet on the street that the board shows."""
    return sum(
        action.paid
        for action in hand.actions
        if action.seat == seat
        and action.street.board_size == len(hand.board)
        and action.kind is not Kind.ANTE
    )
