import json

import numpy as np
import pytest

from arena.table import play_game
from arena.table.guest import Guest
from arena.table.record import deck_of
from bot.player import FeltedPlayer
from holdem.hand import Kind
from holdem.rules import Level, Move, Rules
from tests.relayed import relayed


class Script(Guest):
    """Makes recorded decisions for every seat, and keeps the offers that it was made."""

    def __init__(self, hands):
        super().__init__()
        self.actions = {hand.id: hand.actions for hand in hands}
        self.offers = []

    def decide(self, turn):
        action = self.actions[turn.hand.id][len(turn.hand.actions)]
        assert action.seat == turn.seat
        self.offers.append(turn.offer)
        return Move(action.kind, action.amount)


class Wild:
    """Plays every kind of legal move, and often leaves itself a chip or two."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def start_game(self, rules, names, seat):
        pass

    def decide(self, turn):
        offer, draw = turn.offer, self.rng.random()
        if draw < 0.2:
            return Move(Kind.FOLD)
        if draw < 0.8 or not offer.can_raise:
            return Move(Kind.CALL, offer.call)
        sizes = [offer.min_raise] * 3 + [offer.max_raise - int(self.rng.integers(3) ** 3)]
        return offer.nearest(Move(Kind.RAISE, sizes[self.rng.integers(4)]))

    def observe(self, hand):
        pass


@pytest.fixture
def wild():
    return Wild


@pytest.fixture
def play_again():
    """Feeds recorded cards and decisions to the fast table. Returns its game and its offers.

    `listening` is a seat whose decisions go through the engine's messages, which are returned too.
    `first` is a player who makes the first seat's decisions itself.
    """

    def play(hands, rules, listening=None, first=None):
        script, names = Script(hands), [seat.name for seat in hands[0].seats]
        decks = [deck_of(hand) for hand in hands]
        players = [script] * len(names)
        players[0] = first or script
        heard = Listener(script)
        if listening is not None:
            players[listening] = relayed(heard)
        game = play_game(players, names, seed=0, rules=rules, game=hands[0].game, decks=decks)
        return game, script.offers, heard.events

    return play


@pytest.fixture
def odd_table():
    """The seats and rules of a seed: 2 to 9 seats, antes, rising blinds and tiny stacks."""

    def draw(seed):
        rng = np.random.default_rng(seed)
        small, ante = int(rng.choice([1, 5, 15])), int(rng.choice([0, 0, 1, 7]))
        stack = 2 * small + ante + int(rng.choice([0, 1, small, 9 * small, 60 * small]))
        levels = (Level(3, 2 * small, ante + 1), Level(7, 5 * small, 0))[: rng.integers(3)]
        return 2 + seed % 8, Rules(10, stack, small, ante, levels)

    return draw


class Listener(FeltedPlayer):
    """Plays a strategy from the engine's messages, and keeps them as the tester's lines."""

    def __init__(self, strategy):
        super().__init__(strategy, seed=0)
        self.events = []

    def _keep(self, event, **message):
        self.events.append((event, json.loads(json.dumps(message))))

    def declare_action(self, valid_actions, hole_card, round_state):
        ask = {"valid_actions": valid_actions, "hole_card": hole_card, "round_state": round_state}
        self._keep("declare_action", **ask)
        return super().declare_action(**ask)

    def receive_game_start_message(self, game_info):
        self._keep("game_start", **{**game_info, "uuid": self.uuid})
        super().receive_game_start_message(game_info)

    def receive_round_start_message(self, round_count, hole_card, seats):
        self._keep("round_start", round_count=round_count, hole_card=hole_card, seats=seats)
        super().receive_round_start_message(round_count, hole_card, seats)

    def receive_street_start_message(self, street, round_state):
        self._keep("street_start", street=street, round_state=round_state)

    def receive_game_update_message(self, new_action, round_state):
        self._keep("game_update", new_action=new_action, round_state=round_state)

    def receive_round_result_message(self, winners, hand_info, round_state):
        self._keep("round_result", winners=winners, hand_info=hand_info, round_state=round_state)
        super().receive_round_result_message(winners, hand_info, round_state)


@pytest.fixture
def listener():
    return Listener
