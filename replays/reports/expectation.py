"""What an all-in was worth before the cards still to come."""

from typing import NamedTuple

from holdem.hand import Hand
from holdem.pots import open_pots
from replays.reports.narrative import at_showdown, is_holdem
from strategy.equity.runouts import pot_equities


class Expectation(NamedTuple):
    equity: float
    """In the main pot."""
    payout: float
    """From all the pots, with any uncalled bet."""


def all_in_expectations(hand: Hand) -> dict[int, Expectation]:
    """By seat, if the betting ended before the river and all who were left showed their cards."""
    board = hand.board_on(hand.actions[-1].street)
    seats = at_showdown(hand) if len(board) < len(hand.board) == 5 and is_holdem(hand) else []
    holes = [hand.seats[seat].hole for seat in seats]
    if {*map(len, holes)} != {2}:
        return {}
    layers = open_pots(hand)
    contested = [pot for pot in layers if pot.contested]
    if not contested:
        return {}
    equities = pot_equities(holes, board, [[*map(seats.index, pot.eligible)] for pot in contested])
    expected = {}
    for seat, shares in zip(seats, zip(*equities, strict=True), strict=True):
        unopposed = sum(pot.amount for pot in layers if pot.eligible == (seat,))
        won = sum(share * pot.amount for share, pot in zip(shares, contested, strict=True))
        expected[seat] = Expectation(shares[0], won + unopposed)
    return expected
