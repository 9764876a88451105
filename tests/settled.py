"""Finished hands, written as what each player had, put in and took out."""

from holdem.hand import NO_LIMIT_HOLDEM, Action, Hand, Kind, Seat, Street


def settled(*, folded=(), variant=NO_LIMIT_HOLDEM, **players):
    """Each player is `name=(stack, chips put in, payout)`."""
    seats, actions = [], []
    for seat, (name, (stack, put_in, _)) in enumerate(players.items()):
        seats.append(Seat(name, stack))
        actions.append(Action(seat, Street.PREFLOP, Kind.CALL, put_in, put_in))
        if name in folded:
            actions.append(Action(seat, Street.PREFLOP, Kind.FOLD))
    payouts = tuple(payout for _, _, payout in players.values())
    return Hand("game", "1", tuple(seats), 0, 30, tuple(actions), (), payouts, variant)
