"""What kind of tournament it was. Facts decide, and a word in the title only breaks a tie."""

import re
from collections.abc import Sequence

from replays.game import Played
from replays.rooms.book import MOST_SEATS
from replays.summary import Summary
from replays.terms import ROYALE_ENTRANTS, EntryTerms, Format

SPIN_ENTRANTS, MOST_IN_A_SPIN = 3, 6
PROGRESSIVE_PART = 0.45
"""Progressive bounties take about half of what is staked, and fixed ones about a fifth."""

_TITLES = {
    Format.BATTLE_ROYALE: re.compile(r"Battle Royale"),
    Format.SPIN: re.compile(r"Spin ?(?:&|and) ?Go|Expresso|Twister|Jackpot", re.I),
    Format.SATELLITE: re.compile(r"satellite|supersat|qualif|feeder|\bstep\b|\d seats?\b", re.I),
    Format.KNOCKOUT: re.compile(r"(?i:bounty|knockout|eliminator)|\bP?KO\b"),
}


def kind_of(
    room: str, title: str, terms: EntryTerms, played: Sequence[Played], heroes: Sequence[Summary]
) -> Format:
    """`terms.kind` is what the room itself calls it."""
    names = {seat.name for each in played for seat in each.hand.seats}
    least_field = terms.entrants or max(len(names), *(each.place or 0 for each in heroes), 0)
    pays_bounties = terms.kind is Format.KNOCKOUT or any(each.setting.bounties for each in played)
    has_bounties = pays_bounties or bool(terms.bounty)
    won = [each.winnings for each in heroes if each.winnings]

    words = {kind for kind, pattern in _TITLES.items() if pattern.search(title)}
    # The third part of a Twister's buy-in feeds its jackpot, and is no bounty.
    most_in_this_spin = SPIN_ENTRANTS if terms.bounty else MOST_IN_A_SPIN
    could_be = {
        Format.BATTLE_ROYALE: room == "GGPoker" and least_field <= ROYALE_ENTRANTS,
        Format.SPIN: least_field <= most_in_this_spin
        and not (pays_bounties or Format.KNOCKOUT in words),
        Format.SATELLITE: not has_bounties,
        Format.KNOCKOUT: terms.bounty != 0,
    }
    facts = {
        Format.SPIN: terms.entrants == SPIN_ENTRANTS and not pays_bounties,
        Format.SATELLITE: not has_bounties and any(e.tickets and not e.prize.value for e in won),
        Format.KNOCKOUT: has_bounties,
        Format.SIT_AND_GO: 0 < (terms.entrants or 0) <= MOST_SEATS,
        Format.REGULAR: True,
    }
    kinds = {kind for kind in words if could_be[kind]} | {kind for kind in facts if facts[kind]}
    if terms.kind is not Format.BATTLE_ROYALE:  # A header knows that only by the title.
        kinds.add(terms.kind)
    return next(kind for kind in Format if kind in kinds)


def is_progressive(terms: EntryTerms, title: str, played: Sequence[Played]) -> bool:
    """A bounty line tells. Without one, the share of the buy-in that goes to bounties does."""
    if terms.progressive or any(each.setting.bounties for each in played):
        return terms.progressive
    if "mystery" in title.lower():
        return False
    heads = [head for each in played for head in each.setting.heads]
    if not (terms.bounty and terms.buy_in):
        # Winamax names no such part, and shows bounties on the seats because they grow.
        return bool(heads)
    has_grown = max(heads, default=0) > terms.bounty
    return has_grown or terms.bounty >= PROGRESSIVE_PART * (terms.buy_in - (terms.fee or 0))
