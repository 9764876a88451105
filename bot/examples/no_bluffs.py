"""felted with one change: it never bluffs a player who plays most hands."""

from collections.abc import Sequence

from bot.guard import Answer
from bot.player import FeltedPlayer
from holdem.messages import Message


class NoBluffs(FeltedPlayer):
    def declare_action(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None = None,
    ) -> Answer:
        known = self.assess(valid_actions, hole_card, round_state, bot_state)
        is_behind = known.equity < 1 / (len(known.opponents) + 1)
        if is_behind and any(each.statistics.vpip > 0.5 for each in known.opponents):
            return known.best("call", "fold")
        return known.choice
