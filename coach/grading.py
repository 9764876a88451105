"""Grading decisions, each against the best reference that covers it."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from coach.advice import Advice, NotGradedError, Reference
from coach.references.sound import SoundPlay
from coach.situation import CHIPS, Situation, Stakes
from coach.verdicts import RatedMove, Verdict, cost, insight, judge, margin_in
from holdem.cards import format_cards
from holdem.hand import Hand, Street
from holdem.positions import positions
from holdem.ranking import Ranking
from holdem.rules import Move

Adviser = Callable[[Situation, Move | None], Advice]
"""A reference's view of a situation. A legal played move is among its options."""


@dataclass(frozen=True)
class Grade:
    situation: Situation
    reference: Reference
    options: tuple[RatedMove, ...]
    played: RatedMove
    counts_money: bool = False

    @classmethod
    def of(cls, advice: Advice, move: Move) -> Self:
        """The option that stands for `move` is labelled as the move was really made."""
        situation = advice.situation
        usual = advice.option_for(situation.legal(move))
        played = usual._replace(label=situation.name(move)[1])
        options = tuple(played if option is usual else option for option in advice.options)
        return cls(situation, advice.reference, options, played, advice.counts_money)

    @property
    def margin(self) -> float:
        """The big blinds within which two options count as equally good."""
        return margin_in(self.situation.pot_in_play)

    @property
    def verdict(self) -> Verdict:
        return judge(self.options, self.played, self.margin)

    @property
    def insight(self) -> str:
        return insight(self.options, self.played, self.margin)

    @property
    def cost(self) -> float:
        """In big blinds."""
        return cost(self.options, self.played, self.margin)

    @property
    def counted(self) -> str:
        return "money" if self.counts_money else "chips"

    def as_json(self) -> dict[str, object]:
        situation, hand = self.situation, self.situation.hand
        return {
            "game": hand.game,
            "hand": hand.id,
            "street": situation.street.name.lower(),
            "verdict": self.verdict,
            "insight": self.insight,
            "reference": self.reference,
            "counted": self.counted,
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


class Ungraded(NamedTuple):
    """A decision at which the reference cannot be trusted."""

    situation: Situation
    move: Move
    reason: str


def sound_play() -> Adviser:
    """Equilibrium play, or the nearest to it. Use one for each hand, on one thread at a time."""
    return SoundPlay().advise


def best_reply() -> Adviser:
    """What wins the most chips from typical contest bots."""
    from coach.references import search

    return search.advise


def decisions(
    hand: Hand, seat: int, ranking: Ranking, stakes: Stakes = CHIPS
) -> Iterator[tuple[Situation, Move]]:
    """Each turn at which a seat had a choice, and the move that it made."""
    hand = _without_onlookers(hand)
    for index, action in enumerate(hand.actions):
        if action.seat == seat and not action.kind.is_forced:
            situation = Situation.before(hand, index, ranking, stakes)
            if situation.has_choice:
                yield situation, Move(action.kind, action.amount)


def _without_onlookers(hand: Hand) -> Hand:
    """Some rooms list a player who has just sat down, and was dealt no cards."""
    involved = {action.seat for action in hand.actions}
    seats = (each._replace(stack=each.stack * (n in involved)) for n, each in enumerate(hand.seats))
    return replace(hand, seats=(*seats,)) if hand.payouts else hand


def grade_hand(
    hand: Hand,
    seat: int,
    ranking: Ranking = Ranking.STANDARD,
    *,
    stakes: Stakes = CHIPS,
    streets: Container[Street] = tuple(Street),
    reference: Callable[[], Adviser] = sound_play,
    on_ungraded: Callable[[Ungraded], None] = lambda ungraded: None,
) -> Iterator[tuple[Grade, Advice]]:
    """The grade of each of a seat's decisions, with the advice that can explain it.

    A decision at which the reference cannot be trusted goes to `on_ungraded` instead.
    """
    advise = reference()
    for situation, move in decisions(hand, seat, ranking, stakes):
        if situation.street not in streets:
            continue
        try:
            advice = advise(situation, situation.legal(move))
        except NotGradedError as error:
            on_ungraded(Ungraded(situation, move, str(error)))
        else:
            yield Grade.of(advice, move), advice
