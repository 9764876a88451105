import numpy as np
import pytest

from holdem.hand import Action as Paid
from holdem.hand import Hand, Kind, Seat, Street
from holdem.pots import open_pots
from strategy.betting_round.payoffs import contenders, gains_at_showdowns, payoffs
from strategy.icm import icm
from strategy.preflop import ALL_IN, CALL, Prizes, Table


def all_in(table, seats):
    """What each seat makes when `seats` are all-in, as `[seat, rivals beaten]`."""
    most = sorted(table.limits[seat] for seat in seats)[-2]
    bets = [
        min(most, limit) if n in seats else table.blinds[n] for n, limit in enumerate(table.limits)
    ]
    order = sorted(seats, key=lambda seat: -bets[seat])
    return payoffs(table, np.array([bets]), np.array([order]))[0]


def test_side_pots_are_those_of_the_real_rules():
    stacks, betting = [30, 8, 50, 12], Table.of([30, 8, 50, 12]).start()
    for action in (ALL_IN, CALL, CALL, CALL):
        betting = betting.after(betting.legal(action))
    paid = [
        Paid(n, Street.PREFLOP, Kind.RAISE, paid=int(bet)) for n, bet in enumerate(betting.bets)
    ]
    pots = open_pots(Hand("", "", tuple(Seat("", each) for each in stacks), 0, 1, tuple(paid)))
    order = contenders(betting)
    gains = payoffs(betting.table, np.array([betting.bets]), np.array([order]))[0]
    for seat in order:
        rivals = [each for each in order if each != seat]
        for beaten in range(4):
            won = sum(
                p.amount
                for p in pots
                if seat in p.eligible and not {*p.eligible} & {*rivals[beaten:]}
            )
            assert gains[seat, beaten] == won - betting.bets[seat]


@pytest.mark.parametrize("payouts", [(50, 30, 20), (9, 7, 5, 4, 3, 2, 1)])
def test_prize_money_is_that_of_the_plain_icm(payouts):
    stacks = [30, 8, 50, 12, 21, 5, 40, 17]
    gains = all_in(Table.of(stacks, prizes=Prizes(payouts)), [0, 2])
    after = [61.5, 8, 20, 12, 21, 5, 39.5, 16]
    won = (icm(after, payouts) - icm(stacks, payouts)) * sum(stacks) / sum(payouts)
    assert [gains[0, 1], gains[2, 0], gains[4, 0]] == pytest.approx(won[[0, 2, 4]])


@pytest.mark.parametrize(
    ("stacks", "prizes"), [([10, 60, 25, 5], [0, 20]), ([25, 60, 25, 5], [10, 10])]
)
def test_of_two_who_bust_together_the_larger_stack_finishes_higher(stacks, prizes):
    table = Table.of(stacks, small_blind=0, prizes=Prizes((50, 30, 20)))
    bets = np.array([[stacks[0], 25, 25, 1.0]])
    (gains,) = gains_at_showdowns(table, bets, finishes=np.array([[1, 0, 2]]))
    worth = icm(stacks, (50, 30, 20)) + gains * 100 / sum(stacks)
    assert worth[[0, 2]] == pytest.approx(prizes)


def test_two_players_play_for_chips_whatever_the_prizes():
    gains = all_in(Table.of([7, 13], prizes=Prizes((65, 35, 10))), [0, 1])
    assert gains.tolist() == [[-7, 7], [-7, 7]]
