"""The players that the contest's fork has in `pypokerengine.players`, and PyPI's release lacks."""

import random
from collections.abc import Sequence

from pypokerengine import players

from bot.guard import FOLD, Answer
from holdem.messages import Message

RANDOM_FOLDS = 1 / 3


class _Deaf(players.BasePokerPlayer):  # type: ignore[misc]
    def _ignore(self, *message: object, **named: object) -> None:
        """It hears nothing."""

    receive_game_start_message = receive_round_start_message = _ignore
    receive_street_start_message = receive_game_update_message = _ignore
    receive_round_result_message = _ignore


class FishPlayer(_Deaf):
    """Always calls."""

    def declare_action(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None = None,
    ) -> Answer:
        return "call", valid_actions[1]["amount"]


class RandomPlayer(_Deaf):
    """The organisers' random bot: it folds or raises any legal amount, and never calls."""

    def declare_action(
        self,
        valid_actions: Sequence[Message],
        hole_card: Sequence[str],
        round_state: Message,
        bot_state: Message | None = None,
    ) -> Answer:
        raises = valid_actions[2]["amount"]
        if raises["min"] < 0 or random.random() < RANDOM_FOLDS:
            return FOLD
        return "raise", random.randint(raises["min"], raises["max"])


SUPPLIED = {player.__name__: player for player in (FishPlayer, RandomPlayer)}
LACKING = (
    "is not in PyPI's PyPokerEngine, and of the contest's fork felted supplies only "
    f"{' and '.join(SUPPLIED)}. Put the fork's pypokerengine folder beside your file"
)


def supply_players() -> None:
    for name, player in SUPPLIED.items():
        if not hasattr(players, name):
            setattr(players, name, player)
