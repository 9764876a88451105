import random
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from coach.review import hands_of
from coach.serving import listen
from coach.trainer.deal import PracticeHand
from coach.trainer.drills import Drill, Exercise, generated
from coach.trainer.server import make_app
from coach.trainer.session import TrainingSession
from holdem.errors import FeltedError
from holdem.hand import Street
from replays.read import read_games
from tests.coach.doubts import DOUBT, doubt
from tests.scripted import scripted


@pytest.fixture
def page(history):
    with closing(TrainingSession(hands_of("Hero", read_games([history])), seed=1)) as session:
        yield TestClient(make_app(session), base_url="http://127.0.0.1:8765")


@pytest.mark.parametrize(
    ("drill", "street", "reference"),
    [
        (Drill.PREFLOP, Street.PREFLOP, "preflop"),
        (Drill.PUSH_FOLD, Street.PREFLOP, "push-fold"),
        (Drill.RIVER, Street.RIVER, "solver"),
    ],
)
def test_a_generated_spot_plays_on_to_a_settled_end(drill, street, reference):
    dice = random.Random(2)
    deal, advice, *_ = next(generated(drill, dice))
    assert (advice.situation.street, advice.reference) == (street, reference)
    while not deal.is_over:
        assert [bool(seat.hole) for seat in deal.seen().seats].count(True) == 1
        advice = deal.advice()
        deal = deal.after(advice.situation, dice.choice(advice.options).move).played_on()
    end = deal.seen()
    assert 0 <= sum(end.contributions) - sum(end.payouts) < len(end.seats)


def test_the_bubble_drill_counts_money():
    spots = generated(Drill.BUBBLE, random.Random(3))
    assert all(next(spots).advice.counts_money for _ in range(3))


def test_the_answer_is_withheld_until_one_action_has_been_taken(page):
    state = page.post("/api/deal", json={"drill": "mistakes"}).json()
    assert "frequency" not in str(state)
    assert [hole for *_, hole in state["table"]["hand"]["seats"]] == ["AsAd", ""]
    assert page.get("/api/decisions/0/range").status_code == 409
    for choice, status in ((2, 409), (-1, 409), ("x", 422), (1, 200), (1, 409)):
        acted = page.post("/api/act", json={"turn": state["turn"], "choice": choice})
        assert acted.status_code == status
    state = page.post("/api/play-on").json()
    assert (state["accuracy"], state["answered"][0]["original"]) == (100, "fold")
    assert state["table"]["hand"]["result"]
    assert "--endpoint" in page.post("/api/decisions/0/ask", json={"question": "?"}).json()["error"]


def test_other_sites_are_refused(page):
    for headers, status in (
        ({"Origin": "http://127.0.0.1:8765"}, 200),
        ({"Host": "localhost:8765", "Origin": "http://localhost:8765"}, 200),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "site.example:8765", "Origin": "http://site.example:8765"}, 403),
        ({"Host": "localhost.example"}, 403),
    ):
        assert page.get("/", headers=headers).status_code == status
        assert page.post("/api/play-on", headers=headers).status_code == status


def test_it_listens_on_loopback_and_names_a_port_that_is_taken():
    with listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(FeltedError, match=f"cannot listen on port {port}"):
            listen(port)


def test_a_turn_that_cannot_be_graded_is_played_but_not_counted(monkeypatch):
    with closing(TrainingSession(seed=1)) as session:
        monkeypatch.setattr(PracticeHand, "advice", doubt)
        session._show(Exercise.at(PracticeHand(scripted("AsAd 8c3d", "2h3h4s9cTd", ""), 0, 1)))
        labels = [option["label"] for option in session.as_json()["table"]["options"]]
        assert labels == ["fold", "call 15", "raise to 75", "all-in 1,500"]
        session.act(session.turn, 0)
        state = session.as_json() | session.progress_json()
    assert (state["accuracy"], state["days"], state["mistakes"]) == (None, {}, 0)
    assert state["answered"][0]["reason"] == DOUBT


def test_no_drill_opens_on_a_turn_that_cannot_be_graded(monkeypatch):
    answers = iter([doubt, doubt])
    advice = PracticeHand.advice
    monkeypatch.setattr(PracticeHand, "advice", lambda deal: next(answers, advice)(deal))
    assert next(generated(Drill.PUSH_FOLD, random.Random(2))).advice
    assert next(answers, None) is None
