from dataclasses import replace

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES
from holdem.system.cpu import capped, cpu_levels
from strategy.betting_round import realisation
from strategy.betting_round.answers import answers_to
from strategy.betting_round.cfr import Cfr
from strategy.betting_round.classes import preflop_classes
from strategy.betting_round.solution import QUICK, solve_tree
from strategy.betting_round.tree import GrowingTree, Growth
from strategy.preflop import (
    ALL_IN,
    CALL,
    FOLD,
    RAISE,
    Action,
    Lines,
    Menu,
    Prizes,
    Table,
    solve_preflop,
)
from strategy.preflop.cache import solve_once
from strategy.push_fold.equilibrium import solve_push_fold
from strategy.strength.all_in import CLASS_SIZES, heads_up


def often(decision, action, name):
    return decision.frequencies[CLASS_NAMES.index(name), decision.find(action)]


@pytest.fixture(scope="module")
def six_deep():
    return solve_preflop(Table.of([100] * 6), target=0.005)


def test_first_in_rates_are_near_those_of_pluribus(six_deep):
    """Its rates over 10,000 hands (Brown and Sandholm, Science 2019). Nothing is fitted to them."""
    entering = [1 - six_deep.decision([FOLD] * seat).shares[0] for seat in range(5)]
    assert entering[:4] == pytest.approx([0.18, 0.24, 0.31, 0.42], abs=0.04)
    assert entering[4] == pytest.approx(0.62, abs=0.1)


def test_deep_play_is_sound(six_deep):
    first, squeeze = six_deep.decision(), six_deep.decision([RAISE, CALL, FOLD])
    assert [often(first, RAISE, name) for name in ("AA", "AQo", "72o", "K5o")] == [1, 1, 0, 0]
    assert often(squeeze, RAISE, "KK") > 0.5 and often(squeeze, FOLD, "J4o") == 1
    assert six_deep.values[3] > six_deep.values[0] > 0 > six_deep.values[4]
    assert six_deep.exploitability <= 0.005


def test_antes_of_both_kinds_widen_the_ranges():
    def played(**antes):
        solved = solve_preflop(Table.of([30] * 3, **antes), target=0.005)
        return 1 - np.array([solved.decision(line).shares[0] for line in ([], [RAISE, FOLD])])

    assert (played(ante=0.3) > played() + 0.05).all()
    assert (played(big_blind_ante=1) > played() + 0.05).all()


def test_a_flop_is_valued_as_the_fit_says():
    limped = Table.of([41, 41]).start().after(CALL)
    solved = solve_tree(
        GrowingTree(limped, Menu(), (CALL,)), np.ones((2, 169)), preflop_classes(), QUICK
    )
    equities = np.average(heads_up().equities, axis=1, weights=heads_up().deals)
    weights = realisation.weights_at(realisation.DEPTHS[realisation.depth_of(np.array(20))])
    oop, ip = (
        equities
        + sum(weights[name] * x for name, x in realisation.features(equities, last, False).items())
        for last in (False, True)
    )
    expected = 2 * oop / np.average(oop + ip, weights=CLASS_SIZES) - 1
    assert solved.evaluation.evs[1] == pytest.approx(expected, abs=1e-3)


def test_a_safe_stack_folds_aces_on_a_satellites_bubble():
    def calls_with_aces(prizes):
        solved = solve_push_fold([40, 1.5, 20, 20], prizes=prizes)
        return solved.decision(3, [0]).frequencies[0]

    assert (calls_with_aces(Prizes((1, 1, 1))), calls_with_aces(None)) == (0, 1)


def test_one_prize_is_chips_and_several_tighten_the_calls():
    chips, one, three = (
        solve_push_fold([15, 10, 10, 10], prizes=prizes).decision(3, [0]).share
        for prizes in (None, Prizes((100,)), Prizes((50, 30, 20)))
    )
    assert one == pytest.approx(chips, abs=0.015) and three < chips / 2


def test_a_bounty_is_won_only_by_covering():
    def calls(stacks, bounty):
        return solve_push_fold(stacks, prizes=Prizes(bounties=(bounty, 0))).decision(1, [0])

    assert calls([10, 11], 8).share > calls([10, 11], 0).share + 0.1
    assert calls([11, 10], 8).share == pytest.approx(calls([11, 10], 0).share, abs=0.01)


def test_every_cpu_path_gives_the_same_answer():
    answers = []
    for level in cpu_levels():
        with capped(level):
            answers.append(solve_preflop(Table.of([25] * 3), most_iterations=10).evaluation.evs)
    assert all(np.array_equal(each, answers[0]) for each in answers)


