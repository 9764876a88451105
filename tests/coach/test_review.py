import json
import threading
from dataclasses import replace

import pytest

from coach.grading import sound_play
from coach.references.sound import SoundPlay
from coach.references.trees import SKETCHED
from coach.review import Detail, OwnHand, Review, hands_of
from coach.situation import Stakes
from felted.views.grades import print_review
from felted.views.time_left import EFFORT, TimeLeft
from holdem.hand import Street
from holdem.ranking import Ranking
from replays.read import read_games
from strategy.icm import Prizes
from tests.coach.doubts import DOUBT, doubting
from tests.conftest import ROOT
from tests.recorded import GAME
from tests.scripted import scripted

PLAYER = GAME.replay["seats"][1]["name"]


def short_stacked(hole, line, **changes):
    hand = replace(scripted(f"{hole} 8c3d", "2h3h4s9cTd", line, stacks=300), **changes)
    return OwnHand(hand, 0, Ranking.STANDARD, "file")


def test_a_review_ranks_costs_names_habits_and_lists_what_it_skipped():
    hands = [
        *(short_stacked(hole, "f") for hole in ("KsQd", "AsAd", "7s2d")),
        short_stacked("AsKd", "r300 f"),
        short_stacked("AsKd", "f", variant="pot-limit omaha"),
    ]
    review = Review.of("p0", hands)
    assert review.accuracy == 50
    assert sum(review.counts.values()) == 4 and len(review.counts) == 6
    assert review.summary()["costliest"] == [1, 0]
    (habit,) = review.habits
    assert str(habit) == "Preflop, first in: you fold when all-in is the play"
    assert (habit.times, habit.chances) == (2, 4)
    assert [skip.reason for skip in review.skipped] == ["hand 1: pot-limit omaha cannot be graded"]


def test_threads_change_no_grade():
    lines = ("c c c c", "r60 c c r45 f", "f")
    hands = [scripted("AsQd 8c3d", "Qh3h4s", line, stacks=120) for line in lines]
    played = [OwnHand(hand, 0, Ranking.TESTER, "") for hand in hands] + [short_stacked("AsAd", "f")]
    alone, together = (
        Review.of("p0", played, jobs=jobs, reference=lambda: SoundPlay(SKETCHED).advise)
        for jobs in (1, 3)
    )
    assert alone.grades == together.grades
    assert {grade.reference for grade in alone.grades} == {"preflop", "solver", "push-fold"}


def test_the_largest_pots_are_graded_first_and_reported_as_played():
    hands = [short_stacked("AsAd", line, id=line) for line in ("f", "r300 c", "r300 f")]
    graded = []
    review = Review.of("p0", hands, on_hand=lambda played: graded.append(played.hand.id))
    assert graded == ["r300 c", "r300 f", "f"]
    assert [each.hand.id for each in review.decisions] == ["f", "r300 c", "r300 f"]


def test_ctrl_c_leaves_the_grades_so_far():
    reported = threading.Event()

    def advise(situation, played):
        if situation.hand.id == "small":
            reported.wait()
        return sound_play()(situation, played)

    def interrupt(_):
        raise KeyboardInterrupt

    hands = [short_stacked("AsAd", "f", id="small")] * 3 + [short_stacked("AsAd", "r300 c")]
    review = Review.of("p0", hands, reference=lambda: advise, on_hand=interrupt)
    reported.set()
    assert review.interrupted and [each.hand.id for each in review.decisions] == ["1"]


def test_the_time_left_allows_for_the_large_pots_being_the_slow_ones():
    large, small = short_stacked("AsAd", "c c c c c c c c"), short_stacked("AsAd", "f")
    forecast = TimeLeft([large, *[small] * 3], tuple(Street))
    forecast.count(large)
    left = 3 * EFFORT[Street.PREFLOP]
    assert forecast.sentence(sum(EFFORT.values())) == f"1 of 4 hands, about {left} s left"


def test_a_decision_that_is_not_graded_is_told_and_left_out_of_the_accuracy(capsys):
    hands = [short_stacked("AsAd", "r300 f"), short_stacked("KsKd", "f")]
    review = Review.of("p0", hands, reference=doubting("KsKd"))
    (untold,) = review.as_json()["not_graded"]
    assert (review.accuracy, untold["action"], untold["reason"]) == (100, "fold", DOUBT)
    print_review(review, explained=False)
    assert f"Ks Kd (preflop, first in, pot 45), fold: {DOUBT}" in capsys.readouterr().out


