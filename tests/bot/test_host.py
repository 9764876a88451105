import pytest

from arena.outside.process import BotProcess, Clock, Launch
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
def hosted(tmp_path):
    """Asks a class in `bot.py` three times, and returns the closed process and its last answer."""

    def run(body, imports="", **options):
        (tmp_path / "bot.py").write_text(PLAYER.format(body=body, imports=imports))
        with BotProcess(
            Launch.of_class(f"{tmp_path}/bot.py:Mine", **options), Clock(action=60)
        ) as bot:
            answers = [bot.declare_action(**ASK) for _ in range(3)]
        return bot, answers[-1]

    return run


def test_the_names_bot_and_strategy_are_the_users(hosted, tmp_path):
    (tmp_path / "strategy.py").write_text(f"ANSWER = {CALL}")
    imports = "import bot, strategy, knockouts.listener"
    bot, answer = hosted("assert bot.Mine is Mine; return strategy.ANSWER", imports)
    assert (answer, bot.failure, bot.log) == (CALL, None, "")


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
    logs = [hosted(body, seed=seed)[0].log for seed in (5, 5, 6)]
    assert logs[0] == logs[1] != logs[2]


def test_a_file_that_will_not_load_is_named(hosted):
    bot, _ = hosted("pass", "import absent_module")
    assert "bot.py cannot be loaded: ModuleNotFoundError" in bot.failure


def test_a_bad_source_is_refused_before_anything_starts():
    with pytest.raises(UsageError, match="a file and a class"):
        Launch.of_class("mine.py")
    with pytest.raises(FeltedError, match="no such file"):
        Launch.of_class("absent.py:Mine")
