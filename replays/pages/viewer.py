"""A hand as the data that `assets/viewer.js` steps through."""

from collections.abc import Mapping
from dataclasses import asdict

from holdem.cards import format_cards
from holdem.hand import Hand
from holdem.reasons import Reasons
from knockouts.rule import knockout_seats
from replays.reports.narrative import action_phrases, at_showdown, board_seen, made_hand, told_pots


def hand_json(hand: Hand, reasons: Mapping[int, Reasons] | None = None) -> dict[str, object]:
    """A finished hand or one in progress. Every hole card that `hand` holds is given away.

    `reasons` go by their action's place in the hand.
    """
    phrases = zip(hand.actions, action_phrases(hand), strict=True)
    return {
        "game": hand.game,
        "id": hand.id,
        "button": hand.button,
        "big_blind": hand.big_blind,
        "board": format_cards(board_seen(hand)),
        "seats": [[seat.name, seat.stack, format_cards(seat.hole)] for seat in hand.seats],
        "actions": [
            [action.seat, int(action.street), int(action.kind), action.paid, phrase]
            for action, phrase in phrases
        ],
        "result": _result(hand) if hand.payouts else None,
        "reasons": {step: asdict(each) for step, each in (reasons or {}).items()},
    }


def _result(hand: Hand) -> dict[str, object]:
    return {
        "payouts": hand.payouts,
        "pots": [[pot.name, pot.amount, pot.winners] for pot in told_pots(hand)],
        "made": {seat: made_hand(hand, seat) for seat in at_showdown(hand)},
        "knockouts": list(knockout_seats(hand).items()),
    }
