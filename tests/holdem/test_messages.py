from copy import deepcopy

import pytest

from holdem.betting import Betting
from holdem.hand import Kind
from holdem.messages import MessageError, hand_so_far, read_offer, read_rules, replayed_hand
from holdem.rules import Level, Offer, Rules
from tests.recorded import GAME


def test_replayed_hands_have_the_engines_chips():
    for played, truth in zip(GAME.replay["rounds"], GAME.truth["rounds"], strict=True):
        hand = replayed_hand(played, "two")
        names = [seat.name for seat in hand.seats]
        assert (hand.game, hand.id) == ("two", str(truth["round_count"]))
        assert [seat.stack for seat in hand.seats] == [truth["stacks_before"][n] for n in names]
        assert hand.contributions == [truth["contributions"][name] for name in names]
        assert list(hand.payouts) == [truth["payouts"][name] for name in names]


def test_shown_ranks_are_those_of_the_hole_cards():
    seats = [seat for played in GAME.replay["rounds"] for seat in replayed_hand(played).seats]
    shown = [seat for seat in seats if seat.shown_ranks]
    assert shown
    for seat in shown:
        assert sorted(seat.shown_ranks) == sorted(card // 4 for card in seat.hole)


def test_a_hand_in_progress_leads_to_the_offer_that_the_engine_made():
    for ask in GAME.events("declare_action"):
        seat = ask["round_state"]["next_player"]
        hand = hand_so_far(ask["round_state"], seat, ask["hole_card"])
        assert [bool(each.hole) for each in hand.seats].count(True) == 1
        assert Betting.after(hand, seat).offer == read_offer(ask["valid_actions"])


def test_an_all_in_declared_as_a_raise_for_less_is_a_call():
    state = deepcopy(GAME.events("declare_action")[0]["round_state"])
    short = {"action": "RAISE", "amount": 7.0, "paid": 7, "uuid": state["seats"][0]["uuid"]}
    state["action_histories"]["preflop"].append({**short, "bot": {"failed": True}})
    hand = hand_so_far(state, 1, [])
    assert hand.actions[-1][2:] == (Kind.CALL, 7, 7)
    assert hand.seats[0].failed


def test_rules_with_rising_blinds():
    rule = {"initial_stack": 100, "max_round": 9, "small_blind_amount": 5, "ante": 1}
    rule["blind_structure"] = {
        "10": {"ante": 3, "small_blind": 9},
        4: {"ante": 2, "small_blind": 7},
    }
    assert read_rules(rule) == Rules(9, 100, 5, 1, (Level(4, 7, 2), Level(10, 9, 3)))


def test_a_closed_raise():
    amounts = {"fold": 0, "call": 30, "raise": {"min": -1, "max": -1}}
    offered = [{"action": action, "amount": amount} for action, amount in amounts.items()]
    assert read_offer(offered) == read_offer(offered[:2]) == Offer(30, -1, -1)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("community_card", ["XX"], "'XX' is missing or unknown"),
        ("community_card", ["SA", "SA"], "dealt twice"),
        ("dealer_btn", 99, "the button is at seat 99"),
        ("small_blind_amount", "15", "'15' is not a whole number"),
        ("action_histories", {}, "lost more chips than it bet"),
        ("seats", None, "not iterable"),
    ],
)
def test_a_bad_round_names_its_cause(key, value, cause):
    played = GAME.replay["rounds"][0]
    with pytest.raises(MessageError, match=cause):
        replayed_hand({**played, "round_state": {**played["round_state"], key: value}})
