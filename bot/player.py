"""The BasePokerPlayer: it turns messages into `Hand`s for a strategy, and cannot be failed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pypokerengine.players import BasePokerPlayer

from bot.adapter import Adapter
from bot.clock import Budget
from bot.engine import Recogniser, configured_ranking
from bot.fallback import FallbackStrategy
from bot.guard import FOLD, Answer, answer_for, check_or_fold
from bot.manifest import arenas_seed, submitted_settings
from bot.protocol import unheard
from holdem.errors import FeltedError
from holdem.follower import Follower
from holdem.messages import FixedLimitError, Message, read_limits
from holdem.player import Strategy, Turn
from holdem.reasons import Moment, Reasons
from holdem.system.mishaps import DEGRADED, describe, tell
from holdem.system.native import LibraryError, library
from knockouts.listener import KnockoutListener
from strategy.config import Config, Think

if TYPE_CHECKING:
    from bot.assessment import Assessment
    from strategy.statistics import Statistics


def load_strategy(config: Config, think: Think, seed: int | None = None) -> Strategy:
    """The configured strategy, or the fallback where the C library or numpy will not load."""
    try:
        library()
        from strategy.factory import make_strategy

        return make_strategy(config, think, seed)
    except (LibraryError, ImportError, RuntimeError) as error:
        # numpy raises the last on a processor older than it was built for.
        return fall_back(error, seed)


def submitted_strategy(seed: int | None = None) -> Strategy:
    try:
        return load_strategy(*submitted_settings(), seed)
    except FeltedError as error:
        return fall_back(error, seed)


def fall_back(error: Exception, seed: int | None = None) -> Strategy:
    tell(DEGRADED + describe(error))
    return FallbackStrategy(seed)


class FeltedPlayer(BasePokerPlayer):  # type: ignore[misc]
    """Plays `strategy`, by default the submitted one, for a series of games.

    With a `seed` it ignores the clock, so that its play is repeatable. An exception in the
    strategy leaves that turn to the fallback, and a turn that cannot be read is checked or
    folded. Both are counted in `swallowed`.
    """

    def __init__(
        self,
        strategy: Strategy | None = None,
        *,
        seed: int | None = None,
        ledger: Path | str | None = None,
    ) -> None:
        super().__init__()
        seed = arenas_seed() if seed is None else seed
        strategy = strategy or submitted_strategy(seed)
        self.knockouts = KnockoutListener(ledger, keep=1000)
        self.mishaps = self.knockouts.mishaps
        self.uuid: str | None = None
        self._budget = Budget() if seed is None else None
        self._follower = Follower()
        self._engine = Recogniser(configured_ranking(strategy))
        self._adapter = Adapter(strategy, self.mishaps, seed)
        self._seating: object = None
        self._statistics = _statistics_for(strategy)

    @property
    def strategy(self) -> Strategy:
        return self._adapter.strategy

    @strategy.setter
    def strategy(self, strategy: Strategy) -> None:
        self._adapter.strategy, self._seating = strategy, None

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
            try:
                limits = read_limits(valid_actions)
            except FixedLimitError as error:
                self.mishaps.warn_once(str(error))
                return FOLD
            safe = check_or_fold(limits)
            turn = self._turn(valid_actions, hole_card, round_state, bot_state)
            return answer_for(self._adapter.decide(turn), turn, limits)
        return safe

    def assess(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None = None,
    ) -> "Assessment":
        """Think as `declare_action` would, and give all that went into the choice."""
        from bot.assessment import assess
        from strategy.statistics import Statistics

        if self._statistics is None:
            self._statistics = Statistics()
        turn = self._turn(valid_actions, hole_card, round_state, bot_state)
        limits = read_limits(valid_actions)
        return assess(self._adapter, turn, limits, round_state["seats"], self._statistics)

    def felted_reasons(self, moment: Moment) -> Reasons | None:
        """What felted weighed, if its latest decision or assessment was of that moment."""
        return self._adapter.reasons(moment)

    def receive_game_start_message(self, game_info: Message) -> None:
        with self.mishaps.swallowed("game_start"):
            self._follower.uuid = self.uuid
            self._follower.start_game(game_info)
            self._engine.see_game(game_info, self.uuid)
            self._take_seat(self._follower.seat)

    def receive_round_start_message(
        self, round_count: int, hole_card: Sequence[str], seats: Sequence[Message]
    ) -> None:
        with self.mishaps.swallowed("round_start"):
            self._follower.uuid = self.uuid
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
        follower = self._follower
        with self.mishaps.swallowed("round_result"):
            if (hand := follower.finish_round(hand_info, round_state)) is None:
                return
            with self.mishaps.swallowed("the knockout listener"):
                self.knockouts.record(hand, follower.rules(hand.chip), follower.seat)
            if self._statistics is not None:
                self._statistics.observe(hand)
            if follower.seat is not None:
                self._take_seat(follower.seat)
                self._adapter.observe(hand)

    def _turn(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None,
    ) -> Turn:
        self._follower.uuid = self.uuid
        turn = self._follower.asked(valid_actions, hole_card, round_state)
        self._engine.see_turn(turn, bot_state)
        self._take_seat(turn.seat)
        if self._budget is None:
            return turn
        seconds, spare = self._budget.seconds(bot_state)
        return turn._replace(seconds=seconds, spare=spare)

    def _take_seat(self, seat: int | None) -> None:
        """Tell the strategy of each new game, seat or ranking, once."""
        follower, ranking = self._follower, self._engine.ranking
        seating = (follower.games, follower.names, seat, ranking)
        if seat is not None and seating != self._seating:
            self._seating = seating
            rules = replace(follower.rules(), ranking=ranking)
            with self.mishaps.swallowed("the strategy"):
                self._adapter.start_game(rules, follower.names, seat, follower.chip)


def _statistics_for(strategy: Strategy) -> "Statistics | None":
    """Kept from the start for felted's own strategies, and for others from the first `assess`."""
    if not isinstance(getattr(strategy, "config", None), Config):
        return None
    from strategy.statistics import Statistics

    return Statistics()
