from dataclasses import replace

import numpy as np
import pytest

from coach.advice import NOISE
from coach.grading import best_reply, decisions, grade_hand
from coach.range_view import range_json
from coach.references.search import near_the_best
from coach.references.solver import settled
from coach.references.trees import stand_ins, thinned
from coach.situation import Situation, Stakes
from holdem.cards import CLASS_NAMES, COMBOS, combo_index, parse_cards
from holdem.hand import Action, Kind, Seat, Street
from holdem.positions import positions
from holdem.ranking import Ranking, rank_combos
from strategy.equity import equity
from strategy.icm import Prizes
from strategy.ranges import Range
from strategy.solver import CALL, FOLD, Decision
from tests.coach.hands import last
from tests.scripted import scripted

SIX = "2c2d 3c3d 4c4d {} 6c6d 8c8d"


def grades(hand, seat):
    return [grade for grade, _ in grade_hand(hand, seat)]


def test_folding_a_huge_draw_is_a_blunder_and_the_solver_says_so():
    grade, advice = last(scripted("AdKd 7c2d JsTs", "Qs9s4h", "r90 f c c r97 f"))
    assert (grade.verdict, grade.reference) == ("BLUNDER", "solver")
    assert sum(option.frequency for option in advice.options) == pytest.approx(1)


def test_hidden_cards_and_later_play_change_no_grade():
    one = scripted("AdKd JsTs", "Qs9s4h2c3d", "r90 c r71 r510 c", stacks=200)
    other = scripted("7h2h JsTs", "Qs9s4hAsKs", "r90 c r71 f", stacks=200)
    graded = grade_hand(one, 1)
    assert [next(graded)[0], next(graded)[0]] == grades(other, 1)


def test_multiway_grades_repeat_and_ignore_hidden_cards():
    one = scripted("AsQs 7c2d 8h8d", "Qh9s4h2c3d", "c c c c c r60 f f")
    other = scripted("AsQs KcKd 9h9d", "Qh9s4hAdAc", "c c c c c r60 c c")
    assert grades(one, 0) == grades(other, 0)
    assert {grade.reference for grade in grades(one, 0)} == {"preflop", "street"}


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("c", ["check", "bet 59", "bet 135", "bet 270"]),
        ("r47", ["check", "bet 47", "bet 135", "bet 270"]),
        ("r810", ["check", "bet 59", "bet 135", "bet 270", "all-in 810"]),
        ("c r60 r201", ["fold", "call 60", "raise to 201", "all-in 810"]),
    ],
)
def test_the_played_size_takes_the_place_of_the_usual_one_beside_it(line, labels):
    hand = scripted("AdKd QhQd", "Qs9s4h2c3d", f"r90 c c c c c {line}", stacks=900)
    grade, _ = last(hand)
    assert (grade.reference, grade.played.move.amount) == ("solver", hand.actions[-1].amount)
    assert [option.label for option in grade.options] == labels


def test_ranges_are_carried_from_the_earlier_streets():
    def top_pair_or_better(line):
        _, advice = last(scripted("AdKd QhQd", "Qs9s4h2c3d", f"r90 c {line} c", stacks=900))
        weights, ranks = advice.ranges[0].weights, rank_combos(parse_cards("Qs9s4h2c3d"))
        return weights @ (ranks >= ranks[combo_index(*parse_cards("Qh5h"))]) / weights.sum()

    assert top_pair_or_better("c r135 c c r338 c") > top_pair_or_better("c c c c") + 0.1


@pytest.mark.parametrize(
    ("holes", "line"), [("AdKd QhQd", "r90 c c c c c f"), ("AdKd QhQd 7c7d", "c c c f")]
)
def test_folding_when_a_check_is_free_is_outside_the_strategy(holes, line):
    grade, _ = last(scripted(holes, "Qs9s4h2c3d", line, stacks=900))
    assert (grade.played.label, grade.played.frequency, grade.verdict) == ("fold", 0, "BLUNDER")


