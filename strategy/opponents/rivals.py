"""Who sits in each seat, and the reads on them, carried from game to game of a series.

A name may belong to the same player as last game, to another from that table (placeholders follow
the seat), or to a stranger. A profiled bot may have been rewritten overnight, or renamed. So a seat
starts with a read for each possibility, and Bayes' rule keeps those that explain its play.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, islice

from holdem.betting import NOBODY, Betting
from holdem.hand import RAISE, Hand
from strategy.config import Config
from strategy.opponents.history import History
from strategy.opponents.model import Model
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import Read
from strategy.opponents.tally import count_hand


class Origin(IntEnum):
    SAME = 0
    SWAPPED = 1
    STRANGER = 2
    PROFILE = 3


FIRST_COUNTS = {Origin.SAME: 3.0, Origin.SWAPPED: 0.5, Origin.STRANGER: 0.7}
"""These start the count of what a returning name has turned out to be."""
PROFILE_TRUST = 0.9
RENAMED, RENAMED_TRIED = 0.1, 12
"""The chance that a new name plays like some profile, and how many of those are tried."""
NEGLIGIBLE = 0.002
NAMES_KEPT = 200
HANDS_TO_BE_ACQUAINTED = 50


@dataclass
class Identity:
    read: Read
    origin: Origin
    probability: float
    borrowed: bool = False
    """It began from the profile of another name."""
    profiled: bool = False
    """It began from the user's profile of the name that it then had."""


class Rivals:
    def __init__(self, model: Model, config: Config) -> None:
        self.model, self._config = model, config
        self.game = Betting()
        """Holds the hero's seat, and each seat's image as the last hand left it."""
        self._identities: dict[int, list[Identity]] = {}
        """By seat, the likeliest first."""
        self._names: Sequence[str] = ()
        self._seat: int | None = None
        self._known: dict[str, list[Identity]] = {}
        self._counts = dict(FIRST_COUNTS)
        self._returning: set[int] = set()

    @property
    def reads(self) -> dict[int, Read]:
        """By seat."""
        return {seat: identities[0].read for seat, identities in self._identities.items()}

    def is_profiled(self, seat: int) -> bool:
        """Whether the player there is still taken for one whom the user has profiled."""
        return self._identities[seat][0].profiled

    def is_stranger(self, seat: int) -> bool:
        return _own(self._identities[seat]).read.tally.hands < HANDS_TO_BE_ACQUAINTED

    def start_game(self, names: Sequence[str], hero: int | None) -> None:
        last_table = self._remember()
        self.game, self._names = Betting(NOBODY if hero is None else hero), names
        self._seat = hero
        self._identities = {
            seat: _ranked(self._identities_for(name, last_table))
            for seat, name in enumerate(names)
            if seat != hero
        }
        self._returning = {seat for seat in self._identities if names[seat] in self._known}

    def _remember(self) -> list[tuple[str, Identity]]:
        """File the last game's reads by name, and return the likeliest of each seat."""
        last_table = [(self._names[seat], each[0]) for seat, each in self._identities.items()]
        for name in self._names:
            self._known.pop(name, None)
        for seat, identities in self._identities.items():
            kept = [_own(identities), *(each for each in identities if each.borrowed)]
            self._known.setdefault(self._names[seat], []).extend(kept)
        self._known = dict(list(self._known.items())[-NAMES_KEPT:])
        for seat in self._returning:
            for each in self._identities[seat]:
                self._counts[each.origin] += each.probability
        return last_table

    def _identities_for(self, name: str, last_table: list[tuple[str, Identity]]) -> list[Identity]:
        stranger, profiles = Identity(Read(self.model), Origin.STRANGER, 1), self.model.profiles
        if same := self._known.get(name):
            swapped = [each for other, each in last_table if other != name]
            groups = {Origin.SAME: same, Origin.SWAPPED: swapped, Origin.STRANGER: [stranger]}
            likely = _ranked(
                [
                    replace(
                        each, origin=origin, probability=self._counts[origin] * each.probability
                    )
                    for origin, group in groups.items()
                    for each in _normalised(group)
                ]
            )
            return [replace(each, read=each.read.copy()) for each in likely]
        if name in profiles:
            read = Read(self.model, profiles[name])
            known = Identity(read, Origin.PROFILE, PROFILE_TRUST, profiled=True)
            return [known, replace(stranger, probability=1 - PROFILE_TRUST)]
        absent = (profiles[each] for each in profiles if each not in self._names)
        tried = list(islice(chain(self.model.finalists.values(), absent), RENAMED_TRIED))
        renamed = [
            Identity(Read(self.model, each), Origin.PROFILE, RENAMED / len(tried), True)
            for each in tried
        ]
        return [replace(stranger, probability=1 - RENAMED), *renamed]

    def observe(self, hand: Hand) -> None:
        history = History(hand, self.game)
        hidden = () if self._seat is None else hand.seats[self._seat].hole
        reader = RangeReader(self.model, history, self._config.likelihood_floor, hidden)
        rate, weight = self._config.correction, self._config.evidence_weight
        for seat in {action.seat for action in hand.actions if action.kind <= RAISE}:
            if (identities := self._identities.get(seat)) and not hand.seats[seat].failed:
                if not rate and len(identities) == 1:
                    continue
                for each in identities:
                    each.probability *= reader.adapt(seat, each.read, rate) ** weight
                self._identities[seat] = _ranked(identities)
        for rank in range(max(map(len, self._identities.values()), default=0)):
            rows = self._identities.items()
            count_hand(
                {at: each[rank].read.tally for at, each in rows if rank < len(each)}, history
            )
        self.game = history.end()


def _normalised(identities: list[Identity]) -> list[Identity]:
    total = sum(each.probability for each in identities)
    return [
        Identity(c.read, c.origin, c.probability / total, c.borrowed, c.profiled)
        for c in identities
    ]


def _own(identities: list[Identity]) -> Identity:
    return next(each for each in identities if not each.borrowed)


def _ranked(identities: list[Identity]) -> list[Identity]:
    """The likeliest first, less the negligible.

    A borrowed read starts sharp, and so takes an early lead even where the likeness is slight. The
    best of the others is therefore never dropped, and takes over if it comes to fit better.
    """
    ranked = sorted(_normalised(identities), key=lambda each: -each.probability)
    own = _own(ranked)
    own.probability = max(own.probability, NEGLIGIBLE)
    return [each for each in ranked if each.probability >= NEGLIGIBLE]
