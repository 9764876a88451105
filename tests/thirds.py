"""Games on PyPI's engine whose pots have endless decimals."""

import random

from pypokerengine.api.game import setup_config
from pypokerengine.players import BasePokerPlayer


class Thirds(BasePokerPlayer):
    """Calls, or now and then raises a third above the least."""

    def declare_action(self, offers, hole, state):
        limits = offers[2]["amount"]
        amount = limits["min"] * 4 / 3 if random.random() < 0.2 else 0
        if 0 < limits["min"] <= amount <= limits["max"]:
            return "raise", amount
        return "call", offers[1]["amount"]

    def ignore(self, *arguments):
        pass

    receive_game_start_message = receive_round_start_message = ignore
    receive_street_start_message = receive_game_update_message = ignore
    receive_round_result_message = ignore


def table_of(players, stack=2000):
    table = setup_config(max_round=15, initial_stack=stack, small_blind_amount=10)
    for seat, player in enumerate(players):
        table.register_player(f"p{seat}", player)
    return table
