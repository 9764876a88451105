"""The BasePokerPlayer: it turns messages into `Hand`s for a strategy, and cannot be failed."""

from collections.abc import Sequence
from pathlib import Path

from pypokerengine.players import BasePokerPlayer

from bot.clock import thinking_time
from bot.guard import FOLD, Answer, check_or_fold, legal_answer, street_bet
from bot.protocol import unheard
from holdem.follower import Follower
from holdem.messages import Message, read_offer
from holdem.player import Strategy, Turn
from holdem.system.mishaps import DEGRADED, describe, tell
from holdem.system.native import LibraryError, library
from knockouts.listener import KnockoutListener
from strategy.config import Config, Think


def load_strategy(config: Config, think: Think, seed: int | None = None) -> Strategy:
    """The configured strategy, or the fallback where the C library or numpy will not load."""
    try:
        library()
        from strategy.factory import make_strategy

        return make_strategy(config, think, seed)
    except (LibraryError, ImportError) as error:
        return fall_back(error, seed)


def fall_back(error: Exception, seed: int | None = None) -> Strategy:
    from bot.fallback import FallbackStrategy

    tell(DEGRADED + describe(error))
    return FallbackStrategy(seed)


class FeltedPlayer(BasePokerPlayer):  # type: ignore[misc]
    """Plays `strategy`, by default the submitted one, for a series of games.

    With a `seed` it ignores the clock, so that its play is repeatable. An exception in the
    strategy or a bad message costs at most one check or fold, and is counted in `swallowed`.
    """

    def __init__(
        self,
        strategy: Strategy | None = None,
        *,
        seed: int | None = None,
        ledger: Path | str | None = None,
    ) -> None:
        super().__init__()
        self.strategy = strategy or load_strategy(Config(), Think.FULL, seed)
        self.knockouts = KnockoutListener(ledger, keep=1000)
        self.mishaps = self.knockouts.mishaps
        self.uuid: str | None = None
        self._seeded = seed is not None
        self._follower = Follower()
        self._seating: tuple[int, list[str], int] | None = None

    @property
    def swallowed(self) -> int:
        return self.mishaps.count

    def declare_action(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None = None,
    ) -> Answer:
        safe = FOLD
        with self.mishaps.swallowed("declare_action"):
            offer = read_offer(valid_actions)
            safe = check_or_fold(offer)
            hand, seat = self._follower.asked(hole_card, round_state)
            bet = street_bet(hand, seat)
            reach = hand.seats[seat].stack - hand.contributions[seat] + bet
            # PyPI's engine offers the whole bet as the call, even to a player who has less.
            affordable = offer._replace(call=min(offer.call, reach))
            safe = check_or_fold(offer, offer.call if reach == bet else bet)
            self._take_seat()
            seconds = None if self._seeded else thinking_time(bot_state)
            move = self.strategy.decide(Turn(hand, seat, affordable, seconds))
            return legal_answer(move, offer)
        return safe

    def receive_game_start_message(self, game_info: Message) -> None:
        with self.mishaps.swallowed("game_start"):
            self._follower.start_game(game_info, self.uuid)
            self._take_seat()

    def receive_round_start_message(
        self, round_count: int, hole_card: Sequence[str], seats: Sequence[Message]
    ) -> None:
        with self.mishaps.swallowed("round_start"):
            self._follower.start_round(round_count, hole_card, seats)

    @unheard
    def receive_street_start_message(self, street: str, round_state: Message) -> None:
        """Each `round_state` repeats the whole hand, so nothing is kept from this one."""

    @unheard
    def receive_game_update_message(self, new_action: Message, round_state: Message) -> None:
        """Each `round_state` repeats the whole hand, so nothing is kept from this one."""

    def receive_round_result_message(
        self, winners: Sequence[Message], hand_info: Sequence[Message], round_state: Message
    ) -> None:
        with self.mishaps.swallowed("round_result"):
            hand = self._follower.finish_round(hand_info, round_state)
            with self.mishaps.swallowed("the knockout listener"):
                self.knockouts.record(hand, self._follower.rules, self._follower.seat)
            if self._seating and self._seating == self._table():
                self.strategy.observe(hand)

    def _table(self) -> tuple[int, list[str], int] | None:
        follower = self._follower
        return None if follower.seat is None else (follower.games, follower.names, follower.seat)

    def _take_seat(self) -> None:
        """Tell the strategy of a new game, once."""
        table = self._table()
        if table is not None and table != self._seating:
            self._seating = table
            _, names, seat = table
            self.strategy.start_game(self._follower.rules, names, seat)
