import json
from dataclasses import asdict, replace

import pytest

from arena.sparring.styles import STYLES
from holdem.cards import CLASS_NAMES
from holdem.hand import Kind
from holdem.ranking import Category
from holdem.reasons import Moment, Reasoning
from replays.contest.reasons import decode_reasons
from strategy.search.planner import Planner
from tests.reasoning import Recording
from tests.spots import play_as_hero, rule_bots, turn_after


def reasons_for(turn):
    planner = Planner(seed=1)
    choice = planner.decide(turn)
    reasons = planner.reasons(Moment.of(turn))
    assert reasons.choice == choice
    return reasons


def test_asking_why_changes_no_decision():
    styles = list(STYLES)[:4]
    asked = Recording(seed=3)
    games = [play_as_hero(bot, rule_bots(*styles), seed=2) for bot in (asked, Planner(seed=3))]
    assert games[0].log == games[1].log
    assert isinstance(asked, Reasoning)
    assert len(asked.kept) > 20
    for reasons in asked.kept.values():
        assert decode_reasons(json.loads(json.dumps(asdict(reasons))), 5) == reasons


def test_a_four_bet_reads_as_strong_and_a_player_yet_to_act_as_anything():
    reasons = reasons_for(turn_after("90 f 300 900", "JhJd"))
    (raiser,) = reasons.ranges
    weights = dict(zip(CLASS_NAMES, raiser.class_weights, strict=True))
    assert weights["AA"] > 0.8 > 0.2 > weights["72o"]
    assert raiser.width < 0.6
    assert 0.3 < reasons.equity < 0.75
    assert reasons.choice in [each.move for each in reasons.moves]

    opening = reasons_for(turn_after("", "AhAd"))
    assert [(each.seat, each.width, each.classes) for each in opening.ranges] == [
        (1, 1, ""),
        (2, 1, ""),
    ]
    assert opening.equity == pytest.approx(0.734, abs=0.015), "aces against two random hands"
    assert opening.moves[0][:4] == (Kind.FOLD, 0, 0, 0), "the policy is counted from folding"


def test_after_the_flop_a_range_tells_its_made_hands_and_a_bet_its_folds():
    reasons = reasons_for(turn_after("c c c", "2c3d", "KhKsKd"))
    for each in reasons.ranges:
        assert sum(each.made[: Category.TRIPS]) == 0
        assert sum(each.made) == pytest.approx(100, abs=2)
    assert all((each.fold_rate is None) == (each.kind is Kind.CALL) for each in reasons.moves)


def test_the_record_has_the_equity_that_a_subclass_was_told():
    turn, planner = turn_after("c c c", "9c8c", "Kh7c6d"), Planner(seed=1)
    thought = planner.think(turn)
    assert planner.reasons(Moment.of(turn)).equity == pytest.approx(thought.equity(), abs=0.02)
    assert planner.reasons(Moment.of(turn)).equity == round(thought.equity(), 3)


def test_an_old_thought_is_never_passed_off_as_the_reason():
    turn, planner = turn_after("90", "JhJd"), Planner(seed=1)
    assert planner.reasons(Moment.of(turn)) is None
    planner.decide(turn)
    assert planner.reasons(Moment.of(turn_after("90 300 f 900", "JhJd"))) is None
    planner.sit(["a", "b", "c"], 1)
    assert planner.reasons(Moment.of(turn)) is None


def test_reasons_follow_a_fitted_hand_back_to_its_table():
    reasons = reasons_for(turn_after("90 f 300 900", "JhJd"))
    real = reasons.at_table([3, 7, 11], unit=4)
    assert real.ranges == (replace(reasons.ranges[0], seat=3),)
    assert [each[1:3] for each in real.moves] == [
        (4 * each.amount, 4 * each.value) for each in reasons.moves
    ]
