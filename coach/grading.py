"""Grading decisions, each against the best reference that covers it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from coach.advice import Advice, Reference
from coach.references import push_fold, search
from coach.references.solver import Solver
from coach.situation import Situation, positions
from coach.verdicts import Option, Verdict, cost, insight, judge
from holdem.cards import format_cards
from holdem.hand import Hand
from holdem.ranking import Ranking
from holdem.rules import Move


@dataclass(frozen=True)
class Grade:
    situation: Situation
    reference: Reference
    options: tuple[Option, ...]
    played: Option

    @classmethod
    def of(cls, advice: Advice, move: Move) -> Self:
        return cls(advice.situation, advice.reference, advice.options, advice.option_for(move))

    @property
    def verdict(self) -> Verdict:
        return judge(self.options, self.played)

    @property
    def insight(self) -> str:
        return insight(self.options, self.played)

    @property
    def cost(self) -> float:
        """In big blinds."""
        return cost(self.options, self.played)

    def as_json(self) -> dict[str, object]:
        situation, hand = self.situation, self.situation.hand
        return {
            "game": hand.game,
            "hand": hand.id,
            "street": situation.street.name.lower(),
            "verdict": self.verdict,
            "insight": self.insight,
            "reference": self.reference,
            "action_index": len(hand.actions),
            "spot": situation.kind,
            "position": positions(hand)[situation.seat],
            "hole": format_cards(situation.hole),
            "board": format_cards(hand.board),
            "action": self.played.label,
            "cost_bb": round(self.cost, 2),
            "options": [
                {"action": label, "frequency": round(frequency, 4), "ev_bb": round(ev, 2)}
                for _, _, label, frequency, ev in self.options
            ],
        }


def advise(
    situation: Situation, played: Move | None = None, solver: Solver | None = None
) -> Advice:
    """The reference's view of a situation. A legal `played` move is among its options."""
    return (
        (solver or Solver()).advise(situation, played)
        or push_fold.advise(situation, played)
        or search.advise(situation, played)
    )


def decisions(hand: Hand, seat: int, ranking: Ranking) -> Iterator[tuple[Situation, Move]]:
    """Each turn at which a seat had a choice, and the move that it made."""
    for index, action in enumerate(hand.actions):
        if action.seat == seat and not action.kind.is_forced:
            situation = Situation.before(hand, index, ranking)
            if situation.has_choice:
                yield situation, situation.legal(Move(action.kind, action.amount))


def grade_hand(
    hand: Hand, seat: int, ranking: Ranking = Ranking.STANDARD
) -> Iterator[tuple[Grade, Advice]]:
    """The grade of each of a seat's decisions, with the advice that can explain it."""
    solver = Solver()
    for situation, move in decisions(hand, seat, ranking):
        advice = advise(situation, move, solver)
        yield Grade.of(advice, move), advice
