"""What PokerStars says after a knockout: who was paid, and who bought back in."""

import re
from collections.abc import Sequence

from replays.game import Bounty
from replays.rooms.money import parse_money

_BOUNTY = re.compile(
    r"^(?P<winners>.{1,400}?) (?:wins|(?P<split>split)) (?:the )?(?P<amount>\S+) (?:bounty )?"
    r"for (?:eliminating|splitting the elimination of) (?P<victim>.+?)"
    r"(?: and their own bounty increases.*)? *$",
    re.M,
)


def read_bounties(text: str, names: Sequence[str]) -> tuple[Bounty, ...]:
    bounties = []
    lines = (line for line in text.split("\n") if " eliminati" in line and len(line) < 1000)
    for line in filter(None, map(_BOUNTY.match, lines)):
        listed = f", {line['winners']}, "
        winners = [
            name
            for name in names
            if (f", {name}, " in listed if line["split"] else name == line["winners"])
        ]
        _, amount = parse_money(line["amount"])
        if line["victim"] in names and amount is not None:
            bounties += [Bounty(line["victim"], name, amount / len(winners)) for name in winners]
    return tuple(bounties)


def read_rebuys(text: str, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if f"\n{name} re-buys and receives " in text)
