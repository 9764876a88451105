"""Watching a series as the bot would, to see each decision with what was known before it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from holdem.betting import NOBODY, Betting
from holdem.hand import Hand
from strategy.opponents.examples import Examples, examples_of, joined
from strategy.opponents.history import History
from strategy.opponents.tally import ActionTally, count_hand


def sittings(hands: Iterable[Hand]) -> Iterator[tuple[list[str], Iterator[Hand]]]:
    """Runs of hands with the same names in the same seats. A contest game is one."""
    return groupby(hands, lambda hand: [seat.name for seat in hand.seats])


def histories(hands: Iterable[Hand], hero: str = "") -> Iterator[History]:
    """The hands of one sitting, in the order played. `hero` is a name."""
    game = None
    for hand in hands:
        if game is None:
            names = [seat.name for seat in hand.seats]
            game = Betting(names.index(hero) if hero in names else NOBODY)
        yield (history := History(hand, game))
        game = history.end()


class Watcher:
    """Keeps a tally for each name, from nothing but the actions and the showdowns."""

    def __init__(self, ignored: Collection[str] = ()) -> None:
        self.tallies: defaultdict[str, ActionTally] = defaultdict(ActionTally)
        self.ignored = ignored

    def watch(self, hands: Iterable[Hand], hero: str = "") -> Examples:
        """Take in one sitting, and give its decisions."""
        parts = []
        for history in histories(hands, hero):
            seats = enumerate(history.hand.seats)
            tallies = {at: self.tallies[s.name] for at, s in seats if s.name not in self.ignored}
            parts.append(examples_of(tallies, history))
            count_hand(tallies, history)
        return joined(parts)