@pytest.mark.parametrize(
    ("holes", "line", "verdict"),
    [
        ("AsKd 7c2d", "r300", "GREAT"),
        ("AsKd 7c2d", "r200", "GREAT"),
        ("AsAd 7c2d", "f", "BLUNDER"),
        ("7c2d AsKd", "r300", "IFFY"),
        ("AsKd 7c2d", "r300 f", "GREAT"),
        ("AsKd 7c2d", "r300 c", "MISTAKE"),
        ("AsKd 9h8h QcQd", "r300 f c", "GREAT"),
    ],
)
def test_short_stacks_are_graded_by_push_or_fold(holes, line, verdict):
    grade, _ = last(scripted(holes, "2h3h4s9cTd", line, stacks=300))
    assert (grade.reference, grade.verdict) == ("push-fold", verdict)


@pytest.mark.parametrize(
    ("line", "stacks"), [("c", 300), ("r60", 300), ("r60 f", 300), ("r390", 390), ("f", 1500)]
)
def test_what_push_or_fold_does_not_hold_goes_to_the_preflop_solver(line, stacks):
    assert last(scripted("AsKd 7c2d", "2h3h4s9cTd", line, stacks))[0].reference == "preflop"


@pytest.mark.parametrize(
    ("hole", "line", "verdicts"),
    [
        ("7s2h", "f", "GREAT"),
        ("7s2h", "r70", "IFFY"),
        ("AsAh", "r70", "GREAT"),
        ("AsAh", "f", "BLUNDER"),
        ("AsAh", "c", "IFFY MISTAKE"),
        ("Js4h", "r3000", "BLUNDER"),
    ],
)
def test_first_in_play_is_graded_as_a_player_would(hole, line, verdicts):
    assert last(scripted(SIX.format(hole), "", line, 3000))[0].verdict in verdicts.split()


def test_the_best_reply_to_contest_bots_is_still_there():
    assert (
        last(scripted(SIX.format("AsAh"), "", "r70"), advise=best_reply())[0].reference == "search"
    )


@pytest.mark.parametrize(
    ("line", "stacks", "label"),
    [
        ("r200", 300, "raise to 200"),
        ("r900", [900, 300], "all-in 900"),
        ("r420", [900, 300], "raise to 420"),
        ("r300 r900", [300, 900], "all-in 900"),
    ],
)
def test_a_grade_shows_what_was_really_played(line, stacks, label):
    grade, _ = last(scripted("AsKd QcQd", "2h3h4s9cTd", line, stacks))
    assert (grade.played.label, grade.verdict) == (label, "GREAT")


def test_the_bubble_turns_a_call_into_a_blunder_and_the_grade_says_what_it_counted():
    hand = scripted("2c2d 3c3d AsKs 6c6d", "7h8hJsJcTd", "r1200 f f c", [45, 600, 600, 1200])
    chips, money = (last(hand, each)[0] for each in (Stakes(), Stakes(Prizes((1, 1, 1)))))
    assert (chips.verdict, chips.as_json()["counted"]) == ("GREAT", "chips")
    assert (money.verdict, money.as_json()["counted"]) == ("BLUNDER", "money")


def test_a_last_call_on_a_multiway_river_is_worth_its_equity():
    line = "c c c c c c c c c r870 c c"
    grade, advice = last(scripted("Qd9d 7c7d 8c8d", "Qh9s4h2c3d", line, 900))
    players = [Range.of_hole(grade.situation.hole), *advice.ranges.values()]
    share = equity(players, grade.situation.hand.board).equities[0]
    assert grade.played.ev == pytest.approx((share * 2700 - 870) / 30, abs=0.02 * 90)


def test_the_postflop_ranges_come_from_the_equilibrium():
    _, advice = last(scripted(SIX.format("AsKd"), "Qs9s5h", "r70 f f f f c c", 900))
    weights = dict(zip(CLASS_NAMES, advice.ranges[3].class_weights, strict=True))
    assert weights["AKo"] > 0.5 and weights["72o"] + weights["J4o"] < 0.05


def test_antes_make_a_shove_worth_more_at_a_table_of_ten():
    holes = "Qs7s 2c2d 3c3d 4c4d 5c5d 6c6d 7c7d 8c8d 9c9d TcTd"
    shoves = [
        last(scripted(holes, "", "f f f f f f f r999", 330 + ante, ante))[0] for ante in (0, 6)
    ]
    assert [grade.reference for grade in shoves] == ["push-fold"] * 2
    assert shoves[1].played.ev > shoves[0].played.ev + 0.3


