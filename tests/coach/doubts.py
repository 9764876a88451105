"""A reference that cannot be trusted."""

from coach.advice import NotGradedError
from coach.grading import sound_play
from holdem.cards import format_cards

DOUBT = "nobody plays this way, so there is no range to go by"


def doubt(*_):
    raise NotGradedError(DOUBT)


def doubting(hole):
    """Sound play, except with these cards."""

    def advise(situation, played):
        adviser = doubt if format_cards(situation.hole) == hole else sound_play()
        return adviser(situation, played)

    return lambda: advise