def test_chips_and_money_are_never_added_together():
    for_chips = short_stacked("AsAd", "f")
    for_money = short_stacked("KsKd", "f")._replace(stakes=Stakes(Prizes(bounties=(5, 5))))
    review = Review.of("p0", [for_chips, for_money])
    costs = [round(grade.cost, 2) for grade in review.grades]
    for (total,) in review.summary()["habits"], review.summary()["spots"]:
        assert [total["cost"], total["money_cost"]] == costs and all(costs)


def test_real_room_hands_are_graded_and_explained(shared_data):
    hands = hands_of("Hero", read_games([shared_data / "rooms" / "gg"]))
    hands = [each for each in hands if not each.obstacle][::400]
    review = Review.of("Hero", hands, detail=Detail.WHY)
    assert not review.skipped and len(review.decisions) >= len(hands)
    assert all(len(each.why) >= 4 for each in review.decisions)


def test_the_command_grades_a_room_history(felted, history):
    result = json.loads(felted("grade", history, "--player", "Hero", "--json").stdout)
    (decision,) = result["decisions"]
    assert (result["accuracy"], result["skipped"]) == (0, [])
    assert [decision[key] for key in ("game", "hand", "street")] == ["7", "TM1", "preflop"]
    assert (decision["verdict"], decision["reference"]) == ("BLUNDER", "push-fold")
    assert decision["insight"] == "Big miss: all-in was the play"


@pytest.mark.parametrize(
    ("options", "counted"),
    [("--payouts 65,35", ["money"]), ("--bounties 5", ["money"]), ("--street river", [])],
)
def test_the_command_takes_prizes_and_streets(felted, history, options, counted):
    done = felted("grade", history, "--player", "Hero", "--json", *options.split())
    assert [each["counted"] for each in json.loads(done.stdout)["decisions"]] == counted


def test_pluribus_plays_well_before_the_flop(shared_data):
    hands = hands_of("Pluribus", read_games([shared_data / "pluribus"], cash=True))[::25]
    review = Review.of("Pluribus", hands, streets=[Street.PREFLOP])
    serious = review.counts["MISTAKE"] + review.counts["BLUNDER"]
    assert review.accuracy >= 92 and serious <= 0.015 * len(review.decisions)


def test_the_command_explains_offline_when_the_endpoint_is_dead(
    felted, history, dead_endpoint, monkeypatch
):
    monkeypatch.setenv("FELTED_API_KEY", "sk-secret")
    done = felted(
        "grade", history, "--player", "Hero", "--ask", "Why?", "--endpoint", dead_endpoint
    )
    assert "accuracy 0.0%" in done.stdout and "85% equity" in done.stdout
    assert "cannot be reached" in done.stderr and "sk-secret" not in done.stdout + done.stderr


def test_the_command_answers_questions_about_one_round_of_a_replay(felted, replay, endpoint):
    asking = "--ask", "Why?", "--ask", "Sure?", "--endpoint", endpoint.url, "--llm", "small"
    done = felted("grade", replay, "--player", PLAYER, "--hand", 1, *asking)
    assert "hand 1:" in done.stdout and "On</b> Sure?" in done.stdout
    assert [len(chat["messages"]) for *_, chat in endpoint.requests] == [2, 4]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("gg.txt --player hero", 2, "try 'Hero'"),
        ("gg.txt --player Hero --hand 9", 2, "no decision in a hand named 9"),
        ("gg.txt --player Hero --ask why", 2, "needs --endpoint"),
        ("gg.txt --player Hero --html gg.txt/page.html", 1, "cannot be written"),
        ("empty.txt --player Hero", 1, "empty.txt: the file is empty"),
    ],
)
def test_the_command_says_what_is_wrong(felted, history, arguments, status, message):
    history.with_name("empty.txt").touch()
    assert message in felted("grade", *arguments.split(), status=status).stderr


def test_a_hand_with_fractions_of_a_chip_is_graded_in_whole_ones():
    history = ROOT / "tests" / "replays" / "data" / "money" / "ipoker-half-chips.xml"
    review = Review.of("Alder", hands_of("Alder", read_games([history])))
    assert [grade.played.label for grade in review.grades] == ["all-in 812"]
