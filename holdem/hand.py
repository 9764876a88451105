"""The one record of a hand of poker, whatever its source."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from holdem.cards import Cards

NO_LIMIT_HOLDEM = "no-limit hold'em"
FINE = 2**20
"""Less than one part in this many of a chip is what float arithmetic leaves, and counts as none."""


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def board_size(self) -> int:
        return (0, 3, 4, 5)[self]


class Kind(IntEnum):
    """What an action was. A check is a call that pays nothing, and a bet is a raise."""

    FOLD = 0
    CALL = 1
    RAISE = 2
    ANTE = 3
    SMALL_BLIND = 4
    BIG_BLIND = 5

    @property
    def is_forced(self) -> bool:
        return self >= ANTE


# Looking a member up on its class is ten times slower, which tells in loops over every action.
FOLD, CALL, RAISE, ANTE = Kind.FOLD, Kind.CALL, Kind.RAISE, Kind.ANTE


class Action(NamedTuple):
    seat: int
    street: Street
    kind: Kind
    amount: int = 0
    """The seat's total on this street afterwards: 0 for a fold, and the ante itself for one."""
    paid: int = 0
    """The chips that this action added, blinds and antes included."""


class Seat(NamedTuple):
    name: str
    stack: int
    """Chips before the blinds and antes. A seat with none takes no part in the hand."""
    hole: Cards = ()
    shown_ranks: tuple[int, ...] = ()
    """The hole ranks (0 to 12), where a showdown revealed them without suits."""
    failed: bool = False
    """The tester has failed this bot, which now folds every hand."""


@dataclass(frozen=True, slots=True)
class Hand:
    """A finished hand, or one in progress, which has no payouts yet."""

    game: str
    id: str
    """The round number, or the poker room's hand id."""
    seats: tuple[Seat, ...]
    """Clockwise. Everything else refers to a seat by its index here."""
    button: int
    """Betting after the flop starts at the next seat."""
    big_blind: int
    """In chips."""
    actions: tuple[Action, ...]
    """In order, starting with the antes and blinds."""
    board: Cards = ()
    payouts: tuple[int, ...] = ()
    """The chips that each seat took from the table, its own uncalled bet included."""
    variant: str = NO_LIMIT_HOLDEM
    chip: float = 1
    """What one of the table's chips counts as. Amounts here are whole even where bets are not."""
    was_fine: bool = False
    """It has been rounded to whole chips from the fractions of PyPI's engine."""

    @property
    def contributions(self) -> list[int]:
        chips = [0] * len(self.seats)
        for action in self.actions:
            chips[action.seat] += action.paid
        return chips

    @property
    def folded(self) -> set[int]:
        return {action.seat for action in self.actions if action.kind is FOLD}

    @property
    def final_stacks(self) -> list[int]:
        """Each seat's chips after the payouts."""
        rows = zip(self.seats, self.contributions, self.payouts, strict=True)
        return [seat.stack - paid + won for seat, paid, won in rows]

    def street_bet(self, seat: int) -> int:
        """What a seat has bet on the street that the board shows."""
        return sum(
            action.paid
            for action in self.actions
            if action.seat == seat
            and action.street.board_size == len(self.board)
            and action.kind is not ANTE
        )

    def board_on(self, street: Street) -> Cards:
        return self.board[: street.board_size]

    def before(self, index: int) -> "Hand":
        """The hand as the player of `actions[index]` knew it, just before acting."""
        action = self.actions[index]
        seats = tuple(
            seat if place == action.seat else seat._replace(hole=(), shown_ranks=())
            for place, seat in enumerate(self.seats)
        )
        board, actions = self.board_on(action.street), self.actions[:index]
        return replace(self, seats=seats, actions=actions, board=board, payouts=())
