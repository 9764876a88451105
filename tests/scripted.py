"""Hands written as a line of play, under the contest's rules."""

from dataclasses import replace

from holdem.betting import NOBODY, Betting
from holdem.cards import parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.ranking import rank
from holdem.rules import Move


def scripted(holes, board, line, stacks=1500, ante=0):
    """Seat 0 has the button and the blinds of 15 and 30 follow it; two players share the blinds.

    `holes` is like `"AsKs QdQh"`. `line` is like `"r90 c c f"`: raise to 90, check or call, fold.
    """
    holes = [parse_cards(hole) for hole in holes.split()]
    stacks = [stacks] * len(holes) if isinstance(stacks, int) else stacks
    seats = tuple(Seat(f"p{n}", stacks[n], hole) for n, hole in enumerate(holes))
    small = 0 if len(seats) == 2 else 1
    posts = [Action(n, Street.PREFLOP, Kind.ANTE, ante, ante) for n in range(len(seats)) if ante]
    posts.append(Action(small, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15))
    posts.append(Action(small + 1, Street.PREFLOP, Kind.BIG_BLIND, 30, 30))
    hand = Hand("game", "1", seats, 0, 30, tuple(posts), parse_cards(board))
    betting, actions = Betting.after(hand), posts
    for word in line.split():
        kind = {"f": Kind.FOLD, "c": Kind.CALL, "r": Kind.RAISE}[word[0]]
        actions.append(betting.play(betting.offer.nearest(Move(kind, int(word[1:] or 0)))))
    hand = replace(hand, actions=tuple(actions))
    if betting.to_act != NOBODY:
        return hand
    return replace(hand, payouts=betting.settle([rank(hole + hand.board) for hole in holes]))
