"""Short ways to grade a scripted hand."""

from coach.grading import Grade, decisions
from coach.references.sound import SoundPlay
from coach.references.trees import SKETCHED
from coach.situation import CHIPS
from holdem.ranking import Ranking

QUICK = SoundPlay(SKETCHED)


def last(hand, stakes=CHIPS, advise=QUICK.advise):
    """The grade and the advice for a hand's last action, without grading those before it."""
    *_, (situation, move) = decisions(hand, hand.actions[-1].seat, Ranking.STANDARD, stakes)
    advice = advise(situation, situation.legal(move))
    return Grade.of(advice, move), advice
