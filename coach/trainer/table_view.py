"""What the trainer's page may show of the table."""

from coach.pages.stakes import staked_hand_json
from coach.situation import Situation
from coach.trainer.drills import Exercise
from coach.trainer.progress import Mistake
from holdem.rules import Move


def table_json(exercise: Exercise) -> dict[str, object]:
    """The options come without their frequencies and EVs."""
    deal, moves = exercise.deal, exercise.moves
    if not moves:
        hand = staked_hand_json(deal.seen(), deal.stakes)
        return {"hand": hand, "hero": deal.hero, "options": []}
    options = [_option_json(exercise.situation, move) for move in moves]
    return turn_json(exercise.situation, exercise.original) | {"options": options}


def turn_json(situation: Situation, original: Mistake | None) -> dict[str, object]:
    return {
        "hand": staked_hand_json(situation.hand, situation.stakes),
        "hero": situation.seat,
        "spot": situation.kind,
        "source": original and original.source,
    }


def _option_json(situation: Situation, move: Move) -> dict[str, object]:
    betting, (verb, label) = situation.betting, situation.name(move)
    pot_share = (move.amount - betting.top) / (betting.pot + betting.to_call)
    return {"verb": verb, "label": label, "pot_share": pot_share}
