import random
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest
from pypokerengine.api.game import setup_config, start_poker

from arena.fields import load_field
from arena.outside.process import judge
from arena.table import play_game
from bot.clock import Budget
from bot.fallback import FallbackStrategy
from bot.player import FeltedPlayer, load_strategy
from bot.protocol import GuardedSession
from holdem.hand import Kind
from holdem.messages import read_offer
from holdem.rules import Level, Move, Rules
from strategy.config import Config, Think
from tests.recorded import GAME, rows_of
from tests.relayed import relayed

ASKS = GAME.events("declare_action")


class Scripted:
    """Makes one move, or raises it, and remembers what it was told."""

    def __init__(self, move):
        self.move, self.games, self.turns, self.hands = move, [], [], []

    def start_game(self, rules, names, seat):
        self.games.append((rules, names[seat]))

    def decide(self, turn):
        self.turns.append(turn)
        if isinstance(self.move, BaseException):
            raise self.move
        return self.move

    def observe(self, hand):
        self.hands.append(hand)


def answers_of(player, lines=GAME.lines):
    """The answers to the recorded game, each of which the tester must accept."""
    answers = list(filter(None, map(GuardedSession(player).hear, lines)))
    for (action, amount), ask in zip(answers, ASKS, strict=True):
        judge(f"{action}\t{amount}\n".encode(), read_offer(ask["valid_actions"]))
    return answers


def quick_player(seed):
    return FeltedPlayer(load_strategy(Config(), Think.QUICK, seed), seed=seed)


def test_a_seeded_player_repeats_itself_and_records_the_knockouts():
    player = quick_player(1)
    assert answers_of(player) == answers_of(quick_player(1))
    assert not isinstance(player.strategy, FallbackStrategy)
    assert player.swallowed == 0
    assert rows_of(player.knockouts.eliminations) == GAME.eliminations()


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_it_plays_on_pypis_engine(seats):
    random.seed(seats)
    config = setup_config(max_round=8, initial_stack=200, small_blind_amount=15, ante=seats % 2)
    players = [quick_player(0), FeltedPlayer(FallbackStrategy(0))]
    players += [FeltedPlayer(Scripted(Move(Kind.RAISE, 45 * seat))) for seat in range(2, seats)]
    for seat, player in enumerate(players):
        config.register_player(f"p{seat}", player)
    stacks = [each["stack"] for each in start_poker(config, 0)["players"]]
    assert [player.swallowed for player in players] == [0] * seats
    assert len(players[0].knockouts.eliminations) == stacks.count(0)


@pytest.mark.parametrize("seed", range(16))
def test_live_knockouts_agree_with_the_tables_own_on_the_testers_rules(seed):
    rules = Rules(rounds=15, stack=40 + 23 * seed, ante=seed % 3, levels=(Level(4, 25, 5),))
    player = FeltedPlayer(Scripted(Move(seed % 3, 70)))
    others = load_field("open").draw(np.random.default_rng(seed), 1 + seed % 8)
    names = ["hero", *(bot.name for bot in others)]
    game = play_game([relayed(player), *others], names, seed=seed, rules=rules)
    assert player.swallowed == 0
    assert rows_of(player.knockouts.eliminations) == rows_of(game.eliminations())


def test_the_strategy_sees_each_game_and_hand_once_and_only_its_own_cards():
    strategy = Scripted(Move(Kind.FOLD))
    answers_of(FeltedPlayer(strategy, seed=0))
    assert [name for _, name in strategy.games] == [GAME.truth["hero"]]
    assert len(strategy.hands) == len(GAME.truth["rounds"])
    for hand in strategy.hands + [turn.hand for turn in strategy.turns]:
        assert [seat.name for seat in hand.seats if seat.hole] == [GAME.truth["hero"]]
    assert {turn.seconds for turn in strategy.turns} == {None}


@pytest.mark.parametrize(
    "move", [Move(Kind.CALL, 0), Move(Kind.RAISE, -1), Move(Kind.RAISE, 1e9), Move(0, 30)]
)
def test_an_illegal_move_is_made_legal(move):
    player = FeltedPlayer(Scripted(move))
    assert answers_of(player)
    assert player.swallowed == 0


