"""Short ways to set up a hand or a table in a test."""

import numpy as np

from arena.sparring.styles import STYLES
from arena.table import play_game
from arena.table.guest import StrategyGuest
from holdem.betting import Betting
from holdem.cards import parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.player import Turn
from holdem.rules import Move, Rules
from strategy.opponents.traits import TRAITS


def turn_after(line, hole, board="", stacks=(1500, 1500, 1500), round_number=1):
    """Seat 0 has the button. A line has `f`, `c` or a raise for each move after the blinds."""
    seats = [Seat(f"player {place}", stack) for place, stack in enumerate(stacks)]
    actions = [
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(2 % len(seats), Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    ]
    betting = Betting.after(Hand("game", "1", tuple(seats), 0, 30, tuple(actions)))
    for word in line.split():
        kind = {"f": Kind.FOLD, "c": Kind.CALL}.get(word, Kind.RAISE)
        actions.append(betting.play(betting.offer.nearest(Move(kind, int(word.strip("fc") or 0)))))
    seat, cards = betting.to_act, parse_cards(board)
    assert len(cards) == Street(betting.street).board_size
    seats[seat] = seats[seat]._replace(hole=parse_cards(hole))
    hand = Hand("game", str(round_number), tuple(seats), 0, 30, tuple(actions), cards)
    return Turn(hand, seat, betting.offer)


def rule_bots(*styles, seed=0):
    rng = np.random.default_rng(seed)
    return [STYLES[style](rng) for style in styles]


def watched_game(styles, names=None, seed=0, rounds=50):
    """A game with stacks so deep that nobody who bets modestly runs out."""
    names = names or [f"{style} {place}" for place, style in enumerate(styles)]
    rules = Rules(rounds=rounds, stack=6000)
    return play_game(rule_bots(*styles), names, seed=seed, rules=rules, game=str(seed))


def watch(rivals, styles, names, seed=0, rounds=50):
    rivals.start_game(names, None)
    for hand in watched_game(styles, names, seed, rounds).hands:
        rivals.observe(hand)
    return rivals


def trait(read, name):
    return read.traits[TRAITS.index(name)]


def play_as_hero(strategy, opponents, seed=0, rules=Rules()):  # noqa: B008
    guest = StrategyGuest(strategy)
    names = ["hero", *(f"player {place}" for place in range(1, len(opponents) + 1))]
    game = play_game([guest, *opponents], names, seed=seed, rules=rules, hero=0)
    assert guest.swallowed == 0
    return game