@pytest.mark.parametrize("seed", range(12))
def test_any_table_is_solved(seed):
    dice = np.random.default_rng(seed)
    stacks = [*dice.choice([0.4, 1, 2, 3.3, 9, 25, 200], dice.integers(2, 6)).tolist(), 20]
    prizes = Prizes((5, 3, 1) * (seed % 2), (2,) * len(stacks) * (seed % 3 == 0))
    table = Table.of(stacks, ante=seed % 4 / 8, big_blind_ante=seed % 5 // 3, prizes=prizes)
    solved = solve_preflop(table, most_iterations=60)
    assert np.isfinite(solved.evaluation.evs).all() and solved.exploitability < 0.2
    unblocked = 0.02 * table.start().pot * (len(stacks) - 2)
    assert any(prizes.bounties) or abs(sum(solved.values)) < unblocked


@pytest.mark.parametrize("odd", [CALL, Action("raise", 9), ALL_IN])
def test_an_odd_line_leaves_a_sensible_range(odd):
    weights = Lines.at(Table.of([60] * 4)).ranges([odd])[0]
    junk, playable = (
        max(weights[CLASS_NAMES.index(name)] for name in names.split())
        for names in ("72o 93o J2o", "AKo 55 T9s A4s")
    )
    assert weights.min() > 0 and junk < playable / 10


@pytest.mark.parametrize("size", [3, 4, 6])
def test_a_large_open_is_not_put_down_to_aces(size):
    opens = Lines.at(Table.of([60] * 6)).ranges([Action("raise", size)])[0]
    assert all(opens[CLASS_NAMES.index(name)] > 0.5 for name in ("AA", "JJ", "AKo", "AQs"))


def test_a_line_past_the_grown_tree_is_solved_on_from_there(six_deep):
    line = [RAISE, CALL, CALL, CALL, CALL]
    found = six_deep.find(line)
    assert found is None or not found[0].is_wide
    decision = six_deep.decision(line)
    assert decision.betting.live == (0, 1, 2, 3, 4, 5)
    assert often(decision, FOLD, "KK") == 0 and often(decision, CALL, "AA") < 0.5


def test_everybody_may_call_in_a_crowd_and_the_tree_stays_small():
    lines = Lines.at(Table.of([12] * 9, ante=0.2, prizes=Prizes(bounties=(8,) * 9)))
    solution = lines.solution([CALL] * 5, ALL_IN)
    answers = answers_to(solution, len(solution.decision().actions) - 1, CLASS_NAMES.index("72o"))
    assert sum(each.chance for each in answers) == pytest.approx(1, abs=0.01)
    assert sum(each.chance for each in answers if len(each.staying) > 3) > 0.1
    assert solution.unexplored < 0.1 and len(solution.tree.nodes) < 5000


def test_luck_in_the_deals_makes_no_mistake_of_a_move_in_a_huge_pot():
    """Calling and going all-in come to almost the same here, whatever the hand."""
    prizes = Prizes((115, 30, 20), (7, 7.2, 6.8, 6.6, 6.3, 5.9, 4.8, 5.6))
    table = Table.of([6.7, 5.8, 8.9, 11.7, 13.4, 17.9, 24.4, 19.2], ante=0.2, prizes=prizes)
    solution = Lines.at(table).solution([ALL_IN] * 5, CALL)
    longer = Cfr(solution.tree, solution.root_ranges, solution.classes)
    longer.adopt(solution.evaluation.frequencies)
    longer.correct_finally(2 * QUICK.final_deals)
    found, truer = (
        np.diff(each.decision().gains[:, 1:], axis=1)
        for each in (solution, replace(solution, evaluation=longer.evaluate()))
    )
    assert np.std(found - truer) < 0.3


def test_the_others_answer_as_the_heros_values_assumed():
    lines = Lines.at(Table.of([20, 30, 25, 15]))
    solution = lines.solution([])
    for line in ([RAISE], [RAISE, FOLD], [RAISE, FOLD, ALL_IN]):
        assumed = solution.decision_at(*solution.find(line))
        assert np.array_equal(lines.play(line, hero=0).frequencies, assumed.frequencies)


def test_a_solve_that_is_cut_short_is_in_doubt():
    table = Table.of([15] * 9, ante=0.2, prizes=Prizes(bounties=(10,) * 9))
    tiny = QUICK._replace(least_iterations=8, most_iterations=8, growth=Growth(0.02, 60))
    assert "could not all be worked out" in Lines.at(table, efforts=(tiny, tiny)).decision([]).doubt
    assert Lines.at(Table.of([15] * 3)).decision([]).doubt is None


def test_a_solution_is_kept_and_a_damaged_one_is_solved_again(tmp_path, monkeypatch):
    table = Table.of([20, 20])
    first = solve_once(table, Menu(), tmp_path)
    with monkeypatch.context() as patch:
        patch.delattr(Cfr, "iterate")
        assert solve_once(table, Menu(), tmp_path).values == first.values
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:99])
    assert solve_once(table, Menu(), tmp_path).values == first.values
    assert solve_once(table, Menu(), kept / "not a folder").values == first.values
