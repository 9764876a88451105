import json
from itertools import pairwise

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES, COMBOS
from holdem.errors import UsageError
from strategy.equity import equity
from strategy.equity.matchup import Matchup
from strategy.equity.sampling import Sampler
from strategy.preflop import Table, solve_preflop
from strategy.push_fold.equilibrium import SHOVES, TARGET, Equilibrium, solve_push_fold
from strategy.ranges import COMBO_CLASSES, Range

ACES, WORST = CLASS_NAMES.index("AA"), CLASS_NAMES.index("32o")


def play_out(solved, stacks, ante):
    """Each seat's mean result over real deals, in which every card blocks every other."""
    seats = len(stacks)
    combos, ranks, weights = Sampler(Matchup([Range.full()] * seats), 0).showdowns(2**20)
    rng, all_in = np.random.default_rng(0), np.zeros(combos.shape, bool)
    for (seat, earlier), decision in sorted(solved.decisions.items()):
        reached = (np.isin(range(seat), earlier) == all_in[:seat].T).all(axis=1)
        shoves = rng.random(len(weights)) < decision.frequencies[COMBO_CLASSES[combos[seat]]]
        all_in[seat] |= reached & shoves
    all_in[-1] |= ~all_in.any(axis=0)
    blinds = np.array([0] * (seats - 2) + [0.5, 1]) + ante
    paid = np.where(all_in, np.c_[stacks], np.c_[np.minimum(blinds, stacks)])
    won, levels = -paid, sorted({0, *stacks})
    for below, cap in pairwise(levels):
        showing = np.where(all_in & (paid >= cap), ranks, 0)
        winners = showing == showing.max(axis=0)
        won += winners * (paid.clip(below, cap) - below).sum(axis=0) / winners.sum(axis=0)
    return won @ weights


def test_ten_big_blinds_heads_up_is_the_known_equilibrium():
    solved = solve_push_fold([10, 10], target=1e-5)
    assert solved.decision(0).share == pytest.approx(0.583, abs=0.002)
    assert solved.decision(1, [0]).share == pytest.approx(0.374, abs=0.002)
    assert solved.values == pytest.approx([-0.0454, 0.0454], abs=2e-4)


@pytest.mark.parametrize("name", ["AA", "K5o", "72o"])
def test_a_call_earns_its_equity_in_the_pot(name):
    solved = solve_push_fold([8, 30], ante=0.1)
    call = solved.decision(1, [0])
    share = equity([Range.parse(name), solved.decision(0).range]).equities[0]
    assert call.evs[CLASS_NAMES.index(name)] == pytest.approx(16 * share - 8, abs=1e-4)
    assert call.fold_ev == pytest.approx(-1.1)


@pytest.mark.parametrize(
    ("stacks", "ante"),
    [([6, 9], 0.2), ([4, 12, 7], 0), ([3, 9, 2, 6], 0.1)],
)
def test_real_deals_earn_the_values(stacks, ante):
    solved = solve_push_fold(stacks, ante=ante)
    assert play_out(solved, stacks, ante) == pytest.approx(solved.values, abs=0.025)


def test_exploitability_is_what_a_best_response_gains():
    solved = Equilibrium(solve_preflop(Table.of([15, 15]), SHOVES, most_iterations=20))
    shove, call = solved.decision(0), solved.decision(1, [0])
    best_shove = Range.of_classes(np.maximum(shove.evs, shove.fold_ev) + 1).weights.mean() - 1
    losses = np.maximum(call.evs, -1) - (call.frequencies * (call.evs + 1) - 1)
    reached = [shove.range.without(hole).combinations / 1225 for hole in COMBOS]
    gains = best_shove - solved.values[0], np.mean(losses[COMBO_CLASSES] * reached)
    assert solved.exploitability == pytest.approx(max(gains), rel=0.01)
    assert solved.exploitability > TARGET


def test_a_full_table_is_tighter_early_and_after_a_call():
    solved = solve_push_fold([10] * 9, ante=0.1)
    shares = [solved.decision(seat).share for seat in range(8)]
    assert solved.exploitability <= TARGET
    assert shares == sorted(shares)
    assert solved.decision(8, [0, 1]).share < solved.decision(8, [0]).share
    assert all(each.frequencies[ACES] == 1 for each in solved.decisions.values())
    up_to_three_ways = (each for (_, all_in), each in solved.decisions.items() if len(all_in) < 3)
    assert all(each.frequencies[WORST] == 0 for each in up_to_three_ways)


@pytest.mark.parametrize("seed", range(8))
def test_any_stacks_settle(seed):
    rng = np.random.default_rng(seed)
    stacks = np.exp(rng.uniform(-2, 4, seed + 2)).tolist()
    solved = solve_push_fold(stacks, ante=float(rng.choice([0, 0.2])))
    assert solved.exploitability <= TARGET
    for (seat, _), decision in solved.decisions.items():
        assert -stacks[seat] - 1e-4 <= decision.evs.min() <= decision.evs.max() <= sum(stacks)


def test_a_seat_all_in_by_its_blind_never_folds():
    assert solve_push_fold([10, 10, 0.6]).decision(2, [0, 1]).share == pytest.approx(1)


@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([10], {}),
        ([10] * 11, {}),
        ([10, 0], {}),
        ([10, float("nan")], {}),
        ([10, 10], {"ante": -1}),
        ([10, 10], {"small_blind": 2}),
        ([10, 10], {"target": 0}),
    ],
)
def test_bad_games_are_refused(stacks, options):
    with pytest.raises(UsageError):
        solve_push_fold(stacks, **options)


@pytest.mark.parametrize(("seat", "all_in"), [(3, []), (1, [2]), (2, [0, 1, 3]), (4, [0])])
def test_only_real_decisions_can_be_asked_for(seat, all_in):
    with pytest.raises(UsageError, match="no decision"):
        solve_push_fold([5] * 4).decision(seat, all_in)


def test_the_command(felted):
    assert "SB shoves    58." in felted("push-fold", "--stack", 10).stdout
    printed = json.loads(felted("push-fold", "--stack", "5,8,12", "--json").stdout)
    first = printed["decisions"][0]
    assert (first["seat"], first["frequencies"]["AA"], printed["players"]) == ("BTN", 1, 3)
    assert "BB calls" in felted("push-fold", "--stack", "10,0.4,10").stdout
    assert "'ten'" in felted("push-fold", "--stack", "ten", status=2).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "push-fold --stack 0.4,10 --big-blind-ante 1",
        "push-fold --stack 0.4,10",
        "preflop --stack 10 --ante 12.5",
    ],
)
def test_a_table_where_nobody_can_act_is_explained(felted, arguments):
    assert "nobody has a decision" in felted(*arguments.split(), status=2).stderr


def test_a_fourth_player_may_call():
    solved = solve_push_fold([3] * 5, ante=0.3)
    assert solved.decision(4, [0, 1, 2, 3]).share > 0.5


@pytest.mark.parametrize("name", ["AA", "AKo", "88", "76s"])
def test_an_overcall_earns_its_three_way_equity(name):
    solved = solve_push_fold([10] * 3)
    ranges = [Range.parse(name), solved.decision(0).range, solved.decision(1, [0]).range]
    share = equity(ranges, stderr=0.001).equities[0]
    overcall = solved.decision(2, [0, 1]).evs[CLASS_NAMES.index(name)]
    assert overcall == pytest.approx(30 * share - 10, abs=0.015 * 30)
