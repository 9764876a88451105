from dataclasses import replace

import pytest

from coach.money import given, stakes_of
from coach.situation import Stakes
from holdem.errors import UsageError
from replays.game import Game, Setting
from replays.terms import Format, Terms
from strategy.icm import Prizes
from tests.scripted import scripted

ROYALE = Terms(Format.BATTLE_ROYALE, buy_in=10, bounty=4.2, prizes=(40, 30, 20))
KNOCKOUT = Terms(Format.KNOCKOUT, buy_in=11, fee=1)


def hand_of(players):
    return scripted(" ".join(f"{rank}c{rank}d" for rank in "23456789T"[:players]), "", "", 1500)


def prizes(players, terms, **setting):
    game = Game(
        "1", "1", "room", "", (), (hand_of(players),), (Setting("", **setting),), (), key=""
    )
    return stakes_of(replace(game, terms=terms))[0].prizes


def test_a_battle_royale_counts_money_only_at_its_final_table():
    assert not prizes(5, ROYALE).counts_money
    final = prizes(9, ROYALE, final_table=True)
    assert final.payouts == pytest.approx((40 + 75.6, 30, 20))
    assert final.bounties[0] == pytest.approx(8.4 / 165.6 * 450 * 7 / 9)


def test_the_last_bounty_is_just_part_of_the_first_prize():
    assert prizes(2, ROYALE, final_table=True).bounties == (0, 0)


def test_far_from_the_prizes_a_buy_in_is_worth_a_starting_stack():
    assert prizes(3, KNOCKOUT, heads=(4, 4, 4)) == Prizes(bounties=(20, 20, 20))
    assert not prizes(3, Terms(Format.KNOCKOUT), heads=(4, 4, 4)).counts_money


def test_half_of_a_progressive_bounty_is_paid():
    assert prizes(3, KNOCKOUT, heads=(4, 6, 4)).bounties == (10, 15, 10)
    assert prizes(3, KNOCKOUT._replace(progressive=True), heads=(4, 4, 4)).bounties == (10, 10, 10)


def test_a_users_bounties_are_in_the_order_of_play():
    assert given(Stakes(), hand_of(4), Prizes((), (1, 2, 3, 4))).prizes.bounties == (2, 3, 4, 1)
    with pytest.raises(UsageError, match="4 players, not 2 bounties"):
        given(Stakes(), hand_of(4), Prizes((), (1, 2)))
