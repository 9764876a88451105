import sys

import pytest

from arena.outside.process import BotProcess, Clock, Launch, judge
from bot.guard import MOVES
from holdem.errors import FeltedError, UsageError
from holdem.hand import Kind
from holdem.rules import Offer
from tests.recorded import GAME

STATE = GAME.events("declare_action")[0]["round_state"]


def offer():
    amounts = {"fold": 0, "call": 30, "raise": {"min": 60, "max": 500}}
    return [{"action": action, "amount": amount} for action, amount in amounts.items()]


OFFER = Offer(30, 60, 500)


def script(text):
    return Launch((sys.executable, "-S", "-c", f"import json, os, sys, time\n{text}"))


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n", "\t\n\n", ""])
@pytest.mark.parametrize("answer", [("fold", 0), ("call", 30), ("raise", 60), ("raise", 500)])
def test_accepted_answers(answer, ending):
    assert judge(("{}\t{}".format(*answer) + ending).encode(), OFFER) == (
        MOVES[answer[0]],
        answer[1],
    )


@pytest.mark.parametrize("line", ["call\t0", "call\t31", "fold\t30", "raise\t59", "raise\t501"])
def test_amounts_that_are_not_on_offer(line):
    with pytest.raises(ValueError, match="not on offer: fold 0, call 30, raise 60 to 500"):
        judge(f"{line}\n".encode(), OFFER)


@pytest.mark.parametrize("amount", [" 30", "+30", "030", "3_0"])
def test_an_amount_is_whatever_int_reads(amount):
    assert judge(f"call\t{amount}\n".encode(), OFFER) == (Kind.CALL, 30)


@pytest.mark.parametrize("read", [b"ca", b"call\t", b"\n"])
def test_part_of_an_answer(read):
    with pytest.raises(ValueError, match="in one write"):
        judge(read, OFFER)


def test_a_closed_raise_cannot_be_echoed():
    with pytest.raises(ValueError, match="no raise"):
        judge(b"raise\t-1\n", Offer(30, -1, -1))


@pytest.mark.parametrize(
    "line",
    ["raise\t60.0", "CALL\t30", "check\t0", "call 30", "fold", " call\t30", "hello\nfold\t0"],
)
def test_lines_that_are_not_answers(line):
    with pytest.raises(ValueError, match="not one line of"):
        judge(f"{line}\n".encode(), OFFER)


def test_slow_answers_drain_the_bank_until_the_bot_is_failed_and_folds():
    slow = """for line in sys.stdin:
        print(json.loads(line.split('\\t')[1])['bot_state']['time_limit_bank'], file=sys.stderr)
        time.sleep(0.4)
        os.write(1, b'call\\t30\\n')"""
    with BotProcess(script(slow), Clock(action=0.1, bank=1.4)) as bot:
        answers = [bot.declare_action(offer(), [], STATE) for _ in range(7)]
    assert (answers[0], answers[-2:]) == (("call", 30), [("fold", 0)] * 2)
    assert "timed out" in bot.failure
    assert bot.bank == 0
    first, second = map(float, bot.log.split()[:2])
    assert second == pytest.approx(first - (bot.seconds[0] - 0.1))


def test_a_bot_that_reads_nothing_cannot_hang_the_table():
    with BotProcess(script("time.sleep(60)"), Clock(0.1, 0.1)) as bot:
        bot.send("game_update", {"padding": "x" * 10**6})
    assert "read no input" in bot.failure
    assert bot.exit_status < 0


def test_our_own_unbuffered_output_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with BotProcess(script("print(sys.stdout.write_through, file=sys.stderr); input()")) as bot:
        bot.send("game_update", {})
    assert bot.log == "False\n"


def test_commands_that_cannot_start():
    with pytest.raises(FeltedError, match="cannot be started"):
        BotProcess(Launch.of_command("absent-program --fast"))
    for text in ("", "'open"):
        with pytest.raises(UsageError):
            Launch.of_command(text)
