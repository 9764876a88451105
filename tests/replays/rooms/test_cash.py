from holdem.cards import format_cards
from holdem.pots import pots
from replays.read import read_games
from replays.terms import Format


def test_cash_hands_are_read_only_on_request_in_cents_and_before_the_rake(data):
    path = data / "gg-cash.txt"
    assert list(read_games([path])) == []
    (game,) = read_games([path], cash=True)
    (hand,) = game.hands
    assert (game.id, game.terms.kind, game.eliminations) == ("NLHLantern7", Format.CASH, ())
    assert ([seat.stack for seat in hand.seats], hand.big_blind) == ([1050, 400, 1234], 10)
    assert (format_cards(hand.board), hand.payouts) == ("2c7d9h3sJc", (810, 0, 0))


def test_every_pluribus_hand_settles_though_some_pay_half_a_chip(shared_data):
    reading = read_games([shared_data / "pluribus"], cash=True)
    hands = list(reading.hands())
    assert (len(hands), reading.skipped) == (7853, [])
    split = [hand for hand in hands if sum(map(bool, hand.payouts)) > 1]
    assert any(sum(pot.amount for pot in pots(hand)) % 2 for hand in split)
