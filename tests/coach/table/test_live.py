import json
import random
import re
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Conditions
from coach.review import hands_of
from coach.table.lineup import Lineup
from coach.table.live import LiveTable
from coach.table.server import make_app
from holdem.cards import format_cards
from holdem.hand import Kind
from holdem.rules import Level, Rules
from holdem.scoring import CHIPS, Scoring
from replays.read import read_games
from replays.reports.narrative import at_showdown, board_seen
from tests.conftest import ROOT

CRASHER = """
from pypokerengine.players import BasePokerPlayer

class MyPlayer(BasePokerPlayer):
    def declare_action(self, *_):
        raise RuntimeError("no idea")

    def ignore(self, *_):
        pass

    receive_game_start_message = receive_round_start_message = receive_street_start_message = ignore
    receive_game_update_message = receive_round_result_message = ignore
"""


@pytest.fixture
def sit(tmp_path):
    with ExitStack() as tables:

        def open_table(*bots, person="Hero", seats=None, field="mixed", scoring=CHIPS, **rules):
            seats = seats or len(bots) + bool(person)
            conditions = Conditions(1, seats, Rules(**rules), scoring=scoring)
            lineup = Lineup(person, tuple(map(resolve_bot, bots)), load_field(field), conditions)
            table = tables.enter_context(closing(LiveTable(lineup, tmp_path / "games")))
            return tables.enter_context(TestClient(make_app(table), base_url="http://127.0.0.1:1"))

        yield open_table


def states_of_a_game(page, dice):
    """Each state that the page is sent, while its player calls, and raises by any legal amount."""
    while True:
        yield (state := page.get("/api/state").json())
        step, offer = {"step": state["step"]}, state["offer"]
        if state["phase"] == "game over":
            return
        if not offer:
            assert page.post("/api/deal", json=step).is_success
            continue
        move = {"action": dice.choice(["call", "call", "fold"])}
        if offer["raises"] and dice.random() < 0.3:
            least, most = offer["raises"]
            move = {"action": "raise", "amount": min(least + dice.randrange(40), most)}
        yield {"hand": page.post("/api/act", json=step | move).raise_for_status().json()}


def cards_in(sent):
    """Wherever in the JSON they stand."""
    texts = re.findall(r'"((?:[2-9TJQKA][cdhs])+)"', json.dumps(sent))
    return set(re.findall("..", "".join(texts)))


def test_no_hidden_card_reaches_the_browser_and_the_replay_is_the_game(sit, tmp_path):
    page = sit("felted", seats=6, rounds=12, ante=2, levels=(Level(7, 40, 5),))
    sent = [*states_of_a_game(page, random.Random(1))]
    reading = read_games([tmp_path / "games"])
    (game,) = reading
    seat, end = sent[0]["seat"], sent[-1]
    assert not reading.skipped and len(game.hands) == 12 and hands_of("Hero", [game])
    assert game.final_stacks == {row["name"]: row["chips"] for row in end["standings"]}
    assert [each.as_json() for each in game.eliminations] == end["eliminations"]
    assert any(setting.reasons for setting in game.settings)

    assert sum(bool(state.get("offer")) for state in sent) >= 12
    for state in sent:
        shown, hand = state["hand"], game.hands[int(state["hand"]["id"]) - 1]
        if not hand.seats[seat].stack:
            continue
        if shown["result"]:
            seats, board = {seat, *at_showdown(hand)}, board_seen(hand)
        else:
            step = len(shown["actions"]) if state.get("offer") else len(shown["actions"]) - 1
            seats, board = {seat}, hand.board_on(hand.actions[step].street)
        visible = [*board, *(card for each in seats for card in hand.seats[each].hole)]
        assert cards_in(state) == set(format_cards(visible, " ").split())
        assert not shown["reasons"]


def test_cards_and_reasons_are_given_only_once_the_hand_is_over(sit):
    page = sit("felted", f"own={ROOT}/bot/examples/no_bluffs.py")
    for state in states_of_a_game(page, random.Random(2)):
        if state.get("offer"):
            assert page.get(f"/api/hands/{state['hand']['id']}").status_code == 409
        elif state.get("finished") == 2:
            break
    hand = page.get("/api/hands/2").json()
    assert sorted(name for name, _, hole in hand["seats"] if hole) == ["Hero", "felted", "own"]
    moves = {
        step
        for step, (seat, _, kind, *_) in enumerate(hand["actions"])
        if kind < Kind.ANTE and seat != state["seat"]
    }
    assert set(map(int, hand["reasons"])) == moves
    assert page.get("/api/hands/0").status_code == 409


def test_only_a_legal_move_at_this_turn_is_taken(sit):
    page = sit("fish")
    state = page.get("/api/state").json()
    step, (least, most) = state["step"], state["offer"]["raises"]
    for path, body, status in (
        ("act", {"step": step, "action": "raise", "amount": least - 1}, 409),
        ("act", {"step": step, "action": "raise", "amount": most + 1}, 409),
        ("act", {"step": step, "action": "raise", "amount": 10**30}, 409),
        ("act", {"step": step, "action": "ante"}, 422),
        ("act", {"step": step - 1, "action": "call"}, 409),
        ("deal", {"step": step}, 409),
        ("act", {"step": step, "action": "raise", "amount": least + 7}, 200),
        ("act", {"step": step, "action": "call"}, 409),
    ):
        assert page.post(f"/api/{path}", json=body).status_code == status
    assert f"raises to {least + 7}" in page.get("/api/state").text
    assert page.get("/api/state", headers={"Host": "site.example"}).status_code == 403


def test_a_watched_game_can_be_skipped_to_its_end_and_followed_by_another(sit, tmp_path):
    page = sit(person=None, seats=9, field="random", scoring=Scoring((60, 40), bounty=5))
    first = page.get("/api/state").json()
    assert all(hole for *_, hole in first["hand"]["seats"])
    assert len(next(iter(read_games([tmp_path / "games"]))).hands) == 1
    page.post("/api/deal", json={"step": first["step"], "hurry": True})
    end = page.get("/api/state").json()
    assert end["phase"] == "game over"
    credited = sum(len(each["by"]) for each in end["eliminations"])
    assert sum(row["knockouts"] for row in end["standings"]) == credited > 0
    knocked_out = sum(bool(each["by"]) for each in end["eliminations"])
    assert sum(row["score"] for row in end["standings"]) == pytest.approx(100 + 5 * knocked_out)
    page.post("/api/deal", json={"step": end["step"]})
    again = page.get("/api/state").json()
    assert (again["game"], again["finished"], again["phase"]) == (2, 1, "hand over")
    assert len({game.series for game in read_games([tmp_path / "games"])}) == 1


def test_a_bot_that_crashes_is_failed_and_the_game_goes_on(sit, tmp_path):
    (path := tmp_path / "crasher.py").write_text(CRASHER)
    *_, end = states_of_a_game(sit(f"crasher={path}", rounds=3), random.Random(1))
    assert "no idea" in end["failures"]["crasher"] and end["finished"] == 3


def test_a_replay_that_cannot_be_saved_does_not_stop_the_game(sit, tmp_path):
    (tmp_path / "games").touch()
    state = sit("fish", "fish", person=None).get("/api/state").json()
    assert "not being saved" in state["problem"] and state["replay"] is None


def test_the_command_refuses_too_many_bots(felted):
    assert "at most 8 bots" in felted("table", *["fish"] * 9, status=2).stderr
