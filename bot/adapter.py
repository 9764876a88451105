"""A strategy at any table: it gets rescaled hands, and the fallback plays what it cannot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from bot.fallback import FallbackStrategy
from bot.rescaling import Rescaled, rescale
from holdem.betting import MAX_CHIPS, MAX_SEATS
from holdem.hand import Hand
from holdem.player import Strategy, Turn
from holdem.reasons import Moment, Reasoning, Reasons
from holdem.rules import Level, Move, Rules
from holdem.system.mishaps import Mishaps

Result = TypeVar("Result")

CROWDED = f"the fallback strategy plays the pots that more than {MAX_SEATS} players are in"


class Adapter:
    """Itself a `Strategy`, whose `decide` gives a legal move whatever `strategy` does."""

    def __init__(self, strategy: Strategy, mishaps: Mishaps, seed: int | None = None) -> None:
        self.strategy, self.fallback, self._mishaps = strategy, FallbackStrategy(seed), mishaps
        self._rules, self._chip, self._seat = Rules(), 1, 0
        self._places: Sequence[int] = ()
        """The real seats that the strategy has been seated with, if it has."""
        self._latest: tuple[Turn, Rescaled] | None = None
        """The last turn that the strategy thought through."""

    def start_game(self, rules: Rules, names: Sequence[str], seat: int, chip: int = 1) -> None:
        """`chip` is what a chip counts as in `rules`. An unusual table waits for its first hand."""
        self._rules, self._chip, self._seat, self._places = rules, chip, seat, ()
        self.fallback.start_game(rules, names, seat)
        if chip == 1 and len(names) <= MAX_SEATS and len(names) * rules.stack <= MAX_CHIPS:
            self.strategy.start_game(rules, names, seat)
            self._places = range(len(names))

    def decide(self, turn: Turn) -> Move:
        def ask(rescaled: Rescaled) -> Move:
            return rescaled.real_move(self.strategy.decide(rescaled.turn(turn)), turn)

        return self.attempt(turn, ask) or self.fallback.decide(turn)

    def attempt(self, turn: Turn, work: Callable[[Rescaled], Result]) -> Result | None:
        """What `work` makes of the rescaled hand, or None where the strategy cannot serve."""
        hand, self._latest = turn.hand, None
        live = {place for place, seat in enumerate(hand.seats) if seat.stack} - hand.folded
        # The engine deals in a player who has only what float arithmetic left of a stack.
        if hand.chip != 1 and (turn.seat not in live or len(live) < 2):
            return None
        with self._mishaps.swallowed("the strategy, so the fallback plays"):
            if rescaled := self._seat_at(hand):
                result = work(rescaled)
                self._latest = turn, rescaled
                return result
            self._mishaps.warn_once(CROWDED)
        return None

    def reasons(self, moment: Moment) -> Reasons | None:
        """As `holdem.reasons.Reasoning` asks, in the real table's seats and amounts."""
        if self._latest is None or not isinstance(self.strategy, Reasoning):
            return None
        turn, rescaled = self._latest
        if Moment.of(turn) == moment:
            with self._mishaps.swallowed("telling the strategy's reasons"):
                if reasons := self.strategy.reasons(Moment.of(rescaled.turn(turn))):
                    return reasons.at_table(rescaled.places, rescaled.unit)
        return None

    def observe(self, hand: Hand) -> None:
        self._latest = None
        if rescaled := self._seat_at(hand):
            self.strategy.observe(rescaled.hand)

    def _seat_at(self, hand: Hand) -> Rescaled | None:
        """Other seats are a new game to the strategy, which knows players by name."""
        rescaled = rescale(hand, self._seat, self._places)
        if rescaled and list(rescaled.places) != list(self._places):
            names = [seat.name for seat in rescaled.hand.seats]
            rules = _times(self._rules, rescaled.hand.chip / self._chip)
            self.strategy.start_game(rules, names, rescaled.places.index(self._seat))
            self._places = rescaled.places
        return rescaled


def _times(rules: Rules, factor: float) -> Rules:
    levels = (
        Level(start, ceil(small * factor), ceil(ante * factor))
        for start, small, ante in rules.levels
    )
    stack, small, ante = (
        ceil(each * factor) for each in (rules.stack, rules.small_blind, rules.ante)
    )
    return replace(rules, stack=stack, small_blind=small, ante=ante, levels=tuple(levels))
