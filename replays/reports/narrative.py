"""A hand in words, for the terminal and the pages alike."""

from collections.abc import Iterator, Sequence
from functools import cache

from treys import Card, Evaluator

from holdem.cards import CARD_NAMES, Cards
from holdem.hand import Hand, Kind, Street
from holdem.pots import Pot

_POSTS = {Kind.ANTE: "ante", Kind.SMALL_BLIND: "small blind", Kind.BIG_BLIND: "big blind"}


def action_phrases(hand: Hand) -> Iterator[str]:
    """What each action was, without its player: `raises to 90`, `calls 60, all-in`."""
    behind = [seat.stack for seat in hand.seats]
    opened = {Street.PREFLOP}
    for action in hand.actions:
        if action.kind.is_forced:
            phrase = f"posts {_POSTS[action.kind]} {action.paid:,}"
        elif action.kind is Kind.RAISE:
            phrase = f"{'raises to' if action.street in opened else 'bets'} {action.amount:,}"
            opened.add(action.street)
        elif action.kind is Kind.CALL:
            phrase = f"calls {action.paid:,}" if action.paid else "checks"
        else:
            phrase = "folds"
        behind[action.seat] -= action.paid
        yield f"{phrase}, all-in" if action.paid and not behind[action.seat] else phrase


def at_showdown(hand: Hand) -> list[int]:
    """The seats whose cards were compared, if any were."""
    folded = hand.folded
    left = [seat for seat, chips in enumerate(hand.contributions) if chips and seat not in folded]
    return left if len(left) > 1 else []


def board_seen(hand: Hand) -> Cards:
    """The contest's engine records five cards even when everybody folds before the flop."""
    if not hand.payouts or at_showdown(hand):
        return hand.board
    return hand.board_on(hand.actions[-1].street if hand.actions else Street.PREFLOP)


def pot_name(layers: Sequence[Pot], index: int) -> str:
    if index == 0:
        return "main pot" if any(pot.contested for pot in layers[1:]) else "pot"
    uncontested_top = index == len(layers) - 1 and not layers[index].contested
    return "uncalled" if uncontested_top else f"side pot {index}"


@cache
def _evaluator() -> Evaluator:
    return Evaluator()


def made_hand(hand: Hand, seat: int) -> str:
    """Such as `two pair`. Empty unless this is a hold'em showdown with the cards known."""
    hole = hand.seats[seat].hole
    is_holdem = hand.variant.endswith("hold'em") and not {"6+", "short"} & {*hand.variant.split()}
    if not (is_holdem and len(hole) == 2 and len(hand.board) == 5):
        return ""
    cards = [Card.new(CARD_NAMES[card]) for card in (*hole, *hand.board)]
    strength = _evaluator().evaluate(cards[:2], cards[2:])
    return str(_evaluator().class_to_string(_evaluator().get_rank_class(strength))).lower()
