"""A table, and a round of betting at it. Seats are in the order of play; chips in big blinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from holdem.errors import UsageError
from strategy.icm import Prizes

MOST_SEATS = 10
NOBODY = -1
LEAST_STACK, MOST_STACK = 0.001, 10_000
_ROUNDING = 1e-7
_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")


class Action(NamedTuple):
    """A `fold`, `call`, `raise` or `allin`. A check and a limp are calls."""

    verb: str
    amount: float = 0.0
    """What a raise or an all-in makes the bet. Where it is left out, the tree's own is meant."""

    @property
    def is_wager(self) -> bool:
        return self.verb in ("raise", "allin")

    def __str__(self) -> str:
        return f"raise{self.amount:g}" if self.verb == "raise" and self.amount else self.verb


FOLD, CALL, RAISE, ALL_IN = Action("fold"), Action("call"), Action("raise"), Action("allin")
Line = tuple[Action, ...]


@dataclass(frozen=True)
class Table:
    stacks: tuple[float, ...]
    """Before posting."""
    antes: tuple[float, ...]
    """What each seat pays that does not count towards its bet."""
    blinds: tuple[float, ...]
    button: int
    """The seat that acts last after the flop."""
    prizes: Prizes = field(default_factory=Prizes)

    @classmethod
    def of(
        cls,
        stacks: Sequence[float],
        *,
        ante: float = 0.0,
        big_blind_ante: float = 0.0,
        small_blind: float = 0.5,
        prizes: Prizes | None = None,
    ) -> Self:
        """The usual table: the blinds come last, and heads-up the small blind has the button.

        A big blind who cannot pay both posts the blind before the big-blind ante.
        """
        count, prizes = len(stacks), prizes or Prizes()
        if not 2 <= count <= MOST_SEATS:
            raise UsageError(f"a table has 2 to {MOST_SEATS} players, not {count}")
        if odd := [stack for stack in stacks if not LEAST_STACK <= stack <= MOST_STACK]:
            raise UsageError(
                f"a stack is {LEAST_STACK} to {MOST_STACK:,} big blinds, not {odd[0]:g}"
            )
        if odd := [each for each in (ante, big_blind_ante) if not 0 <= each <= MOST_STACK]:
            raise UsageError(f"an ante is 0 to {MOST_STACK:,} big blinds, not {odd[0]:g}")
        if not 0 <= small_blind <= 1:
            raise UsageError(f"a small blind is 0 to 1 big blinds, not {small_blind:g}")
        if len(prizes.bounties) not in (0, count):
            raise UsageError(f"there are {len(prizes.bounties)} bounties for {count} players")
        if prizes.payouts and not prizes.at_stake(count):
            raise UsageError(f"all {count} players get the same prize, so nothing is at stake")
        antes = [min(ante, stack) for stack in stacks]
        asked = [0.0] * (count - 2) + [small_blind, 1.0]
        blinds = [min(blind, stacks[seat] - antes[seat]) for seat, blind in enumerate(asked)]
        antes[-1] += min(big_blind_ante, stacks[-1] - antes[-1] - blinds[-1])
        seated = (tuple(map(float, each)) for each in (stacks, antes, blinds))
        return cls(next(seated), next(seated), next(seated), max(count - 3, 0), prizes)

    @cached_property
    def limits(self) -> tuple[float, ...]:
        """The most that each seat can bet. Rounding never leaves a crumb behind an all-in."""
        rows = zip(self.stacks, self.antes, self.blinds, strict=True)
        return tuple(
            round(stack - ante, 9) if stack - ante > blind + _ROUNDING else blind
            for stack, ante, blind in rows
        )

    @cached_property
    def dead_money(self) -> float:
        return sum(self.antes)

    @cached_property
    def positions(self) -> tuple[str, ...]:
        early = [f"UTG+{n}" if n else "UTG" for n in range(len(self.stacks) - len(_LATE_POSITIONS))]
        return (*early, *_LATE_POSITIONS)[-len(self.stacks) :]

    def seat_of(self, position: str) -> int:
        """`UTG` is always the first seat, and heads-up `BTN` is the small blind."""
        seats = {"UTG": 0, "BTN": self.button} | {p: n for n, p in enumerate(self.positions)}
        if position.upper() not in seats:
            raise UsageError(f"{position!r} is not one of {', '.join(self.positions)}")
        return seats[position.upper()]

    def require_a_decision(self) -> None:
        if not self.start().waiting:
            raise UsageError(
                "nobody has a decision: the blinds and antes already put in all that can be bet"
            )

    def turn_after_flop(self, seat: int) -> int:
        return (seat - self.button - 1) % len(self.stacks)

    def start(self, top: float = 1.0) -> "RoundBetting":
        """Before the first action, with `top` to be matched."""
        seats = tuple(range(len(self.stacks)))
        able = tuple(seat for seat in seats if self.blinds[seat] < self.limits[seat])
        return RoundBetting(self, self.blinds, seats, able, (), max(*self.blinds, top)).settled()


