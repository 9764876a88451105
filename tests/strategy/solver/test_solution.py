import json
import tracemalloc

import numpy as np
import pytest

from holdem.cards import combo_index, parse_cards
from holdem.errors import UsageError
from holdem.ranking import Ranking
from strategy.ranges import Range
from strategy.solver import CALL, CHECK, Action, Solution, TooLargeError, solve
from strategy.solver.spotfile import spot_from
from strategy.solver.tree import Step
from tests.strategy.solver.plain import PlainGame

NO_BETS = ((),)


def combo(text):
    return combo_index(*parse_cards(text))


def paths(node, path=""):
    if node.actions:
        yield path.strip(), list(map(str, node.actions))
    for place, child in enumerate(node.children):
        yield from paths(child, path if node.step is Step.DEAL else f"{path} {node.actions[place]}")


def test_the_published_cases(shared_data):
    for case in json.loads((shared_data / "solver-cases.json").read_text())["cases"]:
        spot = spot_from(case)
        assert dict(paths(spot.tree())) == case["tree"]
        solution = solve(spot)
        assert solution.ev_oop == pytest.approx(case["ev_oop"], abs=spot.pot / 1000)
        assert solution.ev_ip == pytest.approx(case["ev_ip"], abs=spot.pot / 1000)
        root = solution.decision()
        for action, frequency in zip(root.actions, root.range_frequencies, strict=True):
            low, high = case.get("lp_root_frequency_bounds_0p1pct", {}).get(str(action), (0, 1))
            assert low <= frequency <= high


def test_a_polar_range_bluffs_and_is_called_as_theory_says(make_spot):
    solution = solve(make_spot("Ts3h2h5c9s", ("100%",), oop="AA,88", ip="KK", stack=100), 0.02)
    assert solution.ev_oop == pytest.approx(75, abs=0.05)
    root, facing = solution.decision(), solution.decision("allin")
    assert root.frequencies[combo("8c8d")] == pytest.approx([0.5, 0.5], abs=0.01)
    assert root.evs[combo("AcAd"), 1] == pytest.approx(150, abs=0.5)
    assert (facing.player, facing.pot, facing.to_call) == (1, 200, 100)
    assert facing.range_frequencies == pytest.approx([0.5, 0.5], abs=0.01)
    assert facing.weights @ facing.evs == pytest.approx([0, 0], abs=0.5)
    oop, ip = solution.ranges("allin call")
    assert oop.weights[[combo("AcAd"), combo("8c8d")]] == pytest.approx([1, 0.5], abs=0.01)
    assert ip.combinations == pytest.approx(6)


@pytest.mark.parametrize("later", [NO_BETS, ("50%",)])
def test_a_hand_outside_the_range_is_valued_like_one_barely_in_it(make_spot, later):
    def evs(oop):
        spot = make_spot("Qs9h4h2c", ("50%", "a"), later, oop=oop, runouts=(9,))
        return solve(spot, 0.01).decision("check bet50").evs[[combo("QcQd"), combo("8h7h")]]

    outside = evs("AA,JTs,77")
    assert outside == pytest.approx(evs("AA,JTs,77,QcQd:0.000001,8h7h:0.000001"), abs=1)
    assert outside[0].max() > 150


def test_blocked_hands_have_no_strategy_and_the_rest_sum_to_one(make_spot):
    decision = solve(make_spot("Qs9h4h2c"), 1).decision("check check Ah check")
    possible = Range.full().without(parse_cards("Qs9h4h2cAh")).weights
    assert decision.frequencies.sum(axis=1) == pytest.approx(possible)
    assert not decision.evs[possible == 0].any()
    assert decision.weights.sum() == pytest.approx(1)


def test_only_the_ratios_of_weights_matter(make_spot):
    spot = make_spot("Qs9h4h2c8h")
    faint = make_spot("Qs9h4h2c8h", oop=Range(spot.oop.weights * 2.0**-200))
    assert solve(faint).ev_oop == solve(spot).ev_oop


def test_equity_in_place_of_later_streets_is_exact(make_spot):
    by_equity = make_spot("Qs9h4h2c", ("50%", "a"), NO_BETS)
    dealt = make_spot("Qs9h4h2c", ("50%", "a"), NO_BETS, line=(CHECK, CHECK, CHECK))
    assert (by_equity.dealt_counts(), dealt.dealt_counts()) == ((), (None,))
    assert solve(by_equity, 0.01).ev_oop == pytest.approx(solve(dealt, 0.01).ev_oop, abs=0.02)


