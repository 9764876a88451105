import numpy as np
import pytest

from holdem.betting import Betting
from holdem.errors import UsageError
from holdem.hand import Kind
from holdem.ranking import Ranking
from holdem.rules import Move
from holdem.system.cpu import capped, cpu_levels
from strategy.equity import equity
from strategy.opponents.belief import Belief
from strategy.opponents.model import shipped_model
from strategy.opponents.reading import Story
from strategy.ranges import Range
from strategy.search.rollouts import Rollouts
from strategy.search.stakes import Stakes
from strategy.search.tree import Tree, cast_villains, make_failed, shipped_instinct
from tests.spots import turn_after

MODEL = shipped_model()
FOLD, DEALS = Move(Kind.FOLD), 40_000


def rollouts_of(turn, stakes=Stakes(), doubt=0, failed=(), image=None):  # noqa: B008
    tree, hole = Tree(MODEL, shipped_instinct()), turn.hand.seats[turn.seat].hole
    beliefs = [(seat, Belief.about("", MODEL)) for seat in range(len(turn.hand.seats))]
    villains, game = cast_villains(MODEL, beliefs, doubt), Betting()
    for seat in failed:
        make_failed(villains, seat)
    tree.seat(turn.seat, villains, stakes)
    story = Story(turn.hand, 0.01, hidden=hole)
    return Rollouts(tree, story, game.follow(turn.hand, turn.seat), hole)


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
        plain, priced = (value_of(rollouts_of(turn, Stakes(bounty=b)), call)[0] for b in (0, 300))
        assert priced - plain == pytest.approx(bounty, abs=0.5)


def test_an_edge_values_stacks_by_the_stated_curve():
    turn, stakes = turn_after("1500 f", "JhJd"), Stakes(0.3, 600)
    call = [Move(Kind.CALL, 1500)]
    chips = rollouts_of(turn).play(call, 500, 1)[0][:, 0]
    worth = rollouts_of(turn, stakes).play(call, 500, 1)[0][:, 0]
    slope = stakes.worth(1500, 4500) - stakes.worth(1499, 4500)
    expected = (stakes.worth(1470 + chips, 4500) - stakes.worth(1470, 4500)) / slope
    assert worth == pytest.approx(expected, rel=0.01)
    assert worth.mean() < chips.mean() - 100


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


def test_doubt_makes_a_raiser_harder_to_bluff():
    turn, shove = turn_after("90 f c c 400", "2c7d", "Kd9h5c"), Move(Kind.RAISE, 1410)
    trusting, wary = (rollouts_of(turn, doubt=d).play([shove], 5000, 1)[1][0] for d in (0, 0.2))
    assert wary < 0.9 * trusting


def test_every_vector_path_plays_alike():
    turn, results = turn_after("c c", "Ts9s", stacks=(1500,) * 9), []
    for level in cpu_levels():
        with capped(level):
            rollouts = rollouts_of(turn)
            results.append(rollouts.play(list(rollouts.instinct()), 300, 5)[0])
    assert all(np.array_equal(results[0], each) for each in results)


def test_a_full_tree_gives_the_same_values():
    turn, moves = turn_after("c c", "Ts9s", stacks=(1500,) * 9), [Move(Kind.CALL, 30)]
    roomy, cramped = rollouts_of(turn), rollouts_of(turn)
    cramped.tree._struct.memory_size = 4000
    assert np.array_equal(roomy.play(moves, 500, 5)[0], cramped.play(moves, 500, 5)[0])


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
    Rollouts(first.tree, Story(turn.hand, 0.01), first.betting, (0, 1)).play([FOLD], 10, 1)
    with pytest.raises(UsageError, match="another search"):
        first.play([FOLD], 10, 1)
