import json
import random
import shutil
import threading
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from coach.review import OwnHand
from coach.situation import Purse, Stakes
from coach.trainer import mistakes
from coach.trainer.drills import Drill
from coach.trainer.progress import ProgressFile
from coach.trainer.session import TrainingSession
from holdem.errors import FeltedError
from holdem.ranking import Ranking
from strategy.icm import Prizes
from tests.coach.doubts import doubt
from tests.scripted import scripted

DAY = date(2026, 3, 1)
FOLD, SHOVE = 0, 1


def folded(hole, **changes):
    hand = replace(scripted(f"{hole} 8c3d", "2h3h4s9cTd", "f", 300), **changes)
    return OwnHand(hand, 0, Ranking.STANDARD, "", title="Sunday Storm", time=datetime(2026, 2, 8))


HANDS = [folded("KsQd"), folded("7s2d"), folded("AsAd"), folded("AsKd", variant="omaha")]


def released(name, folder):
    """A copy of a file that the release of version 1 wrote."""
    return Path(shutil.copy(Path(__file__).with_name("data") / name, folder))


def searched(path, hands=(), closed=None):
    """The saved mistakes by their cards, once the work in the background is over."""
    mistakes.Mistakes(hands, ProgressFile(path), random.Random(1)).search(
        closed or threading.Event()
    )
    return {each.spot.hole: each for each in ProgressFile(path).progress.mistakes.values()}


def sitting(path, choices, days_later=0, hands=()):
    """The holes that came up, and the last state."""
    file, holes = ProgressFile(path), []
    with closing(
        TrainingSession(hands, 1, file, today=lambda: DAY + timedelta(days_later))
    ) as session:
        for choice in choices:
            session.deal(Drill.MISTAKES)
            holes.append(session.as_json()["table"]["hand"]["seats"][0][2])
            session.act(session.turn, choice)
        return holes, session.as_json() | session.progress_json()


def test_mistakes_come_costliest_first_with_their_tournament_and_date(tmp_path):
    holes, state = sitting(tmp_path / "p.json", [FOLD] * 3, hands=HANDS)
    assert holes == ["AsAd", "KsQd", "AsAd"]
    assert state["answered"][0]["table"]["source"] == "Sunday Storm, 2026-02-08, hand 1"
    assert state["left_out"] == {"omaha cannot be graded": 1}


def test_a_right_answer_puts_a_mistake_off_for_longer_each_time(tmp_path):
    path = tmp_path / "p.json"
    assert sitting(path, [SHOVE, FOLD, FOLD], hands=HANDS)[0] == ["AsAd", "KsQd", "KsQd"]
    firsts = [sitting(path, [SHOVE], days)[0][0] for days in (1, 3, 4)]
    assert firsts == ["AsAd", "KsQd", "AsAd"]
    state = sitting(path, [], 4)[1]
    assert state["days"]["2026-03-01"] == {"decisions": 3, "accurate": 1}
    assert state["spots"] == {"preflop, first in": {"decisions": 6, "accurate": 4}}


def test_another_players_mistakes_stay_out(tmp_path):
    sitting(tmp_path / "p.json", [FOLD], hands=HANDS)
    queens = folded("QsQd")
    seats = queens.hand.seats[0]._replace(name="other"), queens.hand.seats[1]
    other = queens._replace(hand=replace(queens.hand, seats=seats))
    assert sitting(tmp_path / "p.json", [FOLD] * 2, hands=[other])[0] == ["QsQd"] * 2


def test_two_trainers_lose_nothing_of_each_other(tmp_path):
    one, other = ProgressFile(tmp_path / "p.json"), ProgressFile(tmp_path / "p.json")
    for file, name in ((one, "a"), (other, "b")):
        with file.changing() as progress:
            progress.searched.add(name)
    assert ProgressFile(tmp_path / "p.json").progress.searched == {"a", "b"}


