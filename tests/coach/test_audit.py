"""A small seeded run of the audit, which plays the coach's values out by the real rules."""

import random
from pathlib import Path

import pytest

from benchmarks import audit
from coach.grading import decisions, grade_hand
from coach.references import preflop
from coach.situation import CHIPS, Stakes
from coach.verdicts import Verdict
from holdem.ranking import Ranking
from replays.read import read_games
from strategy.betting_round.solution import QUICK
from strategy.betting_round.tree import Growth
from strategy.icm import Prizes
from strategy.preflop import Lines
from strategy.ranges import Range
from tests.scripted import scripted

CROWDED_POT = Path(__file__).with_name("data") / "crowded-pot.txt"
HOLES, STACKS = "Ah9d 7c2d KsJs 8h8d QcTc 5s4s", [600, 270, 450, 330, 900, 210]
BOUNTIES, BUBBLE = Prizes(bounties=(6,) * 6), Prizes((50, 30, 20), (4, 5, 3, 4, 6, 5))
LARGE_BOUNTIES = Stakes(Prizes(bounties=(30,) * 6))
SPOTS = [
    ("", "c c r180 f", CHIPS),
    ("", "c c r180 f f f", Stakes(BOUNTIES)),
    ("", "r330 c c c c", CHIPS),
    ("", "r330 c c f c", Stakes(BUBBLE)),
    ("", "r60 c r210 f", Stakes(Prizes((50, 30, 20)))),
    ("", "f f r210 f f c", Stakes(BUBBLE)),
    ("Jh9s4h2c3d", "c c c c c c r240 c c", Stakes(BOUNTIES)),
]


def question(board, line, stakes):
    hand = scripted(HOLES, board, line, STACKS, ante=3)
    *_, (situation, move) = decisions(hand, hand.actions[-1].seat, Ranking.STANDARD, stakes)
    return audit.AuditQuestion(situation, situation.legal(move))


def test_the_values_shown_are_what_play_gives():
    questions = [question(*spot) for spot in SPOTS]
    questions += audit.drilled_questions(2, random.Random(1))
    findings, ungraded = audit.audit(questions)
    all_ins = [each for each in findings if each.ends_all_in and each.option.verb != "fold"]
    assert not ungraded and len(all_ins) >= 12
    assert [str(each) for each in all_ins if each.miss > 1] == []
    assert [str(each) for each in findings if each.is_unjust and each.ends_all_in] == []


@pytest.fixture
def stunted(monkeypatch):
    """A tree that never opens a stub, so that all fold after the first caller."""
    effort, solve = QUICK._replace(growth=Growth(1e9, 6000), most_iterations=64), Lines.at
    monkeypatch.setattr(Lines, "at", lambda *table, top: solve(*table, (effort, effort), top))
    preflop._lines.cache_clear()
    yield
    preflop._lines.cache_clear()


def test_the_audit_catches_a_tree_that_folds_players_who_would_call(stunted, monkeypatch):
    monkeypatch.setattr("strategy.betting_round.solution.DOUBTFUL", 1e9)
    findings = audit.examine(question("", "r330", LARGE_BOUNTIES))
    assert max(each.miss for each in findings) > 1


def test_a_decision_that_cannot_be_worked_out_is_not_graded(stunted):
    hand, left = scripted(HOLES, "", "r330", STACKS), []
    assert not [*grade_hand(hand, 3, stakes=LARGE_BOUNTIES, on_ungraded=left.append)]
    assert ["could not all be worked out" in each.reason for each in left] == [True]


def test_the_worst_hand_folds_to_a_raise_over_two_limpers():
    ((hand,),) = (game.hands for game in read_games([CROWDED_POT]))
    hero = [seat.name for seat in hand.seats].index("Hero")
    ((grade, advice),) = grade_hand(hand, hero)
    chart, junk = advice.chart(), Range.parse("T2o,J3o,84o,93s,62s,Q4o").weights > 0
    assert grade.verdict is Verdict.GREAT
    assert (chart.frequencies[junk, 0] == 1).all()
