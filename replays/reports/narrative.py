"""A hand in words, for the terminal and the pages alike."""

from collections.abc import Iterator
from typing import NamedTuple

from holdem.cards import Cards
from holdem.hand import Hand, Kind, Street
from holdem.pots import Seats, pots
from holdem.ranking import category, rank

UNCALLED = "uncalled"
MADE_HANDS = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
    *("four of a kind", "straight flush"),
)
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


class ToldPot(NamedTuple):
    name: str
    amount: int
    cap: int
    """The pot holds everybody's chips between the previous pot's cap and this one."""
    eligible: Seats
    winners: Seats


def told_pots(hand: Hand) -> list[ToldPot]:
    """The pots from the main one up, as a dealer pays them, and last any bet that nobody called."""
    put_in = hand.contributions
    *_, called, most = sorted((0, *put_in))
    deepest = put_in.index(most)
    refund = most - called if hand.payouts[deepest] else 0
    *lower, top = pots(hand)
    top = top._replace(amount=top.amount - refund, cap=top.cap - refund)
    won = [pot for pot in (*lower, top) if pot.amount and pot.winners]
    names = ["main pot" if len(won) > 1 else "pot", *(f"side pot {n}" for n in range(1, len(won)))]
    told = [ToldPot(name, *pot) for name, pot in zip(names, won, strict=False)]
    return [*told, ToldPot(UNCALLED, refund, most, (deepest,), (deepest,))] if refund else told


def is_holdem(hand: Hand) -> bool:
    """With a full deck, whatever the limit."""
    return hand.variant.endswith("hold'em") and not {"6+", "short"} & {*hand.variant.split()}


def made_hand(hand: Hand, seat: int) -> str:
    """Such as `two pair`. Empty unless this is a hold'em showdown with the cards known."""
    hole = hand.seats[seat].hole
    if not (is_holdem(hand) and len(hole) == 2 and len(hand.board) == 5):
        return ""
    return MADE_HANDS[category(rank(hole + hand.board))]