def test_a_version_1_file(tmp_path):
    path = released("progress-v1.json", tmp_path)
    holes, state = sitting(path, [SHOVE], 0)
    assert (holes, state["mistakes"], state["days"]["2026-03-01"]["decisions"]) == (["KsQd"], 2, 3)


def test_false_mistakes_of_the_old_grades_go_and_the_history_stays(tmp_path):
    path = released("progress-v1-old-grades.json", tmp_path)
    before, saved = json.loads(path.read_text()), searched(path)
    assert "7c2d" in str(before) and "7c2d" not in saved
    assert saved["AsAd"].source == "Sit & Go, 2025-01-02, hand TM1"
    assert not any(mistake.is_stale for mistake in saved.values())
    assert json.loads(path.read_text())["days"] == before["days"]


def test_a_false_mistake_is_never_dealt_while_it_waits_to_be_graded_again(tmp_path):
    file = ProgressFile(released("progress-v1-old-grades.json", tmp_path))
    drill = mistakes.Mistakes((), file, random.Random(1), lambda: DAY + timedelta(9))
    assert "7c2d" not in [drill.next().original.spot.hole for _ in range(2)]


def test_grading_again_keeps_the_streak_and_can_be_interrupted(tmp_path, monkeypatch):
    path, closed, advice_on = (
        released("progress-v1.json", tmp_path),
        threading.Event(),
        mistakes._advice_on,
    )
    monkeypatch.setattr(mistakes, "_advice_on", lambda *asked: closed.set() or advice_on(*asked))
    assert sorted(each.is_stale for each in searched(path, closed=closed).values()) == [False, True]
    aces = searched(path)["AsAd"]
    assert (aces.is_stale, aces.streak, aces.due) == (False, 1, date(2026, 3, 2))


def test_a_saved_decision_that_cannot_be_graded_is_no_mistake(tmp_path, monkeypatch):
    monkeypatch.setattr(mistakes.SoundPlay, "advise", doubt)
    assert not searched(released("progress-v1.json", tmp_path))


def test_a_hand_that_is_read_again_gives_its_mistake_the_real_prizes(tmp_path):
    stakes = Stakes(Prizes((9, 2), (0, 0)), purse=Purse((4, 2), (2.5, 2.5), "$"))
    saved = searched(released("progress-v1.json", tmp_path), [HANDS[2]._replace(stakes=stakes)])
    assert (len(saved), saved["AsAd"].streak) == (2, 1)
    assert saved["AsAd"].spot.situation().stakes == stakes


def test_the_adjusted_prizes_of_version_1_are_not_shown_as_real(tmp_path):
    saved = ProgressFile(released("progress-v1-prizes.json", tmp_path)).progress.mistakes
    shown = {each.spot.game: each.spot.situation().stakes.shown for each in saved.values()}
    assert shown["royale"].payouts == (100, 75, 50)
    assert shown["royale"].bounties == pytest.approx([23.625] * 3)
    assert shown["knockout"] == Purse()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "felted-progress", "version": 3}', "version 3 needs a newer"),
        ('{"format": "felted-progress", "version": 1, "days": 3}', "not the trainer's progress"),
        ('{"format": "felted-prog', "not the trainer's progress"),
        ('{"seats": []}', "not the trainer's progress"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, message):
    (path := tmp_path / "p.json").write_text(text)
    with pytest.raises(FeltedError, match=f"p.json: .*{message}"):
        ProgressFile(path)
    assert path.read_text() == text


def test_a_file_that_cannot_be_written_does_not_stop_the_play(tmp_path):
    with closing(
        TrainingSession(seed=1, file=ProgressFile(tmp_path / "folder" / "p.json"))
    ) as session:
        (tmp_path / "folder").touch()
        session.deal(Drill.PUSH_FOLD)
        session.act(session.turn, FOLD)
        assert "not being saved" in session.as_json()["problem"] and session.verdicts