@pytest.mark.parametrize("move", [KeyError("x" * 9999), SystemExit(), None, Move(2, float("nan"))])
def test_the_fallback_plays_for_a_broken_strategy_with_one_warning(move, capfd, monkeypatch):
    monkeypatch.setattr("bot.fallback.TRIALS", 8)
    player = FeltedPlayer(Scripted(move), seed=1)
    answers = answers_of(player)
    assert player.swallowed > 0
    if isinstance(move, BaseException):
        assert answers == answers_of(FeltedPlayer(FallbackStrategy(1), seed=1))
    (warning,) = capfd.readouterr().err.splitlines()
    assert "the fallback plays" in warning and len(warning) < 250


def test_a_broken_strategy_checks_the_big_blind():
    ask = deepcopy(ASKS[0])
    state = ask["round_state"]
    del state["action_histories"]["preflop"][2:]
    blind = state["action_histories"]["preflop"][1]["amount"]
    ask["valid_actions"][1]["amount"] = blind
    state["next_player"] = state["big_blind_pos"]
    ask["hole_card"] = ["S7", "H2"]
    assert FeltedPlayer(Scripted(KeyError()), seed=0).declare_action(**ask) == ("call", blind)


def test_an_unaffordable_call_is_echoed_but_the_strategy_sees_its_price():
    ask, strategy = deepcopy(ASKS[0]), Scripted(Move(Kind.CALL))
    ask["valid_actions"][1]["amount"] = 10**6
    assert FeltedPlayer(strategy).declare_action(**ask) == ("call", 10**6)
    turn = strategy.turns[0]
    assert turn.offer.call == turn.hand.seats[turn.seat].stack


@pytest.mark.parametrize(
    ("bot_state", "seconds"),
    [
        (None, (0.12, 0)),
        ("nonsense", (0.12, 0)),
        ({"time_limit_action": 0.2, "time_limit_bank": 300}, (0.12, 1)),
        ({"time_limit_action": 0.1, "time_limit_bank": 30}, (0.06, 0.6)),
        ({"time_limit_action": 0.2, "time_limit_bank": 0.5}, (0.002, 0)),
    ],
)
def test_thinking_time_follows_the_clock(bot_state, seconds):
    strategy = Scripted(Move(Kind.FOLD))
    FeltedPlayer(strategy).declare_action(**{**ASKS[0], "bot_state": bot_state})
    assert (strategy.turns[0].seconds, strategy.turns[0].spare) == pytest.approx(seconds)


def test_thought_never_takes_the_banks_reserve():
    budget, bank = Budget(), 30.0
    for _ in range(500):
        bank -= budget.seconds({"time_limit_bank": bank})[1]
    assert bank == pytest.approx(18, abs=0.02)


def test_a_lost_game_start_costs_no_decision():
    strategy = Scripted(Move(Kind.CALL))
    answers = answers_of(FeltedPlayer(strategy), [b"game_start\t{\n", *GAME.lines[1:]])
    assert set(dict(answers)) == {"call"}
    assert [name for _, name in strategy.games] == [GAME.truth["hero"]]


@pytest.mark.parametrize(("hole", "action"), [(["SA", "HA"], "call"), (["S3", "H2"], "fold")])
def test_the_fallback_calls_a_shove_by_pot_odds(hole, action):
    seats = [{"name": name, "uuid": name, "stack": stack} for name, stack in (("A", 0), ("B", 970))]
    history = [
        {"action": "SMALLBLIND", "amount": 15, "uuid": "A"},
        {"action": "BIGBLIND", "amount": 30, "uuid": "B"},
        {"action": "RAISE", "amount": 1000, "paid": 985, "uuid": "A"},
    ]
    state = {**ASKS[0]["round_state"], "dealer_btn": 1, "next_player": 1, "seats": seats}
    state["action_histories"] = {"preflop": history}
    player = FeltedPlayer(FallbackStrategy(0), seed=0)
    assert player.declare_action([{"action": "call", "amount": 1000}], hole, state)[0] == action
    assert player.swallowed == 0


def test_the_fallback_plays_where_numpy_refuses_the_processor(tmp_path):
    (tmp_path / "numpy.py").write_text("raise RuntimeError('built for a newer processor')")
    script = "from bot.player import FeltedPlayer; print(type(FeltedPlayer().strategy).__name__)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.stdout, b"newer processor" in done.stderr) == (b"FallbackStrategy\n", True)
