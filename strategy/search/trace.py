"""Thinking afresh about a hand that has been played."""

from collections.abc import Iterable, Iterator

from holdem.betting import Betting
from holdem.hand import Hand
from holdem.player import Turn
from holdem.reasons import Reasons
from strategy.search.planner import Planner


def retrace(
    planner: Planner, earlier: Iterable[Hand], hand: Hand, seat: int
) -> Iterator[tuple[int, Reasons]]:
    """Watch a game's earlier hands from a seat, then think about each of its decisions in `hand`.

    The reasons come after their action's place in the hand.
    """
    planner.sit([each.name for each in hand.seats], seat)
    for finished in earlier:
        planner.observe(finished)
    for step, action in enumerate(hand.actions):
        if action.seat == seat and not action.kind.is_forced:
            known = hand.before(step)
            yield step, planner.think(Turn(known, seat, Betting.after(known, seat).offer)).reasons()
