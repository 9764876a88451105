"""A player for whom Python answers, as the fast table sees it."""

from collections.abc import Sequence
from dataclasses import replace

from arena.table.running import RunningHand
from bot.adapter import Adapter
from bot.engine import configured_ranking
from holdem.hand import Hand, Kind, Seat
from holdem.player import Strategy, Turn
from holdem.reasons import Moment, Reasons
from holdem.rules import Move, Rules
from holdem.system.mishaps import Mishaps


class Guest:
    """What the table asks of a guest. This one always folds."""

    seat = 0

    @property
    def failure(self) -> str | None:
        """Why the tester would have failed this bot, which then folds for the rest of a series."""
        return None

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self.seat = seat

    def decide(self, turn: Turn) -> Move:
        """The table plays the nearest legal move."""
        return Move(Kind.FOLD)

    def observe(self, hand: Hand) -> None:
        """Take a finished hand with everybody's cards, and pass on what the tester reveals."""

    def act(self, hand: RunningHand) -> Move:
        """The table calls this and `finish`. Override them only to be spared the `Hand`s."""
        turn = hand.turn()
        return turn.offer.nearest(self.decide(turn))

    def finish(self, hand: RunningHand) -> None:
        self.observe(hand.finished)


class StrategyGuest(Guest):
    """A strategy in this process. As in the submitted bot, the fallback covers its exceptions."""

    def __init__(
        self, strategy: Strategy, seed: int = 0, reasons: dict[Moment, Reasons] | None = None
    ) -> None:
        """The reasons for its decisions are filed in `reasons`, if that is given."""
        self.strategy, self._reasons = strategy, reasons
        self.mishaps = Mishaps()
        self._adapter = Adapter(strategy, self.mishaps, seed)

    @property
    def swallowed(self) -> int:
        return self.mishaps.count

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        if (ranking := configured_ranking(self.strategy)) is not None:
            rules = replace(rules, ranking=ranking)
        with self.mishaps.swallowed("start_game"):
            self._adapter.start_game(rules, names, seat)

    def decide(self, turn: Turn) -> Move:
        move = self._adapter.decide(turn)
        if self._reasons is not None and (reasons := self._adapter.reasons(Moment.of(turn))):
            self._reasons[Moment.of(turn)] = reasons
        return move

    def observe(self, hand: Hand) -> None:
        seats = [Seat(name, stack, (), shown, out) for name, stack, _, shown, out in hand.seats]
        seats[self.seat] = hand.seats[self.seat]
        with self.mishaps.swallowed("observe"):
            self._adapter.observe(replace(hand, seats=tuple(seats)))
