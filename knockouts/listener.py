"""Knockouts as they happen, for any BasePokerPlayer."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from holdem.follower import Follower
from holdem.hand import Hand
from holdem.messages import Message
from holdem.rules import Rules
from holdem.system.mishaps import Mishaps
from knockouts.ledger import Entry, Ledger
from knockouts.rule import Elimination, confiscations, eliminations, knockout_seats
from knockouts.tally import Tally, attempts


class KnockoutListener:
    """Records every elimination at the table. Its `receive_` methods never raise.

    `keep` limits how many of the latest entries and games stay in memory. The ledger gets all.
    """

    tallies: dict[str, dict[str, Tally]]
    """For each game in order, by its id: every player's tally, by name."""

    def __init__(self, ledger: Path | str | None = None, *, keep: int | None = None) -> None:
        self.ledger = None if ledger is None else Ledger(Path(ledger))
        self.entries: deque[Entry] = deque(maxlen=keep)
        self.tallies = {}
        self.mishaps = Mishaps()
        self._keep, self._follower = keep, Follower()

    @property
    def eliminations(self) -> list[Elimination]:
        return [entry.elimination for entry in self.entries]

    @property
    def own(self) -> list[Elimination]:
        """The knockouts of the seat that is listening."""
        return [entry.elimination for entry in self.entries if entry.own]

    def record(self, hand: Hand, rules: Rules, seat: int | None) -> None:
        """Note a finished round's victims, and whom the blinds will remove before the next."""
        # Seats decide whose knockout it is, since two players may share a name.
        own = [seat in winners for winners in knockout_seats(hand).values()]
        entries = [*map(Entry, eliminations(hand), own)] if own else []
        entries += [Entry(each, own=False) for each in confiscations(hand, rules)]
        self.entries += entries
        self._count(hand, [entry.elimination for entry in entries[: len(own)]])
        if self.ledger:
            for entry in entries:
                self.ledger.add(entry)

    def _count(self, hand: Hand, eliminated: Sequence[Elimination]) -> None:
        if hand.game not in self.tallies:
            self.tallies[hand.game] = {seat.name: Tally() for seat in hand.seats}
        tallies = self.tallies[hand.game]
        for attempt in attempts(hand, eliminated):
            tallies[attempt.player] = tallies.get(attempt.player, Tally()) + Tally.of([attempt])
        if self._keep is not None and len(self.tallies) > self._keep:
            del self.tallies[next(iter(self.tallies))]

    def receive_game_start_message(self, game_info: Message, uuid: str | None = None) -> None:
        self._follower.uuid = uuid
        with self.mishaps.swallowed("game_start"):
            self._follower.start_game(game_info)

    def receive_round_start_message(
        self, round_count: int, hole_card: Sequence[str], seats: Sequence[Message]
    ) -> None:
        with self.mishaps.swallowed("round_start"):
            self._follower.start_round(round_count, hole_card, seats)

    def receive_round_result_message(
        self, winners: Sequence[Message], hand_info: Sequence[Message], round_state: Message
    ) -> None:
        with self.mishaps.swallowed("round_result"):
            if hand := self._follower.finish_round(hand_info, round_state):
                self.record(hand, self._follower.rules(hand.chip), self._follower.seat)

    def attach(self, player: Any) -> Self:
        """Hear each of `player`'s messages just before the player does."""

        def start_game(game_info: Message) -> None:
            self.receive_game_start_message(game_info, getattr(player, "uuid", None))

        def start_round(*arguments: Any, **named: Any) -> None:
            self._follower.uuid = getattr(player, "uuid", None)  # PyPokerGUI sets it this late
            self.receive_round_start_message(*arguments, **named)

        _overhear(player, "receive_game_start_message", start_game)
        _overhear(player, "receive_round_start_message", start_round)
        _overhear(player, "receive_round_result_message", self.receive_round_result_message)
        return self


def _overhear(player: Any, method: str, listen: Callable[..., None]) -> None:
    receive = getattr(player, method)

    def both(*arguments: Any, **named: Any) -> Any:
        listen(*arguments, **named)
        return receive(*arguments, **named)

    setattr(player, method, both)


class KnockoutMixin:
    """Gives a BasePokerPlayer `self.knockouts`. Its own methods need not call `super()`."""

    knockout_ledger: ClassVar[Path | str | None] = None
    knockouts: KnockoutListener

    def __new__(cls, *arguments: Any, **named: Any) -> Self:
        player = super().__new__(cls)
        player.knockouts = KnockoutListener(cls.knockout_ledger).attach(player)
        return player
