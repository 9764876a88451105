"""Ledgers and dumps of `round_result` messages, held against the engines themselves."""

import json
import random

import pytest
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.players import BasePokerPlayer

from knockouts.listener import KnockoutListener
from replays.read import Reading, read_games
from tests.conftest import ROOT
from tests.recorded import GAME, rows_of

LEDGER = ROOT / "tests" / "knockouts" / "data" / "ledger-v1.jsonl"


class Dumper(BasePokerPlayer):
    def __init__(self, rng, messages):
        self.rng, self.messages = rng, messages

    def declare_action(self, valid_actions, hole_card, round_state):
        fold, call, raising = valid_actions
        if raising["amount"]["min"] > 0 and self.rng.random() < 0.15:
            return "raise", self.rng.choice(list(raising["amount"].values()))
        chosen = self.rng.choice([fold, call])
        return chosen["action"], chosen["amount"]

    def receive_round_result_message(self, winners, hand_info, round_state):
        message = {"winners": winners, "hand_info": hand_info, "round_state": round_state}
        self.messages.append(json.dumps(message))

    def ignore(self, *message):
        pass

    receive_game_start_message = receive_round_start_message = ignore
    receive_street_start_message = receive_game_update_message = ignore


def play(games):
    """Every seat's messages, and what the live listener made of them."""
    messages, listener, state = [], KnockoutListener(), random.getstate()
    for seed in range(games):
        random.seed(seed)
        table = setup_config(max_round=12, initial_stack=200, small_blind_amount=10)
        players = [Dumper(random.Random(10 * seed + seat), messages) for seat in range(6)]
        listener.attach(players[0])
        for seat, player in enumerate(players):
            table.register_player(f"p{seat}", player)
        start_poker(table, verbose=0)
    random.setstate(state)
    return messages, listener.eliminations


@pytest.fixture(scope="module")
def played():
    return play(12)


def by_pot(eliminations):
    return [row for row in rows_of(eliminations) if row[3] == "pot"]


def test_one_dumped_message(felted, data):
    found = json.loads(felted("knockouts", data / "round-results.jsonl", "--json").stdout)
    assert [each["by"] for each in found["eliminations"]] == [["Elm"]] * 5
    assert found["players"][0]["knockouts"] == 5


def test_whole_games_dumped_by_every_seat(played, save):
    messages, heard = played
    games = list(reading := read_games([save("dump.jsonl", "\n".join(messages))]))
    assert (len(games), reading.skipped) == (12, [])
    found = [out for game in games for out in game.eliminations]
    assert by_pot(found) == by_pot(heard)
    assert len(by_pot(heard)) > 30
    assert set(rows_of(found)) <= set(rows_of(heard))


def test_each_message_without_the_round_before_it(played, save):
    messages, heard = played
    text = "[" + ",\n".join(reversed(list(dict.fromkeys(messages)))) + "]"
    games = list(reading := read_games([save("dump.json", text)]))
    assert reading.skipped == []
    assert sorted(by_pot(out for g in games for out in g.eliminations)) == sorted(by_pot(heard))


def test_the_testers_messages(save):
    text = "\n".join(map(json.dumps, GAME.events("round_result")))
    (game,) = read_games([save("dump.jsonl", text)])
    assert rows_of(game.eliminations) == [
        row for row in GAME.eliminations() if int(row[0]) <= len(game.hands)
    ]


def test_a_ledger_tells_knockouts_but_no_attempts(felted):
    found = json.loads(felted("knockouts", LEDGER, LEDGER, "--json").stdout)
    assert [each["victim"] for each in found["eliminations"]] == ["Alder", "Ginkgo"]
    assert found["total"] == {"knockouts": 2, "shares": 1, "attempts": None, "conversion": None}
    assert (
        "for Oak: knockouts 1, shares 0.5." in felted("knockouts", LEDGER, "--hero", "Oak").stdout
    )


def test_a_damaged_line_of_a_ledger_loses_no_other_and_other_commands_say_why_not(save):
    path = save("ledger", LEDGER.read_text().replace("\n", '\n{"game": \n', 1))
    (game,) = reading = Reading([path], ledgers=True)
    assert (len(game.eliminations), [skip.line for skip in reading.skipped]) == (2, [2])
    assert list(reading := read_games([path])) == []
    assert "only `felted knockouts` reads it" in reading.skipped[0].reason
