import random
import zlib
from collections import Counter

import pytest

from holdem.betting import Betting
from holdem.hand import Kind
from holdem.rules import Level, Move, Rules
from holdem.system.cpu import capped, cpu_levels
from strategy.config import Config, Think
from strategy.opponents.members import shipped_members
from strategy.search.effort import Effort
from strategy.search.ensemble import Ensemble
from strategy.search.estimates import Valued
from strategy.search.planner import Planner, choose
from strategy.search.weighing import FEWEST_DEALS
from tests.spots import play_as_hero, rule_bots, turn_after


def decide(turn, **settings):
    return Planner(Config(**settings), seed=1).decide(turn)


def after_meeting(style, games=3):
    planner = Planner(seed=1)
    for seed in range(games):
        play_as_hero(planner, rule_bots(style, style), seed, Rules(stack=6000))
    return planner


def test_plain_decisions():
    assert decide(turn_after("1500 f", "AhAd")).kind is Kind.CALL
    assert decide(turn_after("1500 f", "7h2d")).kind is Kind.FOLD
    assert decide(turn_after("c f c c c c c c 100", "AhKh", "QhJhTh2c3d")).kind is Kind.RAISE


def test_it_bluffs_those_who_fold_and_not_those_who_call():
    air = turn_after("c f c c", "7h2d", "KdJh5c", round_number=20)
    nuts = turn_after("c f c c c c c c", "AhKh", "QhJhTh2c3d", round_number=20)
    assert after_meeting("tight").decide(air).kind is Kind.RAISE
    against_fish = after_meeting("fish")
    assert against_fish.decide(air).kind is Kind.CALL
    assert against_fish.decide(nuts) == Move(Kind.RAISE, 1470)


def test_it_gambles_more_as_the_rounds_run_out():
    def value_of_calling(round_number):
        turn = turn_after("f f f f f f 1500 f", "JhJd", "", (1500,) * 9, round_number)
        return Planner(think=Think.FULL, seed=1).think(turn).values[1].value

    assert value_of_calling(50) > value_of_calling(1) + 100


def test_a_bounty_loosens_a_call():
    for hole, round_number in (("Kh9d", 1), ("9h4d", 49)):
        turn = turn_after("600 f", hole, "", (600, 1500, 1500), round_number)
        assert decide(turn).kind is Kind.FOLD
        assert decide(turn, bounty=5000).kind is Kind.CALL


def test_a_bounty_that_can_be_had_later_is_not_chased_with_trash():
    turn = turn_after("600 f", "7h2d", stacks=(600, 1500, 1500))
    assert decide(turn, bounty=5000).kind is Kind.FOLD


def test_a_seed_repeats_a_game():
    opponents = rule_bots("stabber", "maniac", "tight", "trapper")
    first, again, other = (
        [hand.actions for hand in play_as_hero(Planner(seed=seed), opponents).hands]
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("level", cpu_levels())
def test_the_signature_of_its_play(level):
    """A refactoring must leave this alone. A change of play that `compare` accepts replaces it."""
    planner, opponents = (
        Planner(seed=1),
        rule_bots("stabber", "maniac", "tight", "limper", "station"),
    )
    with capped(level):
        hands = [hand for seed in range(2) for hand in play_as_hero(planner, opponents, seed).hands]
    moves = [(int(a.kind), a.amount) for hand in hands for a in hand.actions if a.seat == 0]
    assert (len(moves), zlib.crc32(repr(moves).encode())) == (260, 104269161)


def test_a_large_pot_gets_more_rollouts_more_models_and_the_bank():
    small, large = (
        turn_after("c f c c", "7h6h", "KdJh5h"),
        turn_after("600 f c c", "7h6h", "KdJh5h"),
    )
    quick, slow = (
        Effort.for_turn(turn._replace(seconds=0.1, spare=1), Betting.after(turn.hand), 1000, 0)
        for turn in (small, large)
    )
    assert (quick.deadline, slow.deadline) == (0.1, 1.1)
    assert (quick.rollouts, slow.rollouts) == (400, 2025)
    assert (quick.members, slow.members) == (1, 4)


def test_a_short_clock_shrinks_the_lookahead_too():
    turn = turn_after("200 c c c", "7h6h", "KdJh5h")
    usual, rushed = (
        Effort.for_turn(turn._replace(seconds=seconds), Betting.after(turn.hand), 16_000, 0)
        for seconds in (0.12, 0.002)
    )
    assert usual.rollouts == 16_000
    assert rushed.rarest_line() > 10 * usual.rarest_line()


def test_a_small_pot_before_the_flop_is_searched_only_at_the_full_budget():
    turn = turn_after("", "AhTd")
    quick, full = (Planner(think=think, seed=1).think(turn).values for think in Think)
    assert max(each.deals for each in quick) == 0 < min(each.deals for each in full)


def test_it_tries_sizes_next_to_the_most_promising_usual_ones():
    turn = turn_after("300 f c c", "7h6h", "KdJh5h", stacks=(9000, 9000, 9000))
    quick, full = (Planner(think=think, seed=1).think(turn) for think in Think)
    usual = set(full.ensemble.first.usual_moves.values())
    assert len(quick.values) < len(full.values)
    assert {each.move for each in full.values} - usual
    assert {Move(Kind.CALL, 0)} <= {each.move for each in quick.values}


def test_the_budget_is_a_count_and_the_clock_a_cap():
    turn = turn_after("c f c c", "7h6h", "KdJh5h")
    thought = Planner(Config(quick_rollouts=3000), seed=1).think(turn)
    assert 0 < sum(each.deals for each in thought.values) < 4000
    rushed = Planner(think=Think.FULL, seed=1).think(turn._replace(seconds=0))
    assert not any(each.deals for each in rushed.values)
    assert turn.offer.allows(rushed.choice)


@pytest.mark.parametrize("pace", [2500, 10_000])
def test_a_slow_machine_overruns_the_clock_by_at_most_the_smallest_batch(monkeypatch, pace):
    now, play = [0.0], Ensemble.play

    def play_slowly(ensemble, moves, deals, seed):
        now[0] += len(moves) * deals / pace
        return play(ensemble, moves, deals, seed)

    monkeypatch.setattr(Ensemble, "play", play_slowly)
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    turn = turn_after("300 f c c", "7h6h", "KdJh5h", stacks=(9000, 9000, 9000))
    moves = Planner(think=Think.FULL, seed=1).think(turn._replace(seconds=0.2)).values
    smallest_batch = len(moves) * (FEWEST_DEALS + len(shipped_members()))
    assert 0.2 <= now[0] <= 0.2 + smallest_batch / pace


def test_only_near_equal_moves_are_mixed():
    values = [
        Valued(Move(Kind.RAISE, amount), value) for amount, value in enumerate([50, 49.5, 30])
    ]
    dice = random.Random(1)
    counts = Counter(choose(values, 1, dice).amount for _ in range(1000))
    assert counts[0] > counts[1] > 300
    assert counts[2] == 0


@pytest.mark.parametrize("seed", range(8))
def test_it_plays_any_table_without_a_mishap(seed):
    styles = ["random", "maniac", "fish", "min-raiser", "shover", "failed", "tight", "limper"]
    rules = Rules(30, [45, 200, 100_000][seed % 3], 15, seed % 2 * 5, (Level(10, 40, 10),))
    game = play_as_hero(Planner(seed=seed), rule_bots(*styles[: seed + 1], seed=seed), seed, rules)
    assert any(action.seat == 0 for hand in game.hands for action in hand.actions)
