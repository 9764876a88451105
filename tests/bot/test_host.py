import json
import re
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from arena.outside.class_process import ClassProcess
from arena.outside.forking import ForkServer
from arena.outside.process import BotProcess, Clock, Launch
from bot.host import PlayerSource
from bot.protocol import Session
from holdem.errors import FeltedError, UsageError
from tests.recorded import GAME

ASK = {key: each for key, each in GAME.events("declare_action")[0].items() if key != "bot_state"}
CALL = ("call", ASK["valid_actions"][1]["amount"])
PLAYER = """
import os, random
from pypokerengine.players import BasePokerPlayer
{imports}

class Mine(BasePokerPlayer):
    def declare_action(self, valid_actions, hole_card, round_state):
        {body}
"""


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    """Asks a class in `bot.py` three times, and returns the closed process and its last answer."""

    def run(body, imports="", guarded=True, seed=0):
        (tmp_path / "bot.py").write_text(PLAYER.format(body=body, imports=imports))
        source, clock = PlayerSource(tmp_path / "bot.py", "Mine"), Clock(action=60)
        with closing(ForkServer()) as server:
            if guarded:
                bot = BotProcess(Launch.of_class(str(source)), clock)
            else:
                bot = ClassProcess(server, source, seed, clock=clock)
            with bot:
                answers = [bot.declare_action(**ASK) for _ in range(3)]
        return bot, answers[-1]

    monkeypatch.setenv("FELTED_THINK", "quick")
    return run


def test_the_names_bot_and_strategy_are_the_users(hosted, tmp_path):
    (tmp_path / "strategy.py").write_text(f"ANSWER = {CALL}")
    imports = "import bot, strategy, knockouts.listener"
    bot, answer = hosted("assert bot.Mine is Mine; return strategy.ANSWER", imports)
    assert (answer, bot.failure, bot.log) == (CALL, None, "")


def test_their_bot_py_and_strategy_py_can_use_ours(hosted, tmp_path):
    (tmp_path / "strategy.py").write_text("config = statistics = 'theirs'")
    imports = """player = 'theirs'
import strategy, bot.player
from strategy.config import Config
from strategy.push_fold import equilibrium"""
    body = """felted = bot.clock and __import__('sys').modules['bot.player'].FeltedPlayer(seed=1)
        print(player, strategy.config, strategy.statistics, type(felted.strategy).__name__)
        return felted.assess(valid_actions, hole_card, round_state).best('call')"""
    bot, answer = hosted(body, imports)
    assert (answer, bot.failure, bot.log) == (CALL, None, "theirs theirs theirs Planner\n" * 3)


def test_a_file_of_theirs_that_is_never_imported_is_never_run(hosted, tmp_path):
    (tmp_path / "strategy.py").write_text("raise SystemExit")
    body = "return FeltedPlayer(seed=1).assess(valid_actions, hole_card, round_state).best('call')"
    bot, answer = hosted(body, "from bot.player import FeltedPlayer")
    assert (answer, bot.log) == (CALL, "")


def test_a_file_that_hides_a_module_of_ours_is_named(hosted, tmp_path):
    (tmp_path / "strategy").mkdir()
    (tmp_path / "strategy" / "config.py").write_text(f"ANSWER = {CALL}")
    assert hosted("return ANSWER", "from strategy.config import ANSWER")[1] == CALL
    bot, _ = hosted("pass", "from strategy.config import Think")
    assert f"{tmp_path}/strategy/config.py hides felted's strategy.config, so rename" in bot.failure


def test_a_script_beside_a_strategy_py_is_told_what_hides_ours(tmp_path):
    (tmp_path / "strategy.py").touch()
    (tmp_path / "main.py").write_text("import bot.player")
    done = subprocess.run([sys.executable, tmp_path / "main.py"], capture_output=True, text=True)
    assert f"{tmp_path}/strategy.py hides felted's package 'strategy'. Rename it" in done.stderr


