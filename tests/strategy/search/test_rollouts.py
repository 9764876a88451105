from dataclasses import replace

import numpy as np
import pytest

from holdem.betting import Betting
from holdem.errors import UsageError
from holdem.hand import Kind
from holdem.ranking import Ranking
from holdem.rules import Move
from holdem.system.cpu import capped, cpu_levels
from strategy.equity import equity
from strategy.opponents.history import History
from strategy.opponents.model_file import shipped_model
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import Read
from strategy.opponents.traits import TRAITS
from strategy.ranges import Range
from strategy.search.policy import shipped_policy
from strategy.search.rollouts import Rollouts
from strategy.search.table_value import Rewards, TableValue
from strategy.search.tree import Tree
from strategy.search.utility import Utility
from tests.spots import turn_after

MODEL = shipped_model()
FOLD, DEALS = Move(Kind.FOLD), 20_000


def rollouts_of(turn, utility=Utility(), bounty=0, failed=()):  # noqa: B008
    seats = tuple(seat._replace(failed=at in failed) for at, seat in enumerate(turn.hand.seats))
    hand, hole, tree = (
        replace(turn.hand, seats=seats),
        seats[turn.seat].hole,
        Tree(shipped_policy()),
    )
    tree.seat(hand, turn.seat, dict.fromkeys(range(len(seats)), Read(MODEL)))
    tree.value(TableValue(utility, rewards=Rewards(bounty=bounty, chip=1)))
    history = History(hand, Betting(turn.seat))
    return Rollouts(tree, RangeReader(MODEL, history, 0.01, hole), history.turn_of(turn.seat), hole)


def equities(rollouts, turn, seats):
    ranges = [Range(each / each.max()) for each in map(rollouts.range_of, seats)]
    hero = Range.of_hole(turn.hand.seats[turn.seat].hole)
    return equity([hero, *ranges], turn.hand.board, ranking=Ranking.TESTER).equities[0]


def value_of(rollouts, move):
    gains = rollouts.play([move], DEALS, 1)[0]
    return gains.mean(), 4 * gains.std() / DEALS**0.5


def test_calling_a_shove_is_worth_the_equity_against_the_range():
    turn = turn_after("90 f c c 1410", "KhQh", "Kd8h5c")
    rollouts = rollouts_of(turn)
    value, error = value_of(rollouts, Move(Kind.CALL, 1410))
    assert value == pytest.approx(equities(rollouts, turn, [0]) * 3015 - 1410, abs=error)
    assert value_of(rollouts, FOLD) == (0, 0)


def test_a_side_pot_is_won_apart():
    turn = turn_after("200 1500", "JhJd", stacks=(200, 1500, 1500))
    rollouts = rollouts_of(turn)
    expected = 600 * equities(rollouts, turn, [0, 1]) + 2600 * equities(rollouts, turn, [1]) - 1470
    value, error = value_of(rollouts, Move(Kind.CALL, 1500))
    assert value == pytest.approx(expected, abs=error + 25)


def test_a_bounty_is_paid_only_for_a_player_covered():
    for stacks, bounty in (((500, 1500, 1500), 300), ((1500, 1500, 500), 0)):
        turn = turn_after("c f c c c c c c 1470", "AhKh", "QhJhTh2c3d", stacks)
        call = Move(Kind.CALL, turn.offer.call)
        plain, priced = (value_of(rollouts_of(turn, bounty=b), call)[0] for b in (0, 300))
        assert priced - plain == pytest.approx(bounty, abs=0.5)


def test_an_edge_values_stacks_by_the_stated_curve():
    turn = turn_after("c f c c c c c c 1470", "JhJd", "Kd9h5c3s2c")
    call, worth = [Move(Kind.CALL, 1470)], lambda s: s + 0.3 * (4500 - s) * s / (s + 600)
    chips = rollouts_of(turn).play(call, 500, 1)[0][:, 0]
    valued = rollouts_of(turn, Utility(4500, 0.3, 600)).play(call, 500, 1)[0][:, 0]
    expected = (worth(1470 + chips) - worth(1470)) / (worth(1500) - worth(1499))
    assert valued == pytest.approx(expected, rel=0.001)
    assert valued.mean() < chips.mean() - 100


def test_the_heros_later_play_cannot_see_the_cards():
    # With a bluff-catcher, a hero who could see would check and then never pay off a better hand.
    turn = turn_after("c f c c c c c", "Kh7d", "Kd9h5c3s2c")
    gains = rollouts_of(turn).play([Move(Kind.CALL, 0)], DEALS, 1)[0]
    assert (gains < 0).mean() > 0.01
    assert (gains > 75).mean() > 0.01


def test_failed_bots_always_fold():
    gains, wins = rollouts_of(turn_after("", "2c7d"), failed=(1, 2)).play(
        [Move(Kind.RAISE, 60)], 500, 1
    )
    assert wins[0] == 500
    assert gains == pytest.approx(45)


def test_dealing_evenly_beats_dealing_at_random():
    rollouts = rollouts_of(turn_after("c f c c c c c c 300", "JhJd", "Kd9h5c3s2c"))
    runs = np.array([rollouts.play([Move(Kind.CALL, 300)], 100, seed)[0] for seed in range(30)])
    assert runs.mean(axis=1).std() < 0.5 * runs.std() / 100**0.5


def test_the_policy_finds_its_one_named_trait_first():
    assert TRAITS[0] == "folds_unraised"


def test_every_vector_path_plays_alike():
    turn, results = turn_after("c c", "Ts9s", stacks=(1500,) * 9), []
    for level in cpu_levels():
        with capped(level):
            rollouts = rollouts_of(turn)
            results.append(rollouts.play(list(rollouts.chances()), 300, 5)[0])
    assert all(np.array_equal(results[0], each) for each in results)


def test_a_full_tree_gives_the_same_values():
    turn, moves = turn_after("c c", "Ts9s", stacks=(1500,) * 9), [Move(Kind.CALL, 30)]
    roomy, cramped = rollouts_of(turn), rollouts_of(turn)
    cramped.tree._struct.most_nodes = 2000
    assert np.array_equal(roomy.play(moves, 500, 5)[0], cramped.play(moves, 500, 5)[0])
    assert cramped.tree._struct.node_count < 2000 < roomy.tree._struct.node_count


@pytest.mark.parametrize(
    ("moves", "deals"),
    [([Move(Kind.RAISE, 31)], 10), ([], 10), ([FOLD] * 33, 10), ([FOLD], 0), ([FOLD], 10**9)],
)
def test_impossible_requests_are_refused(moves, deals):
    with pytest.raises(UsageError):
        rollouts_of(turn_after("", "2c7d")).play(moves, deals, 1)


def test_a_search_whose_tree_has_moved_on_is_refused():
    turn = turn_after("", "2c7d")
    first = rollouts_of(turn)
    first.play([FOLD], 10, 1)
    Rollouts(first.tree, first.reader, first.betting, (0, 1)).play([FOLD], 10, 1)
    with pytest.raises(UsageError, match="another search"):
        first.play([FOLD], 10, 1)


def test_the_policy_is_not_asked_after_the_flop():
    with pytest.raises(UsageError, match="only before the flop"):
        rollouts_of(turn_after("c f c", "2c7d", "Kd9h5c")).chances()
