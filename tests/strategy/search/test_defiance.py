from dataclasses import replace

from holdem.hand import Kind
from strategy.search.defiance import FIRST_DEFIANCE, Defiance
from strategy.search.planner import Planner
from tests.spots import turn_after

BEFORE_THE_BET = "c f c c"


def after_bets(answer, count, forecast):
    defiance, turn = Defiance(), turn_after(BEFORE_THE_BET, "7h2d", "KsQcJd")
    for _ in range(count):
        defiance.expect(turn.hand, forecast)
        hand = turn_after(f"{BEFORE_THE_BET} 60", "7h2d", "KsQcJd").hand
        last = hand.actions[-1]._replace(seat=hand.actions[-2].seat, kind=answer)
        defiance.observe(replace(hand, actions=(*hand.actions, last)), turn.seat)
    return defiance


def test_bets_that_are_called_against_the_forecast_raise_it_on_that_street_alone():
    before, after = after_bets(Kind.CALL, 10, 0.7).log_odds
    assert before == FIRST_DEFIANCE[0]
    assert after > FIRST_DEFIANCE[1] + 1


def test_folds_never_make_the_bot_bolder_than_its_reads():
    assert after_bets(Kind.FOLD, 30, 0.5).log_odds[1] == 0


def test_the_search_expects_fewer_folds_from_a_defiant_table():
    turn, rates = turn_after(BEFORE_THE_BET, "7h2d", "KsQcJd"), []
    for log_odds in (0, 3):
        planner = Planner(seed=1)
        planner.defiance.log_odds = [0, log_odds]
        rates.append({each.move: each.fold_rate for each in planner.think(turn).values})
    trusting, wary = rates
    bets = [move for move in trusting if move.kind is Kind.RAISE and move.amount < 200]
    assert bets
    assert all(wary[move] < trusting[move] - 0.1 for move in bets)
