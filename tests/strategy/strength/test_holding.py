import random

import numpy as np
import pytest

from holdem.betting import Betting
from holdem.cards import CLASS_NAMES, combo_index, parse_cards
from holdem.errors import UsageError
from holdem.hand import Action, Hand, Kind, Street
from strategy.equity import equity
from strategy.features import describe_hand, feature_names
from strategy.ranges import Range
from strategy.strength.holding import (
    bucket_combos,
    bucket_strengths,
    equity_against_random,
    preflop_equities,
)
from tests.spots import turn_after


def features(*spot):
    turn = turn_after(*spot)
    street = Street(max(len(turn.hand.board) - 2, 0))
    hand = turn.hand
    actions = (*hand.actions, Action(turn.seat, street, Kind.FOLD))
    rows, _ = describe_hand(Hand("", "1", hand.seats, 0, 30, actions, hand.board), Betting())
    return dict(zip(feature_names(), rows[-1].tolist(), strict=True))


def test_sampled_and_stored_equities_agree_with_the_exact_ones():
    hole, board = parse_cards("AhQd"), parse_cards("QsJh2h")
    exact = equity([Range.of_hole(hole), Range.full()], board).equities[0]
    assert equity_against_random(hole, board, 1, 100_000) == pytest.approx(exact, abs=0.005)
    assert preflop_equities()[CLASS_NAMES.index("AA"), 0] == pytest.approx(0.852, abs=0.003)


def test_a_bucket_is_close_to_its_hands_equity():
    dice, errors = random.Random(1), []
    for _ in range(300):
        cards = dice.sample(range(52), dice.choice([5, 6, 7]))
        bucket = bucket_combos(cards[2:])[combo_index(*cards[:2])]
        errors.append(
            bucket_strengths()[bucket] - equity_against_random(cards[:2], cards[2:], 1, 3000)
        )
    assert np.sqrt(np.mean(np.square(errors))) < 0.05


def test_the_features_of_a_draw_facing_a_bet():
    seen = features("90 f c c 90", "JsTs", "Qs9s4h")
    expected = {
        "street": 1,
        "pot": 9.5,
        "to_call": 3,
        "price": 0.24,
        "opponents": 1,
        "behind": 1,
        "big_blind": 1,
        "has_acted": 1,
        "aggressor_raises": 2,
        "led_last_street": 0,
        "flush_draw": 1,
        "straight_outs": 2,
        "made": 0,
        "board_suited": 2,
    }
    assert {name: seen[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hole", "board"),
    [((0, 0), ()), ((0, 1), (1, 2, 3)), ((0,), ()), ((0, 52), ()), ((0, 1), (2,))],
)
def test_impossible_cards_are_refused(hole, board):
    with pytest.raises(UsageError):
        equity_against_random(hole, board, 1, 10)