@pytest.mark.parametrize("guarded", [True, False])
def test_stdout_is_a_real_text_file(hosted, guarded):
    imports = """import io, sys
sys.stdout.reconfigure(line_buffering=True)
sys.stdout.buffer.write(b'bytes\\n')
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8', line_buffering=True)"""
    bot, answer = hosted(
        f"print('é', sys.stdout.isatty()); return {CALL}", imports, guarded=guarded
    )
    assert (answer, bot.prints + bot.log) == (CALL, "bytes\n" + "é False\n" * 3)


@pytest.mark.parametrize(
    ("fourth", "given"),
    [
        ("bot_state", True),
        ("clock", True),
        ("clock=None", True),
        ("*, bot_state", True),
        ("n=9", False),
    ],
)
def test_the_clock_is_passed_under_any_name(fourth, given):
    name = re.search(r"\w+", fourth)[0]
    declare = eval(f"lambda valid_actions, hole_card, round_state, {fourth}: ('fold', {name})")
    ask = json.dumps({**ASK, "bot_state": {"stack": 1}}).encode()
    answer = Session(SimpleNamespace(declare_action=declare)).hear(b"declare_action\t" + ask)
    assert answer[1] == ({"stack": 1} if given else 9)


def test_what_the_fork_has_and_we_cannot_supply_is_named(hosted):
    bot, _ = hosted("pass", "from pypokerengine.players import RandomPlayer, ConsolePlayer")
    assert "'ConsolePlayer'" in bot.failure and "supplies only FishPlayer" in bot.failure


def test_a_missing_libgomp_is_named_with_its_cure(hosted):
    bot, _ = hosted("pass", "raise OSError('libgomp.so.1: cannot open shared object file')")
    assert "apt install libgomp1" in bot.failure


def test_prints_neither_reach_the_tester_nor_fill_stderr(hosted):
    bot, answer = hosted(f"print('é' * 10**5); os.write(1, b'x'); return {CALL}", "print('hello')")
    assert (answer, bot.failure) == (CALL, None)
    assert bot.log.startswith("hello\n")
    assert len(bot.log) < 2000


def test_the_guard_corrects_an_amount_and_says_so(hosted):
    bot, answer = hosted("return 'call', 1")
    assert (answer, bot.failure, bot.swallowed) == (CALL, None, 0)
    assert bot.log.count("the illegal call 1 became") == 1


def test_the_guard_counts_exceptions(hosted):
    bot, answer = hosted("return 1 / 0")
    assert (answer, bot.failure, bot.swallowed) == (("fold", 0), None, 3)
    assert "ZeroDivisionError: division by zero (bot.py:8)" in bot.log


@pytest.mark.parametrize(
    ("body", "cause"),
    [("return 1 / 0", "status 1: ZeroDivisionError"), ("return 'call', 1", "is not on offer")],
)
def test_without_the_guard_the_tester_fails_it(hosted, body, cause):
    assert cause in hosted(body, guarded=False)[0].failure


def test_a_seed_reaches_random_and_hashing(hosted):
    body = "print(random.random(), hash('a')); return 'fold', 0"
    logs = [hosted(body, guarded=False, seed=seed)[0].prints for seed in (5, 5, 6)]
    assert logs[0] == logs[1] != logs[2]


def test_a_file_that_will_not_load_is_named(hosted):
    bot, _ = hosted("pass", "import absent_module")
    assert "bot.py cannot be loaded: ModuleNotFoundError" in bot.failure


def test_a_bad_source_is_refused_before_anything_starts():
    with pytest.raises(UsageError, match="a file and a class"):
        Launch.of_class("mine.py")
    with pytest.raises(FeltedError, match="no such file"):
        Launch.of_class("absent.py:Mine")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("__import__('ctypes').string_at(0)", "exited with status -11"),
        ("input()", "EOFError"),
        ("return 'call\\n', object()", "is not one line of"),
        ("return None", "TypeError"),
    ],
)
def test_a_class_cannot_take_the_arena_with_it(hosted, body, cause):
    bot, answer = hosted(body, guarded=False)
    assert (answer, cause in bot.failure) == (("fold", 0), True)
