"""A hand for the viewer, with the real prizes and bounties that it is played for."""

from dataclasses import replace

from coach.money import MysteryPurse
from coach.situation import Purse, Stakes
from holdem.hand import Hand
from knockouts.rule import knockout_seats
from replays.pages.viewer import hand_json


def staked_hand_json(hand: Hand, stakes: Stakes) -> dict[str, object]:
    """`hand_json`, with a sentence of the `prizes`, the `bounties` to write on the seats, and in
    the `aftermath` what each knockout won."""
    purse = stakes.shown
    bounties = {seat: _tag(purse, seat) for seat, amount in enumerate(purse.bounties) if amount}
    knockouts = knockout_seats(hand) if hand.payouts and bounties else {}
    won = [_won(hand, purse, victim, by) for victim, by in knockouts.items() if victim in bounties]
    return hand_json(hand) | {"prizes": _prizes(purse), "bounties": bounties, "aftermath": won}


def _prizes(purse: Purse) -> str:
    sentences = []
    if purse.payouts:
        sentences.append(f"Prizes: {' / '.join(map(purse.prize, purse.payouts))}.")
    if isinstance(purse, MysteryPurse):
        sentences.append(f"A mystery bounty pays {purse.bounty(0)}.")
    elif any(purse.bounties):
        sentences.append("Each seat shows the bounty that its knockout pays.")
    return " ".join(sentences)


def _tag(purse: Purse, seat: int) -> str:
    if purse.bounties_in_big_blinds:
        return f"KO {purse.bounties[seat]:.3g} bb"
    about = "≈" if isinstance(purse, MysteryPurse) else ""
    return f"KO {about}{purse.prize(purse.bounties[seat])}"


def _won(hand: Hand, purse: Purse, victim: int, by: tuple[int, ...]) -> str:
    share = replace(purse, bounties=(purse.bounties[victim] / len(by),)).bounty(0)
    winners = " and ".join(hand.seats[seat].name for seat in by)
    each = " each" if len(by) > 1 else ""
    return f"The bounty on {hand.seats[victim].name} pays {winners}{each} {share}."
