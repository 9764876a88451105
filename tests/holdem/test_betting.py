import pytest

from holdem.betting import NOBODY, Betting
from holdem.errors import UsageError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move, Offer

FOLD = Move(Kind.FOLD)


def posted(*stacks, ante=0):
    """Blinds of 15 and 30, with the button on seat 0."""
    small, big = 1, 2 % len(stacks)
    posts = [(seat, Kind.ANTE, ante) for seat in range(len(stacks)) if ante]
    posts += [(small, Kind.SMALL_BLIND, 15), (big, Kind.BIG_BLIND, 30)]
    actions = tuple(Action(seat, Street.PREFLOP, kind, chips, chips) for seat, kind, chips in posts)
    seats = tuple(Seat(str(place), stack) for place, stack in enumerate(stacks))
    return Betting.after(Hand("game", "1", seats, 0, 30, actions))


def play(betting, *amounts):
    """A number is the street total to call or raise to, and None folds."""
    for amount in amounts:
        kind = Kind.CALL if amount == betting.offer.call else Kind.RAISE
        betting.play(FOLD if amount is None else Move(kind, amount))
    return betting


@pytest.mark.parametrize(
    ("stacks", "amounts", "offer"),
    [
        ((500, 500, 500), (), Offer(30, 60, 500)),
        ((500, 130, 500), (100, 130), Offer(130, 200, 500)),
        ((500, 150, 500), (100,), Offer(100, 150, 150)),
        ((500, 80, 500), (100,), Offer(80, -1, -1)),
        ((500, 500, 30), (30, 30), Offer(30, -1, -1)),
        ((500, 500, 500), (30, 30, 30), Offer(0, 30, 470)),
    ],
)
def test_offers(stacks, amounts, offer):
    assert play(posted(*stacks), *amounts).offer == offer


def test_a_short_raise_lets_everyone_raise_again():
    betting = play(posted(500, 130, 500), 100, 130, 130)
    assert (betting.to_act, betting.offer.can_raise) == (0, True)


def test_heads_up_the_button_acts_last_on_every_street():
    betting = posted(500, 500)
    assert betting.to_act == 1
    play(betting, 30, 30)
    assert (betting.street, betting.to_act) == (Street.FLOP, 1)


@pytest.mark.parametrize(("ante", "street"), [(0, Street.PREFLOP), (5, Street.FLOP)])
def test_antes_cost_the_big_blind_its_option(ante, street):
    assert play(posted(500, 500, 500, ante=ante), 30, 30).street == street


def test_a_whole_stack_blind_may_never_be_asked():
    assert play(posted(30, 500, 30), 30, None).to_act == NOBODY


@pytest.mark.parametrize(
    ("stacks", "amounts", "ranks", "payouts"),
    [
        ((100, 300, 500), (100, 300, 300), (3, 1, 2), (300, 0, 400)),
        ((100, 300, 500), (100, 300, 500), (3, 2, 1), (300, 400, 200)),
        ((500, 500, 500), (30, None, 30, 0, 0, 0, 0, 0, 0), (1, 9, 1), (37, 0, 37)),
        ((20, 500, 500), (20, 30, 30, None), (2, 9, 1), (60, 0, 20)),
    ],
)
def test_settling(stacks, amounts, ranks, payouts):
    betting = play(posted(*stacks), *amounts)
    assert betting.to_act == NOBODY
    assert betting.settle(ranks) == payouts


def test_what_the_rules_forbid_is_refused():
    betting = posted(500, 500, 500)
    for move in (Move(Kind.CALL, 0), Move(Kind.RAISE, 59), Move(Kind.RAISE, 501), Move(Kind.ANTE)):
        with pytest.raises(UsageError):
            betting.play(move)
    with pytest.raises(UsageError, match="2 ranks for 3"):
        betting.settle([1, 2])
    with pytest.raises(UsageError, match="over"):
        play(betting, None, None).play(FOLD)


@pytest.mark.parametrize("stacks", [(500,) * 11, (500, -1, 500), (2**30, 500, 500)])
def test_an_impossible_table_is_refused(stacks):
    with pytest.raises(UsageError):
        posted(*stacks)
