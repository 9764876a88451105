"""Who eliminated whom: the knockout goes to the winners of the pot with the victim's last chips."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from holdem.blinds import next_button, open_round
from holdem.hand import Hand
from holdem.pots import Pot, PotError, pots
from holdem.rules import Rules


class Cause(StrEnum):
    POT = "pot"
    BLINDS = "blinds"
    """The contest's engine took the chips of a player who could not pay a blind."""


@dataclass(frozen=True, slots=True)
class Elimination:
    game: str
    hand: str
    """For `blinds`, the round that the victim could not start."""
    victim: str
    by: tuple[str, ...]
    """Sorted by name. Each has one knockout. Nobody does when the cause is `blinds`."""
    cause: Cause = Cause.POT
    returned: bool = False
    """The victim came back by a re-entry or a rebuy, which leaves the knockout standing."""

    def share(self, name: str) -> float:
        """The part of a bounty on the victim that goes to `name`."""
        return self.by.count(name) / len(self.by) if self.by else 0.0

    def as_json(self) -> dict[str, object]:
        record = {"game": self.game, "hand": self.hand, "victim": self.victim}
        returned = {"returned": True} if self.returned else {}
        return {**record, "by": list(self.by), "cause": self.cause.value, **returned}


def last_pot(layers: Sequence[Pot], put_in: int) -> int:
    """The place of the pot that holds the last of the chips that a player put in."""
    return bisect_left(layers, put_in, key=lambda pot: pot.cap)


def knockout_seats(hand: Hand) -> dict[int, tuple[int, ...]]:
    """The seat of each victim of a finished hand, with the seats that knocked them out."""
    put_in = hand.contributions
    victims = [seat for seat, chips in enumerate(hand.final_stacks) if put_in[seat] and not chips]
    won = pots(hand) if victims else []
    if victims and not won:
        raise PotError(f"hand {hand.id}: everybody folded, so nobody wins the pot")
    paid = [pot for pot in won if pot.winners] or won
    return {
        victim: paid[min(last_pot(paid, put_in[victim]), len(paid) - 1)].winners
        for victim in victims
    }


def eliminations(hand: Hand) -> list[Elimination]:
    """Everyone who lost their last chip in a finished hand, in seat order.

    Raises `PotError` if somebody did and the payouts do not settle the pots.
    """
    names = [seat.name for seat in hand.seats]
    return [
        Elimination(hand.game, hand.id, names[victim], tuple(sorted(names[seat] for seat in by)))
        for victim, by in knockout_seats(hand).items()
    ]


def confiscations(hand: Hand, rules: Rules) -> list[Elimination]:
    """The players whom the contest's blind rule removes straight after a finished round."""
    following = int(hand.id) + 1
    if following > rules.rounds:
        return []
    stacks, level = hand.final_stacks, rules.level(following)
    if min(filter(None, stacks), default=0) >= level.ante + 2 * level.small_blind:
        return []
    opening = open_round(stacks, next_button(stacks, hand.button), level)
    return [
        Elimination(hand.game, str(following), hand.seats[seat].name, (), Cause.BLINDS)
        for seat in opening.confiscated
    ]