def test_a_street_that_began_three_handed_is_searched_and_has_a_range_view():
    grade, advice = last(scripted("AsQs 7c2d 8h8d", "Qh9s4h", "c c c r60 f c"))
    assert grade.reference == "street"
    rows = range_json(advice)["rows"]
    plays = {CLASS_NAMES[cell]: (shares, evs) for cell, _, _, shares, evs in rows}
    assert plays["99"][0][0] == 0 and max(plays["99"][1]) > max(plays["K7o"][1]) + 3


def test_a_player_who_was_dealt_no_cards_is_no_opponent():
    hand = scripted("AsKd 7c2d 8h8d", "", "r70 r1500 f f")
    late = replace(hand, seats=(*hand.seats, Seat("late", 900)))
    assert [each.options for each in grades(late, 0)] == [each.options for each in grades(hand, 0)]


def test_a_turn_without_a_choice_is_not_a_decision():
    hand = scripted("AsKd 7c2d", "2h3h4s9cTd", "r200 c", stacks=[200, 900])
    idle = replace(hand, actions=(*hand.actions, Action(1, Street.FLOP, Kind.CALL)))
    assert len([*decisions(idle, 1, Ranking.STANDARD)]) == 1


def test_moves_within_sampling_error_of_the_best_are_in_the_strategy():
    luck, wobble = np.random.default_rng(1).normal(0, 50, 400), np.resize([1.0, -1.0], 400)
    gains = np.c_[luck, luck + wobble - 0.09, luck + wobble - 0.11]
    assert near_the_best(gains, 2).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("frequencies", "evs", "kept"),
    [
        ([NOISE, 1 - NOISE], [0, 0], [NOISE, 1 - NOISE]),
        ([NOISE - 0.001, 1.001 - NOISE], [0, 0], [0, 1]),
        ([0.5, 0.5], [0, 20], [0, 1]),
        ([1, 0], [0, 20], [0, 1]),
    ],
)
def test_solver_noise_is_outside_the_strategy(frequencies, evs, kept):
    figures = np.array([frequencies], float), np.array([evs], float), np.ones(1)
    decision = Decision(0, (), 150, 50, (FOLD, CALL), *figures)
    assert settled(decision, 30)[0] == pytest.approx(kept)


def test_a_thinned_range_keeps_its_strength_and_the_players_hand():
    board, hole = parse_cards("Qs9s4h"), parse_cards("7c2d")
    whole = Range(np.random.default_rng(1).random(len(COMBOS)) ** 3).without(board)
    sample = thinned(whole, board, 200, hole)
    assert 190 <= np.count_nonzero(sample.weights) <= 210
    assert sample.weights[combo_index(*hole)] > 0
    paired = rank_combos(board) >> 26 > 0
    shares = [each.weights @ paired / each.combinations for each in (whole, sample)]
    assert shares[0] == pytest.approx(shares[1], abs=0.03)
    places, kept = stand_ins(sample, board), np.flatnonzero(sample.weights)
    assert (places[kept] == kept).all() and sample.weights[places].all()


def test_positions_and_kinds_of_spot():
    hand = scripted("2c2d 3c3d 4c4d 5c5d 6c6d 7c7d 8c8d 9c9d TcTd", "", "c c r90 r300 f")
    named = positions(hand)
    assert " ".join(named[seat] for seat in range(9)) == "BTN SB BB UTG UTG+1 UTG+2 LJ HJ CO"
    kinds = [Situation.before(hand, index).kind.removeprefix("preflop, ") for index in range(2, 7)]
    assert kinds == ["first in", *["after limpers"] * 2, "facing a raise", "facing a re-raise"]


def test_a_player_all_in_on_the_flop_is_not_asked_on_the_turn():
    """68 chips are no whole number of big blinds, which once left a crumb behind."""
    hand = scripted(
        "AsKd 7c7d 8c8d QhJh", "Qs9s5h2c3d", "r60 c f c r8 c r83 c c r30", [900, 900, 68, 900]
    )
    assert last(hand)[0].options
