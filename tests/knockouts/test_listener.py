import random

import pytest
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.players import BasePokerPlayer

from bot.protocol import Session
from knockouts.ledger import read_ledger
from knockouts.listener import KnockoutListener, KnockoutMixin
from tests.recorded import GAME, read_recorded, rows_of
from tests.thirds import Thirds, table_of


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


def test_each_game_has_a_tally_of_every_player():
    players = [Gambler() for _ in range(4)]
    listener, brief = (KnockoutListener(keep=keep).attach(players[0]) for keep in (None, 2))
    for seed in range(3):
        random.seed(seed)
        start_poker(table_of(players, stack=300), verbose=0)
    assert list(brief.tallies.items()) == list(listener.tallies.items())[1:]
    assert len(listener.tallies) == 3
    for game, tallies in listener.tallies.items():
        exits = [each for each in listener.eliminations if each.game == game]
        assert list(tallies) == ["p0", "p1", "p2", "p3"]
        assert sum(each.knockouts for each in tallies.values()) > 0
        for name, tally in tallies.items():
            assert tally.attempts >= tally.knockouts == sum(name in each.by for each in exits)
            assert tally.shares == sum(each.share(name) for each in exits)


@pytest.mark.parametrize(
    ("seed", "seats", "stack", "victim", "by"),
    [
        pytest.param(2, 5, 2000, "p1", "p4", id="the best hand is shut out of the side pot"),
        pytest.param(45, 5, 2000, "p1", "p3", id="the same, with three victims"),
        pytest.param(227, 6, 500, "p5", "p2", id="equal all-ins round differently"),
    ],
)
def test_float_arithmetic_neither_loses_nor_moves_a_knockout(seed, seats, stack, victim, by):
    random.seed(seed)
    players = [Thirds() for _ in range(seats)]
    listener = KnockoutListener().attach(players[0])
    ended = start_poker(table_of(players, stack), verbose=0)["players"]
    busted = [each["name"] for each in ended if not each["stack"]]
    assert listener.mishaps.count == 0
    assert sorted(each.victim for each in listener.eliminations) == busted
    assert (victim, (by,)) in [(each.victim, each.by) for each in listener.eliminations]
