from dataclasses import replace

import pytest

from holdem.betting import Betting
from holdem.hand import Kind
from holdem.rules import Level, Rules
from holdem.scoring import CHIPS, Scoring
from strategy.config import Config
from strategy.icm import icm
from strategy.search.planner import Planner
from strategy.search.schedule import schedule_after
from strategy.search.table_value import Forecast, TableValue, rewards_of
from strategy.search.utility import Utility
from tests.spots import play_as_hero, rule_bots, turn_after

WINNER_TAKES_ALL, THREE_PAID = Scoring((100,)), Scoring((50, 30, 20))
STEEP = Rules(levels=(Level(2, 400, 100),))


def worth(stacks, hero, scoring=CHIPS, rules=Rules(), began=None, **forecast):  # noqa: B008
    """After the first round, in the scoring's own unit. Seat 0 had the button."""
    betting = Betting.after(turn_after("", "AhAd", stacks=began or (1500,) * len(stacks)).hand)
    chips, schedule = sum(stacks), schedule_after(rules, 1, 30, len(stacks))
    rewards, unit = rewards_of(scoring, chips), 1
    if scoring.payouts:
        rewards.chip, unit = 0, sum(scoring.payouts) / chips
    value = TableValue(Utility(chips), schedule, rewards, Forecast(**forecast))
    return unit * value.worth(betting, hero, stacks)


def kinds(turn, scoring=CHIPS, rules=Rules()):  # noqa: B008
    planner, found = Planner(Config().playing_for(scoring), seed=1), set()
    for _ in range(5):
        planner.start_game(rules, [seat.name for seat in turn.hand.seats], turn.seat)
        found.add(planner.decide(turn).kind)
    return found


@pytest.mark.parametrize("payouts", [(100,), (50, 30, 20), (9, 8, 7, 4, 2, 1)])
def test_with_no_end_in_sight_the_places_are_those_of_icm(payouts):
    stacks = (5000, 3000, 2000, 700, 100, 4000)
    found = [worth(stacks, seat, Scoring(payouts), lead=0) for seat in range(6)]
    assert found == pytest.approx(list(icm(stacks, payouts)))


def test_a_lead_is_surer_with_fewer_rounds_and_smaller_blinds_to_come():
    games = STEEP, Rules(), Rules(rounds=5), Rules(rounds=1)
    chances = [worth((5000, 4000, 3000), 0, WINNER_TAKES_ALL, rules) for rules in games]
    assert 41 < chances[0] < chances[1] < chances[2] < chances[3] == pytest.approx(100)


def test_ties_share_and_the_larger_of_two_victims_finishes_ahead():
    tied = [worth((900, 900, 100), seat, THREE_PAID, Rules(rounds=1)) for seat in range(3)]
    assert tied == pytest.approx([40, 40, 20])
    began = (900, 300, 500, 700)
    found = [worth((1700, 0, 0, 700), seat, THREE_PAID, began=began) for seat in (1, 2)]
    assert found == pytest.approx([0, 20])


def test_a_bounty_in_the_payouts_unit_is_played_for_in_chips():
    scorings = Scoring(bounty=10), Scoring((70, 30), 10), Scoring((0,), 1)
    assert [rewards_of(each, 3000).bounty for each in scorings] == [10, 300, 3000]


def test_short_rivals_are_bounties_to_come():
    hunting = Scoring(bounty=1500)
    even, uneven = (worth((3000, *rivals), 0, hunting) for rivals in ((2000, 2000), (3900, 100)))
    assert 3000 < even < uneven


def test_the_chips_that_the_blinds_will_take_are_worth_nothing():
    # Next round seat 2 has the small blind, and seat 3 the big one.
    assert [worth((2000, 2000, short, 2000), 2, rules=STEEP) for short in (499, 500)] == [0, 500]
    assert [worth((2000, 2000, 2000, short), 3, rules=STEEP) for short in (899, 900)] == [0, 900]
    assert [worth((short, 2000, 2000, 2000), 0) for short in (9, 10)] == [0, 10], "it may triple"
    assert worth((2000, 2000, 5, 2000), 2, rules=Rules(rounds=1)) == 5


def test_it_does_not_fold_to_keep_doomed_chips():
    turn = turn_after("1500 f", "3c2d", stacks=(1500, 1500, 480))
    assert (kinds(turn), kinds(turn, rules=STEEP)) == ({Kind.FOLD}, {Kind.CALL})


def last_round(line, hole, stacks):
    return turn_after(line, hole, stacks=stacks, round_number=50)


def test_leading_in_the_last_round_it_folds_to_win():
    for turn in (last_round("", "AhAd", (1400, 1600)), last_round("1400", "AhAd", (1600, 1400))):
        assert Kind.FOLD not in kinds(turn)
        assert kinds(turn, WINNER_TAKES_ALL) == {Kind.FOLD}


def test_it_plays_on_where_folding_would_give_up_the_lead():
    assert Kind.FOLD not in kinds(last_round("", "7h2d", (1490, 1510)), WINNER_TAKES_ALL)


def test_trailing_in_the_last_round_it_gambles():
    turn = last_round("2000", "7h2d", (1000, 2000))
    assert (kinds(turn), kinds(turn, WINNER_TAKES_ALL)) == ({Kind.FOLD}, {Kind.CALL})
    assert Kind.FOLD not in kinds(last_round("", "7h2d", (2000, 1000)), WINNER_TAKES_ALL)


def test_a_lead_that_outlasts_the_blinds_is_not_risked():
    turn = turn_after("1000", "KhKd", stacks=(2000, 1000), round_number=40)
    assert kinds(turn, WINNER_TAKES_ALL) == {Kind.FOLD}
    early = turn._replace(hand=replace(turn.hand, id="1"))
    assert kinds(early, WINNER_TAKES_ALL) == {Kind.CALL}


def test_on_a_satellites_bubble_it_folds_aces():
    turn = turn_after("f 6000 f", "AhAd", stacks=(6000, 3000, 3000, 40), round_number=48)
    assert (kinds(turn), kinds(turn, Scoring((1, 1, 1)))) == ({Kind.CALL}, {Kind.FOLD})


@pytest.mark.parametrize("scoring", [Scoring((3, 2, 1), 1), Scoring((0,), 1)])
def test_whole_games_are_played_for_any_scoring(scoring):
    planner = Planner(Config(quick_rollouts=300).playing_for(scoring), seed=1)
    rules = Rules(rounds=12, levels=(Level(4, 100, 20), Level(8, 400, 100)))
    for seed in range(3):
        assert play_as_hero(planner, rule_bots("fish", "maniac", "tight"), seed, rules).hands
