"""Classes that print all that they see of the engine's messages, as one line of JSON each."""

import atexit
import json
import random

from pypokerengine.players import BasePokerPlayer


class Witness(BasePokerPlayer):
    def __init__(self):
        self.dice = random.Random(1)

    def see(self, *message):
        print(json.dumps(message))

    def choose(self, valid_actions):
        _, call, bet = valid_actions
        if self.dice.random() < 0.3 and bet["amount"]["min"] > 0:
            return "raise", bet["amount"]["min"]
        return "call", call["amount"]

    def declare_action(self, valid_actions, hole_card, round_state):
        answer = self.choose(valid_actions)
        self.see("declare_action", valid_actions, hole_card, round_state)
        return answer

    def receive_game_start_message(self, game_info):
        self.see("game_start", {key: game_info[key] for key in ("seats", "rule", "player_num")})

    def receive_round_start_message(self, round_count, hole_card, seats):
        self.see("round_start", round_count, hole_card, seats)

    def receive_street_start_message(self, street, round_state):
        self.see("street_start", street, round_state)

    def receive_game_update_message(self, new_action, round_state):
        self.see("game_update", new_action, round_state)

    def receive_round_result_message(self, winners, hand_info, round_state):
        self.see("round_result", winners, hand_info, round_state)


class Keeper(Witness):
    """Looks at nothing until the end."""

    def __init__(self):
        super().__init__()
        self.kept = []
        atexit.register(lambda: [Witness.see(self, *each) for each in self.kept])

    def see(self, *message):
        self.kept.append(message)


class Vandal(Witness):
    """Empties every list and dictionary that it is given."""

    def see(self, *message):
        super().see(*message)
        self.wreck(list(message))

    def wreck(self, value):
        if isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                self.wreck(each)
            value.clear()


class Glancer(Witness):
    """Reads so little that the arena leaves the rest out."""

    def declare_action(self, valid_actions, hole_card, round_state):
        self.see("declare_action", hole_card, round_state["pot"], round_state["seats"])
        return self.choose(valid_actions)

    def receive_round_start_message(self, round_count, hole_card, seats):
        pass

    def receive_street_start_message(self, street, round_state):
        self.see("street_start", street, round_state["community_card"], round_state["next_player"])

    def receive_game_update_message(self, new_action, round_state):
        self.see("game_update", new_action)

    def receive_round_result_message(self, winners, hand_info, round_state):
        self.see("round_result", winners, hand_info, round_state["street"])


class Waker(Witness):
    """Starts to listen to actions in the third round."""

    def receive_round_start_message(self, round_count, hole_card, seats):
        if round_count == 3:
            self.receive_game_update_message = super().receive_game_update_message

    def receive_game_update_message(self, new_action, round_state):
        pass


class LateListener(Witness):
    """Ignores every event of a round until it is first asked, and then wants the results."""

    def declare_action(self, valid_actions, hole_card, round_state):
        self.receive_round_result_message = super().receive_round_result_message
        return self.choose(valid_actions)

    def ignore(self, *message):
        pass

    receive_round_start_message = receive_street_start_message = ignore
    receive_game_update_message = receive_round_result_message = ignore