@pytest.mark.parametrize("runouts", [(1,), (5, 3), (None, 2)])
def test_a_sample_of_runouts_keeps_equity_exact(make_spot, runouts):
    options = {"oop": "AhAd,JsTs,7c7d:0.5", "ip": "KhQh,JsTs,4c4d", "line": (CHECK,) * 3}
    plain = PlainGame(make_spot("Qs9h4h", NO_BETS, **options))
    exact = plain.value(0, lambda *_: [1], lambda path, values: values[0])
    sampled = Solution(make_spot("Qs9h4h", NO_BETS, runouts=runouts, **options))
    assert sampled.ev_oop == pytest.approx(50 + exact, abs=1e-3)


def test_a_sample_of_runouts_is_close_to_the_whole_game(make_spot):
    def ev(later, runouts):
        wide = {"oop": "22+,A2s+,K9s+,T8s+,KTo+", "ip": "55+,A8s+,QTs+,76s,AJo+"}
        spot = make_spot("Qs9h4h2c", ("66%",), later, runouts=runouts, **wide)
        return solve(spot, 0.1).ev_oop

    whole = ev(("66%",), (None,))
    assert abs(ev(("66%",), (12,)) - whole) < abs(ev(NO_BETS, (None,)) - whole) / 2


def test_a_forced_size_can_be_read_and_carried_to_the_next_street(make_spot):
    line = (CHECK, Action("bet", 37), CALL)
    solution = solve(make_spot("Qs9h4h2c", ("100%",), NO_BETS, line=line), 0.5)
    assert solution.decision(line[:2]).to_call == 37
    oop, ip = solution.ranges(line)
    assert solve(make_spot("Qs9h4h2c3d", oop=oop, ip=ip)).exploitability <= 0.05


def test_the_contests_ranking_ties_low_kickers(make_spot):
    def ev(ranking):
        spot = make_spot("KsKd9h9c2s", NO_BETS, oop="7c3d", ip="5c3h", ranking=ranking)
        return Solution(spot).ev_oop

    assert (ev(Ranking.STANDARD), ev(Ranking.TESTER)) == (100, 50)


def test_limits_stop_a_solve_and_it_can_go_on(make_spot):
    spot, seen = make_spot("Qs9h4h2c8h"), []
    solution = solve(spot, 1e-9, seconds=0)
    assert solution.iterations == 1
    solution.decision("bet50")
    solution.refine(1e-9, max_iterations=30, on_progress=seen.append)
    assert [progress.iterations for progress in seen] == list(range(2, 31))
    assert solution.exploitability == solve(spot, 0, max_iterations=30).exploitability


def test_a_tree_too_large_is_refused_before_it_is_allocated(make_spot):
    sizes = ("25%,50%,75%,100%,150%", "50%,100%")
    spot = make_spot("Qs9h4h", sizes, oop=Range.full(), ip=Range.full(), stack=5000)
    tracemalloc.start()
    with pytest.raises(TooLargeError, match=r"needs over [\d.,]+ [GT]B"):
        Solution(spot)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6


@pytest.mark.parametrize("board", ["Qs9h4h2c8h", "Qs9h4h2c"])
def test_the_estimate_is_close_to_what_is_allocated(make_spot, board):
    sizes = ("33%,66%,100%", "60%,100%") if len(board) == 10 else ("50%", "100%")
    spot = make_spot(board, sizes, oop=Range.full(), ip=Range.full(), stack=2000)
    tracemalloc.start()
    solution = Solution(spot)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert solution.bytes == pytest.approx(peak, rel=0.15)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("bet51", "the actions are check, bet50, bet100"),
        ("Ah", "the actions are"),
        ("check check", "a card comes next"),
        ("check check Qs", "Qs is not dealt here"),
        ((CHECK, CHECK, -1), "-1 is not dealt here"),
        ("bet50 fold check", "the hand is over"),
        ("limp", "not an action"),
    ],
)
def test_a_wrong_path_says_what_could_follow(make_spot, path, message):
    with pytest.raises(UsageError, match=message):
        Solution(make_spot("Qs9h4h2c")).decision(path)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ("Qs9h", {}, "3, 4 or 5 cards"),
        ("Qs9h4h", {"pot": 0}, "the pot"),
        ("Qs9h4h", {"stack": np.nan}, "the stack"),
        ("Qs9h4h", {"runouts": (0,)}, "at least one card"),
        ("Qs9h4h2c8h", {"ip": "QsJs"}, "IP's range has no hand left"),
        ("Qs9h4h2c8h", {"oop": "AhKh", "ip": "AhKh,AhAd"}, "never meet"),
    ],
)
def test_a_senseless_spot_is_refused(make_spot, board, options, message):
    with pytest.raises(UsageError, match=message):
        Solution(make_spot(board, **options))
