from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdem.messages import replayed_hand
from holdem.pots import Pot, PotError, open_pots, pots
from tests.recorded import GAME, read_recorded
from tests.settled import settled

HIGH_LOW = "no-limit omaha hi/lo"


def assert_pots_are_the_engines(game):
    for played, truth in zip(game.replay["rounds"], game.truth["rounds"], strict=True):
        hand = replayed_hand(played)
        names = [seat.name for seat in hand.seats]
        found = [
            (amount, cap, [names[seat] for seat in eligible], [names[seat] for seat in winners])
            for amount, cap, eligible, winners in pots(hand)
        ]
        keys = ("amount", "cap", "eligibles", "winners")
        assert found == [tuple(pot[key] for key in keys) for pot in truth["pots"] if pot["amount"]]


def test_pots_of_a_recorded_game():
    assert_pots_are_the_engines(GAME)


def test_pots_of_all_recorded_games(shared_data):
    for game in read_recorded(shared_data / "recorded" / "games.zip"):
        assert_pots_are_the_engines(game)


def test_an_uncalled_bet_is_a_pot_that_nobody_contests():
    found = pots(settled(A=(100, 100, 300), B=(300, 300, 0), C=(500, 500, 600)))
    assert found == [
        Pot(300, 100, (0, 1, 2), (0,)),
        Pot(400, 300, (1, 2), (2,)),
        Pot(200, 500, (2,), (2,)),
    ]
    assert [pot.contested for pot in found] == [True, True, False]


@pytest.mark.parametrize("shares", [(37, 37), (38, 37), (37, 38)])
def test_the_odd_chip_may_vanish_or_go_to_either_winner(shares):
    hand = settled(A=(99, 25, shares[0]), B=(99, 25, shares[1]), C=(25, 25, 0))
    assert pots(hand)[0].winners == (0, 1)


def test_an_all_in_player_shown_as_folding_cannot_win():
    hand = settled(A=(5, 5, 0), B=(900, 80, 165), C=(900, 80, 0), folded="AC")
    assert pots(hand) == [Pot(165, 80, (1,), (1,))]


@pytest.mark.parametrize(("short", "folder"), [(20, 90), (110, 0)])
def test_a_folded_blind_is_either_refunded_or_lost(short, folder):
    found = pots(settled(A=(10, 10, short), B=(900, 100, folder), folded="B"))
    assert [(pot.amount, pot.winners) for pot in found] == [(short, (0,)), (90, (1,))][
        : 1 + bool(folder)
    ]


def test_a_quartered_high_low_pot():
    hand = settled(A=(400, 400, 900), B=(400, 400, 300), C=(400, 400, 0), variant=HIGH_LOW)
    assert pots(hand)[0].winners == (0, 1)
    with pytest.raises(PotError):
        pots(replace(hand, variant="no-limit hold'em"))


def test_a_high_low_side_pot_scooped_by_a_player_who_lost_the_main_pot():
    hand = settled(
        A=(100, 100, 300), B=(100, 100, 100), C=(500, 500, 800), D=(500, 500, 0), variant=HIGH_LOW
    )
    assert [pot.winners for pot in pots(hand)] == [(0, 1), (2,)]


@pytest.mark.parametrize("payouts", [(0, 0, 0), (301, 0, 600), (900, 0, 0), (200, 100, 600), ()])
def test_payouts_that_do_not_settle_the_pots_are_an_error(payouts):
    hand = settled(A=(100, 100, 0), B=(300, 300, 0), C=(500, 500, 0))
    with pytest.raises(PotError, match="hand 1: "):
        pots(replace(hand, payouts=payouts))


PLAYER = st.tuples(st.integers(1, 8) | st.integers(1, 3000), st.integers(0, 3))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PLAYER, min_size=2, max_size=9), st.booleans())
def test_the_payouts_give_back_the_winners_by_rank(players, room_pays_odd_chips):
    scale = 51 if room_pays_odd_chips else 1
    hand = settled(
        **{f"p{n}": (99 * chips, scale * chips, 0) for n, (chips, _) in enumerate(players)}
    )
    payouts, expected = [0] * len(players), []
    for pot in open_pots(hand):
        best = max(players[seat][1] for seat in pot.eligible)
        expected.append(tuple(seat for seat in pot.eligible if players[seat][1] == best))
        share, odd = divmod(pot.amount, len(expected[-1]))
        for seat in expected[-1]:
            payouts[seat] += share
        payouts[expected[-1][0]] += odd * room_pays_odd_chips
    assert [pot.winners for pot in pots(replace(hand, payouts=tuple(payouts)))] == expected