class RoundBetting(NamedTuple):
    table: Table
    bets: tuple[float, ...]
    live: tuple[int, ...]
    waiting: tuple[int, ...]
    """The seats that have yet to answer the bet, the next one first."""
    entered: tuple[int, ...]
    """The live seats that have put chips in by choice."""
    top: float
    step: float = 1.0
    """The least that a raise may add."""
    raises: int = 0
    aggressor: int = NOBODY
    """The last to raise."""

    @property
    def seat(self) -> int:
        if not self.waiting:
            raise UsageError("the betting is over before the end of the line")
        return self.waiting[0]

    @property
    def pot(self) -> float:
        return sum(self.bets, self.table.dead_money)

    @property
    def to_call(self) -> float:
        return min(self.top, self.table.limits[self.seat]) - self.bets[self.seat]

    @property
    def effective_stack(self) -> float:
        """The most that the seat to act can be made to bet."""
        seat, limits = self.seat, self.table.limits
        return min(limits[seat], max([limits[other] for other in self.live if other != seat]))

    def legal(self, action: Action) -> Action:
        """The legal action that does what `action` does."""
        most = self.effective_stack
        if not action.is_wager or most <= self.top:
            return FOLD if action == FOLD else CALL
        amount = action.amount if action.amount > self.top else self.top + self.step
        is_all_in = action.verb == "allin" or amount > most - _ROUNDING
        return Action("allin", most) if is_all_in else Action("raise", amount)

    def after(self, action: Action) -> "RoundBetting":
        """The betting after a legal action."""
        table, bets, live, waiting, entered, top, step, raises, aggressor = self
        seat, waiting = waiting[0], waiting[1:]
        if action == FOLD:
            return self.without((seat,))
        if action.is_wager:
            top, step, raises = action.amount, max(step, action.amount - top), raises + 1
            aggressor, place = seat, live.index(seat)
            others = (*live[place + 1 :], *live[:place])
            waiting = tuple([other for other in others if bets[other] < table.limits[other]])
        if top > bets[seat] and seat not in entered:
            entered = (*entered, seat)
        bets = (*bets[:seat], min(top, table.limits[seat]), *bets[seat + 1 :])
        return RoundBetting(
            table, bets, live, waiting, entered, top, step, raises, aggressor
        ).settled()

    def without(self, folding: Sequence[int]) -> "RoundBetting":
        """The betting once some seats have folded, in turn or not."""
        live = tuple([seat for seat in self.live if seat not in folding])
        waiting = tuple([seat for seat in self.waiting if seat not in folding])
        entered = tuple([seat for seat in self.entered if seat not in folding])
        return RoundBetting(self.table, self.bets, live, waiting, entered, *self[-4:]).settled()

    def settled(self) -> "RoundBetting":
        """A last player who has matched all that the others can bet has nothing to decide."""
        if len(self.waiting) == 1:
            seat, limits = self.waiting[0], self.table.limits
            if all(limits[other] <= self.bets[seat] for other in self.live if other != seat):
                return self._replace(waiting=())
        return self

    def label(self, action: Action) -> str:
        """A legal action in a player's words."""
        if action == CALL:
            return "check" if not self.to_call else "call" if self.raises else "limp"
        if action.verb == "raise":
            return f"raise to {action.amount:.4g}"
        return "all-in" if action.is_wager else "fold"
