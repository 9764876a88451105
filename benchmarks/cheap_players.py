"""BasePokerPlayers that cost next to nothing, so that a race measures the table."""

import random
from collections import Counter
from collections.abc import Sequence

from pypokerengine.players import BasePokerPlayer

from bot.guard import Answer
from holdem.messages import Message


class Plain(BasePokerPlayer):  # type: ignore[misc]
    """Like most users' bots, it leaves its `receive_` methods empty."""

    def declare_action(
        self, valid_actions: Sequence[Message], hole_card: Sequence[str], round_state: Message
    ) -> Answer:
        draw, call, raises = random.random(), valid_actions[1]["amount"], valid_actions[2]["amount"]
        if draw < 0.08 and raises["min"] > 0:
            return "raise", raises["min"]
        return ("call", call) if draw < 0.6 or not call else ("fold", 0)

    def receive_game_start_message(self, game_info: Message) -> None:
        pass

    def receive_round_start_message(self, number: int, hole: object, seats: object) -> None:
        pass

    def receive_street_start_message(self, street: str, round_state: Message) -> None:
        pass

    def receive_game_update_message(self, action: Message, round_state: Message) -> None:
        pass

    def receive_round_result_message(self, winners: object, shown: object, state: Message) -> None:
        pass


class Counting(Plain):
    """It counts each player's actions, and follows the pot and the winners."""

    def __init__(self) -> None:
        self.actions: Counter[tuple[str, str]] = Counter()

    def receive_street_start_message(self, street: str, round_state: Message) -> None:
        self.pot = round_state["pot"]["main"]["amount"]

    def receive_game_update_message(self, action: Message, round_state: Message) -> None:
        self.actions[action["player_uuid"], action["action"]] += 1

    def receive_round_result_message(self, winners: object, shown: object, state: Message) -> None:
        self.winners = winners


class Attentive(Plain):
    """The worst case: it takes every message, and keeps the latest."""

    def receive_round_start_message(self, number: int, hole: object, seats: object) -> None:
        self.seats = seats

    def receive_street_start_message(self, street: str, round_state: Message) -> None:
        self.state = round_state

    def receive_game_update_message(self, action: Message, round_state: Message) -> None:
        self.state = round_state

    def receive_round_result_message(self, winners: object, shown: object, state: Message) -> None:
        self.state = state
