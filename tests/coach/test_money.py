from dataclasses import replace

import pytest

from coach.money import given, stakes_of
from coach.situation import Purse, Stakes
from holdem.errors import UsageError
from replays.game import Game, Setting
from replays.read import read_games
from replays.terms import EntryTerms, Format
from strategy.icm import Prizes
from tests.scripted import scripted

ROYALE = EntryTerms(Format.BATTLE_ROYALE, buy_in=10, currency="$", bounty=4.2, prizes=(40, 30, 20))
KNOCKOUT = EntryTerms(Format.KNOCKOUT, buy_in=11, fee=1)


def hand_of(players):
    return scripted(" ".join(f"{rank}c{rank}d" for rank in "23456789T"[:players]), "", "", 1500)


def stakes(hand, terms, **setting):
    game = Game("1", "1", "room", "", (), (hand,), (Setting("", **setting),), (), key="")
    return stakes_of(replace(game, terms=terms))[0]


def prizes(players, terms, **setting):
    return stakes(hand_of(players), terms, **setting).prizes


def test_a_battle_royale_counts_money_only_at_its_final_table():
    assert not prizes(5, ROYALE).counts_money
    final = prizes(9, ROYALE, final_table=True)
    assert final.payouts == pytest.approx((40 + 75.6, 30, 20))
    assert final.bounties[0] == pytest.approx(9.45 / 165.6 * 450 * 7 / 9)


def test_a_battle_royale_pays_eight_bounties_and_the_winner_keeps_none_of_their_own():
    three_left = stakes(hand_of(3), ROYALE, final_table=True)
    assert three_left.prizes.payouts[0] == pytest.approx(40 + 2 * 9.45)
    assert three_left.shown.payouts == (40, 30, 20)
    assert three_left.shown.bounty(0) == "$9.45 on average"


def test_the_chip_leader_has_a_bounty_like_anybody_else():
    hand = scripted("2c2d 3c3d 4c4d", "", "", [3000, 900, 600])
    assert stakes(hand, ROYALE, final_table=True).shown.bounties == pytest.approx([9.45] * 3)


def test_the_last_bounty_is_just_part_of_the_first_prize():
    assert prizes(2, ROYALE, final_table=True).bounties == (0, 0)


def test_far_from_the_prizes_a_buy_in_is_worth_a_starting_stack():
    assert prizes(3, KNOCKOUT, heads=(4, 4, 4)) == Prizes(bounties=(20, 20, 20))
    assert not prizes(3, EntryTerms(Format.KNOCKOUT), heads=(4, 4, 4)).counts_money


def test_a_late_hand_does_not_take_its_grown_stacks_for_starting_ones():
    hand = scripted("2c2d 3c3d 4c4d", "", "", [1510, 9040, 7020])
    late = stakes(hand, KNOCKOUT, heads=(4, 12, 9))
    assert late.prizes.bounties[0] == pytest.approx(4 / 10 * 1510 / 30)


def test_the_terms_alone_say_whether_half_of_a_bounty_is_paid():
    assert prizes(3, KNOCKOUT, heads=(4, 6, 4)).bounties == (20, 30, 20)
    even = stakes(hand_of(3), KNOCKOUT._replace(progressive=True), heads=(4, 4, 4))
    assert (even.prizes.bounties, even.shown.bounties) == ((10, 10, 10), (2, 2, 2))


def test_the_winner_of_a_progressive_knockout_collects_both_heads_whole():
    terms = KNOCKOUT._replace(progressive=True, prizes=(30, 20))
    assert prizes(2, terms, heads=(10, 6), final_table=True).payouts == (46, 20)


def test_winamax_halves_a_progressive_bounty_before_any_two_differ(shared_data):
    games = read_games([shared_data / "rooms" / "winamax"])
    (game,) = (game for game in games if game.id == "960912708")
    assert stakes_of(game)[0].shown.bounties == (4.5,) * 6


def test_a_users_bounties_go_with_the_real_prizes():
    final = stakes(hand_of(3), ROYALE, final_table=True)
    own = given(final, hand_of(3), Prizes((), (5,)))
    assert own.prizes == Prizes((40, 30, 20), (5, 5, 5))
    assert own.shown == Purse((40, 30, 20), (5, 5, 5), "$", bounties_in_big_blinds=True)
    assert given(final, hand_of(3), Prizes((65, 35))).shown.payouts == (65, 35)
    assert given(final, hand_of(3), Prizes()) == final


def test_a_users_bounties_are_in_the_order_of_play():
    assert given(Stakes(), hand_of(4), Prizes((), (1, 2, 3, 4))).prizes.bounties == (2, 3, 4, 1)
    with pytest.raises(UsageError, match="4 players, not 2 bounties"):
        given(Stakes(), hand_of(4), Prizes((), (1, 2)))
