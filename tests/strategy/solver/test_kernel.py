"""The sweeps against the plain reference, and against themselves on other paths."""

import numpy as np
import pytest

from holdem.cards import parse_cards
from holdem.system.cpu import CpuLevel, capped
from strategy.solver import Solution, layout, solve
from strategy.solver.spot import parse_path
from tests.strategy.solver.plain import PlainGame, normalised

SMALL_FLOP = {"oop": "AhAd,JsTs,7c7d:0.5", "ip": "KhQh:0.7,JsTs,4c4d", "stack": 50}


def following(plain, solution):
    def strategy(player, path, *_):
        return solution.strategy(path)[1][plain.combos[player]].T

    return strategy


def best(path, values):
    return values.max(axis=0)


def mixed(strategy, player):
    return lambda path, values: (strategy(player, path) * values).sum(axis=0)


@pytest.mark.parametrize(
    ("board", "sizings", "options"),
    [
        ("Qs9h4h2c8h", [("20%,40%,70%,100%,a", "60%,a")], {}),
        ("AsKsQsJsTs", [], {}),
        ("Qs9h4h2c", [("50%", "a"), ("100%",)], {}),
        ("Qs9h4h", [("a",), ((),), ("a",)], SMALL_FLOP),
    ],
)
def test_values_and_best_responses_match_the_reference(make_spot, board, sizings, options):
    spot = make_spot(board, *sizings, **options)
    solution, plain = solve(spot, 0, max_iterations=7), PlainGame(spot)
    strategy = following(plain, solution)
    assert solution.ev_oop == pytest.approx(50 + plain.value(0, strategy, mixed(strategy, 0)), 1e-5)
    assert solution.ev_oop + solution.ev_ip == pytest.approx(100)
    gains = [plain.value(player, strategy, best) for player in (0, 1)]
    assert solution.exploitability == pytest.approx(np.mean(gains), abs=1e-3)


def test_action_evs_after_a_deal_match_the_reference(make_spot):
    spot = make_spot("Qs9h4h2c", ("50%",), ("50%", "a"))
    solution, plain = solve(spot, 0, max_iterations=9), PlainGame(spot)
    strategy, path, seen = following(plain, solution), parse_path("bet50 call Ad bet100"), {}

    def watch(at, values):
        seen[at] = values
        return mixed(strategy, 1)(at, values)

    plain.value(1, strategy, watch)
    reach = plain.weights[0] * strategy(0, ())[1] * strategy(0, path[:3])[1]
    met = plain.meets(1, parse_cards("Qs9h4h2cAd")) @ reach
    evs = solution.decision(path).evs[plain.combos[1]].T
    assert evs[:, met > 0] == pytest.approx(seen[path][:, met > 0] / met[met > 0] + 100, abs=1e-3)
    assert not evs[:, met == 0].any()


def test_learning_matches_the_reference(make_spot):
    spot = make_spot("Qs9h4h2c8h", ("60%",))
    solution, plain = Solution(spot), PlainGame(spot)
    for done in range(8):
        plain.iterate(done)
    solution.refine(0, max_iterations=8)
    assert len(plain.sums) == 4
    for path, sums in plain.sums.items():
        ours = following(plain, solution)(len(path) % 2, path)
        assert ours == pytest.approx(normalised(sums), abs=1e-3)


def test_threads_and_block_sizes_change_no_bit(make_spot, monkeypatch):
    spot = make_spot("Qs9h4h", ("50%", "a"), runouts=(19, 3))

    def evs(jobs):
        return solve(spot, 0, max_iterations=10, jobs=jobs).decision("check").evs

    alone = evs(1)
    assert np.array_equal(alone, evs(2))
    assert np.array_equal(alone, evs(99))
    monkeypatch.setattr(layout, "BLOCK_NODES", 1)
    assert np.array_equal(alone, evs(1))


@pytest.mark.parametrize("level", CpuLevel)
def test_every_vector_path_gives_the_same_bits(make_spot, level):
    spot = make_spot("Qs9h4h", ("50%", "a"), runouts=(5, 3))
    fastest = solve(spot, 1).decision("check").evs
    with capped(level):
        assert np.array_equal(solve(spot, 1).decision("check").evs, fastest)
