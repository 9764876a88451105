import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.outside.process import judge
from bot.player import FeltedPlayer, load_strategy
from bot.protocol import GuardedSession
from holdem.messages import read_offer
from holdem.system.compiler import ROOT
from knockouts.ledger import read_ledger
from strategy.config import Config, Think
from tests.recorded import GAME, rows_of

ASKS = GAME.events("declare_action")
EVENTS = b"".join(GAME.lines).decode()
HEARD = [line for line in GAME.lines if not line.startswith((b"game_update", b"street_start"))]
FIRST_ASK = next(line for line in HEARD if line.startswith(b"declare_action"))
NONSENSE = st.sampled_from(
    [None, True, -1, 0, 7, 10**30, 1.5, float("nan"), float("inf"), "", "SA", "RAISE", [], [[]], {}]
)


@pytest.fixture(scope="module")
def session():
    return GuardedSession(
        FeltedPlayer(load_strategy(Config(quick_rollouts=100), Think.QUICK, 0), seed=0)
    )


def assert_all_accepted(stdout):
    for line, ask in zip(stdout.splitlines(keepends=True), ASKS, strict=True):
        judge(line.encode(), read_offer(ask["valid_actions"]))


def assert_it_recovers(session):
    before = session.mishaps.count
    answers = list(filter(None, map(session.hear, HEARD[: HEARD.index(FIRST_ASK) + 2])))
    assert answers
    assert session.mishaps.count == before


def test_play_answers_every_ask_and_keeps_the_ledger(felted, tmp_path):
    done = felted("play", "--think", "quick", "--ledger", "out.jsonl", input=EVENTS)
    assert_all_accepted(done.stdout)
    assert done.stderr == ""
    ledger = read_ledger(tmp_path / "out.jsonl")
    assert rows_of(entry.elimination for entry in ledger) == GAME.eliminations()


def test_play_survives_junk_and_an_unwritable_ledger(felted):
    noisy = EVENTS.replace("\n", "\r\n\nchat\t{}\n")
    done = felted("play", "--think", "quick", "--ledger", ".", input="\ufeff" + noisy)
    assert_all_accepted(done.stdout)
    assert f"exceptions swallowed in all: {len(GAME.lines)}\n" in done.stderr
    assert len(done.stderr) < 2500


def test_without_the_c_library_it_plays_the_fallback(felted, monkeypatch):
    monkeypatch.setenv("FELTED_LIBRARY", "absent.so")
    done = felted("play", input=EVENTS)
    assert_all_accepted(done.stdout)
    assert "playing the fallback strategy" in done.stderr
    assert "swallowed" not in done.stderr


def test_it_leaves_quietly_when_nobody_reads_its_answers():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "bot"]
    done = subprocess.run(
        command, cwd=ROOT, input=EVENTS.encode(), stdout=writer, stderr=subprocess.PIPE, timeout=60
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_entry_point_imports_numpy_only_after_limiting_its_threads():
    script = "import sys, bot.__main__; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_events_that_nobody_hears_are_not_decoded(session):
    before = session.mishaps.count
    session.hear(b"game_update\tnot JSON\n")
    assert session.mishaps.count == before


def test_a_subclass_that_wants_updates_gets_them(session):
    class Curious(FeltedPlayer):
        def receive_game_update_message(self, new_action, round_state):
            self.heard = new_action

    player = Curious(object())
    GuardedSession(player).hear(b'game_update\t{"new_action": 1, "round_state": {}}\n')
    assert player.heard == 1


@pytest.mark.parametrize(
    "body", [b"", b"\t", b"\t{", b"\t[]", b"\t\xff", b"\t" + b"[" * 10**5], ids=len
)
def test_an_unreadable_ask_is_folded(session, body):
    assert session.hear(b"declare_action" + body + b"\n") == ("fold", 0)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(HEARD), st.integers(15, 3000), st.integers(0, 50), st.binary(max_size=9))
def test_damaged_bytes_cost_at_most_their_own_line(session, line, start, length, junk):
    answer = session.hear(line[:start] + junk + line[start + length :])
    assert (answer is not None) == line.startswith(b"declare_action")
    assert_it_recovers(session)


def places(value):
    """Every container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(derandomize=True, max_examples=250, deadline=None)
@given(st.integers(0, 12), NONSENSE, st.data())
def test_a_wrong_value_anywhere_still_gets_legal_answers(session, index, nonsense, data):
    event, body = HEARD[index].split(b"\t")
    message = json.loads(body)
    offer = message.pop("valid_actions", None)
    spots = list(places(message))
    container, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    container[key], message["valid_actions"] = nonsense, offer
    damaged = event + b"\t" + json.dumps(message).encode()
    for original, line in zip(
        HEARD, [*HEARD[:index], damaged, *HEARD[index + 1 : 14]], strict=False
    ):
        answer = session.hear(line)
        if original.startswith(b"declare_action"):
            offered = json.loads(original.split(b"\t")[1])["valid_actions"]
            judge("{}\t{}\n".format(*answer).encode(), read_offer(offered))
    assert_it_recovers(session)
