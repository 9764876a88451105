"""One game at the table, as far as it has been played."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from arena.table.record import PlayedGame
from holdem.hand import Hand
from holdem.reasons import Moment, Reasons
from holdem.rules import Rules
from holdem.scoring import Scoring
from holdem.system.atomic import write_atomically
from knockouts.rule import Elimination, confiscations, eliminations
from replays.contest.writer import Occasion, encode_replay


class ScoreLine(NamedTuple):
    place: int
    name: str
    chips: int
    knockouts: int
    score: float


@dataclass
class Scoresheet:
    id: str
    names: tuple[str, ...]
    """In seat order."""
    rules: Rules
    occasion: Occasion
    path: Path
    """Of the replay."""
    hands: list[Hand] = field(default_factory=list)
    """The finished ones, with everybody's cards."""
    eliminations: list[Elimination] = field(default_factory=list)

    @property
    def stacks(self) -> list[int]:
        """After the last hand, and after the blinds have taken those who could not pay them."""
        if not self.hands:
            return [self.rules.stack] * len(self.names)
        gone = {each.victim for each in self.eliminations}
        rows = zip(self.names, self.hands[-1].final_stacks, strict=True)
        return [0 if name in gone else chips for name, chips in rows]

    @property
    def is_over(self) -> bool:
        return len(self.hands) == self.rules.rounds or sum(map(bool, self.stacks)) < 2

    def add(self, hand: Hand, reasons: Mapping[Moment, Reasons], failures: dict[str, str]) -> None:
        self.hands.append(hand)
        self.eliminations += eliminations(hand) + confiscations(hand, self.rules)
        self.occasion = replace(self.occasion, reasons=dict(reasons), failures=failures)

    def standings(self, scoring: Scoring) -> list[ScoreLine]:
        """As if the game ended now, first place first."""
        stacks = self.stacks
        ahead = [0] * len(stacks)
        if self.hands:
            ahead = PlayedGame.of(self.hands, self.rules, tuple(stacks)).players_ahead()
        shares = [[each.share(name) for each in self.eliminations] for name in self.names]
        scores = scoring.scores(stacks, ahead, [*map(sum, shares)])
        standings = (
            ScoreLine(
                ahead[seat] + 1, name, stacks[seat], sum(map(bool, shares[seat])), scores[seat]
            )
            for seat, name in enumerate(self.names)
        )
        return sorted(standings, key=lambda standing: standing.place)

    def reasons_in(self, hand: Hand) -> dict[int, Reasons]:
        """By their action's place in a finished hand."""
        filed = self.occasion.reasons.items()
        return {moment.step: reasons for moment, reasons in filed if moment.hand == hand.id}

    def save(self) -> None:
        replay = encode_replay(self.hands, self.rules, self.stacks, self.occasion)
        write_atomically(self.path, replay)
