import random

import pytest
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.players import BasePokerPlayer

from bot.protocol import Session
from knockouts.ledger import read_ledger
from knockouts.listener import KnockoutListener, KnockoutMixin
from tests.recorded import GAME, read_recorded, rows_of


class Gambler(BasePokerPlayer):
    results = 0

    def declare_action(self, valid_actions, hole_card, round_state):
        most = valid_actions[2]["amount"]["max"]
        if most > 0 and random.random() < 0.15:
            return "raise", most
        return random.choice([("fold", 0), ("call", valid_actions[1]["amount"])])

    def receive_round_result_message(self, winners, hand_info, round_state):
        self.results += 1

    def ignore(self, *arguments):
        pass

    receive_game_start_message = receive_round_start_message = ignore
    receive_street_start_message = receive_game_update_message = ignore


class Tracker(KnockoutMixin, Gambler):
    def receive_round_result_message(self, *arguments):
        super().receive_round_result_message(*arguments)


def listen(game, ledger=None):
    player = Gambler()
    listener = KnockoutListener(ledger).attach(player)
    session = Session(player)
    for line in game.lines:
        if line.startswith((b"game_start", b"round_")):
            session.hear(line)
    assert listener.mishaps.count == 0
    assert rows_of(listener.eliminations) == game.eliminations()
    assert len(listener.own) == game.truth["knockouts"].get(game.truth["hero"], 0)
    return listener


def test_one_seats_events_give_every_elimination(tmp_path):
    listener = listen(GAME, tmp_path / "ledger")
    assert {each.cause for each in listener.eliminations} == {"pot", "blinds"}
    assert read_ledger(tmp_path / "ledger") == list(listener.entries)


def test_all_recorded_games(shared_data):
    games = read_recorded(shared_data / "recorded" / "games.zip")
    causes = [each.cause for game in games for each in listen(game).eliminations]
    assert causes.count("pot") == 69


def test_an_unwritable_ledger_loses_nothing_in_memory(tmp_path, capfd):
    assert listen(GAME, tmp_path).eliminations
    assert capfd.readouterr().err.count("the ledger cannot be written") == 1


@pytest.mark.parametrize("seed", range(16))
def test_the_mixin_accounts_for_every_empty_stack_on_pypokerengine(seed):
    random.seed(seed)
    config = setup_config(max_round=12, initial_stack=150, small_blind_amount=15, ante=seed % 3)
    config.set_blind_structure({5: {"ante": 4, "small_blind": 20}})
    players = {f"p{seat}": Tracker() for seat in range(2 + seed % 8)}
    for name, player in players.items():
        config.register_player(name, player)
    busted = [each["name"] for each in start_poker(config, 0)["players"] if not each["stack"]]
    for name, player in players.items():
        seen = player.knockouts.eliminations
        assert player.results > 0 == player.knockouts.mishaps.count
        assert sorted(each.victim for each in seen) == busted
        assert player.knockouts.own == [each for each in seen if name in each.by]


def test_a_result_without_its_round_start_is_counted_and_not_guessed_at():
    listener = KnockoutListener()
    listener.receive_round_result_message(**GAME.events("round_result")[0])
    assert (listener.mishaps.count, listener.eliminations) == (1, [])
