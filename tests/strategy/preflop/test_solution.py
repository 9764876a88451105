import math

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES
from holdem.hand import Action as Paid
from holdem.hand import Hand, Kind, Seat, Street
from holdem.pots import open_pots
from holdem.system.cpu import capped, cpu_levels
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
    realisation,
    solve_preflop,
)
from strategy.preflop.cache import solve_once
from strategy.preflop.classes import preflop_classes
from strategy.preflop.game import Game
from strategy.preflop.payoffs import contenders, payoffs
from strategy.preflop.tree import Node, grow
from strategy.push_fold.equilibrium import solve_push_fold
from strategy.strength.all_in import CLASS_SIZES, heads_up

SHOVES = Menu(push_fold_stack=math.inf)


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


@pytest.mark.parametrize("stacks", [[10] * 2, [10] * 6, [12, 4, 20, 7]])
def test_with_only_shoves_it_agrees_with_push_fold(stacks):
    ours, theirs = solve_preflop(Table.of(stacks), SHOVES, target=2e-4), solve_push_fold(stacks)
    assert ours.values == pytest.approx(theirs.values, abs=0.005)
    for _, decision in ours.decisions():
        if len(decision.betting.entered) < 2:
            other = theirs.decision(decision.betting.seat, decision.betting.entered)
            assert decision.shares[1] == pytest.approx(other.share, abs=0.015)


def test_a_flop_is_valued_as_the_fit_says():
    limped = Table.of([41, 41]).start().after(CALL)
    nodes = [Node(limped, (CALL,), 1), Node(limped.after(CALL))]
    game = Game(nodes, np.ones((2, 169)), preflop_classes())
    equities = np.average(heads_up().equities, axis=1, weights=heads_up().deals)
    weights = realisation.weights_at(realisation.DEPTHS[realisation.depth_of(np.array(20))])
    oop, ip = (
        equities
        + sum(weights[name] * x for name, x in realisation.features(equities, last, False).items())
        for last in (False, True)
    )
    expected = 2 * oop / np.average(oop + ip, weights=CLASS_SIZES) - 1
    assert game.assess(game.average(0)).evs[1] == pytest.approx(expected, abs=1e-3)


def test_side_pots_are_those_of_the_real_rules():
    stacks, betting = [30, 8, 50, 12], Table.of([30, 8, 50, 12]).start()
    for action in (ALL_IN, CALL, CALL, CALL):
        betting = betting.after(betting.legal(action))
    paid = [
        Paid(n, Street.PREFLOP, Kind.RAISE, paid=int(bet)) for n, bet in enumerate(betting.bets)
    ]
    pots = open_pots(Hand("", "", tuple(Seat("", each) for each in stacks), 0, 1, tuple(paid)))
    order = contenders(betting)
    gains = payoffs(betting.table, np.array([betting.bets]), np.array([order]))[0]
    for seat in order:
        rivals = [each for each in order if each != seat]
        for beaten in range(4):
            won = sum(
                p.amount
                for p in pots
                if seat in p.eligible and not {*p.eligible} & {*rivals[beaten:]}
            )
            assert gains[seat, beaten] == won - betting.bets[seat]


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
            answers.append(solve_preflop(Table.of([25] * 3), most_iterations=10).assessment.evs)
    assert all(np.array_equal(each, answers[0]) for each in answers)


@pytest.mark.parametrize("seed", range(12))
def test_any_table_is_solved(seed):
    dice = np.random.default_rng(seed)
    stacks = [*dice.choice([0.4, 1, 2, 3.3, 9, 25, 200], dice.integers(2, 6)).tolist(), 20]
    prizes = Prizes((5, 3, 1) * (seed % 2), (2,) * len(stacks) * (seed % 3 == 0))
    table = Table.of(stacks, ante=seed % 4 / 8, big_blind_ante=seed % 5 // 3, prizes=prizes)
    solved = solve_preflop(table, most_iterations=60)
    assert np.isfinite(solved.assessment.evs).all() and solved.exploitability < 0.2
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


def test_a_crowd_of_limpers_makes_a_small_tree():
    betting = Lines.at(Table.of([50] * 9)).followed([CALL] * 7)[1]
    assert len(grow(betting, Menu(most_in_pot=9))) < 5000


def test_a_solution_is_kept_and_a_damaged_one_is_solved_again(tmp_path, monkeypatch):
    table = Table.of([20, 20])
    first = solve_once(table, Menu(), tmp_path)
    with monkeypatch.context() as patch:
        patch.delattr(Game, "iterate")
        assert solve_once(table, Menu(), tmp_path).values == first.values
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:99])
    assert solve_once(table, Menu(), tmp_path).values == first.values
    assert solve_once(table, Menu(), kept / "not a folder").values == first.values
