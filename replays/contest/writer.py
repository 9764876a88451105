"""Writing a game as a replay in the contest's layout."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from holdem.hand import Hand
from holdem.reasons import Moment, Reasons
from holdem.rules import Rules
from replays.contest.engine_round import FOLDED, PARTICIPATING, Json
from replays.contest.engine_view import EngineView, card_names, describe_rules, draw_uuids
from replays.contest.reader import FORMAT, VERSION


@dataclass(frozen=True)
class Occasion:
    """What a replay says about a game beyond its hands."""

    series: str
    place: int = 0
    """In the series, from 0."""
    bank: float = 30.0
    failures: Mapping[str, str] = field(default_factory=dict)
    """Why each failed bot was failed, by name."""
    failed_earlier: frozenset[str] = frozenset()
    tester_offers: bool = True
    """The game was played to the tester's betting rules, so each offer can be written out."""
    reasons: Mapping[Moment, Reasons] = field(default_factory=dict)
    """What the bots that can tell weighed at their decisions."""


def encode_replay(
    hands: Sequence[Hand], rules: Rules, final_stacks: Sequence[int], occasion: Occasion
) -> bytes:
    """One line of JSON. The hands must show every card, and give the game its `_id`."""
    game, names = hands[0].game, [seat.name for seat in hands[0].seats]
    uuids = draw_uuids(random.Random(game), len(names))
    seats = []
    for place, (name, uuid, stack) in enumerate(zip(names, uuids, final_stacks, strict=True)):
        bot: Json = {
            "failed": name in occasion.failures,
            "failed_at_start": name in occasion.failed_earlier,
            "log": "",
        }
        if name in occasion.failures:
            bot["fail_reason"] = occasion.failures[name]
        played = [int(hand.id) for hand in hands if hand.seats[place].stack]
        seats.append(
            {
                "name": name,
                "uuid": uuid,
                "stack": stack,
                "state": PARTICIPATING if stack else FOLDED,
                "start_stack": rules.stack,
                "start_state": PARTICIPATING,
                "max_participating_round": max(played, default=0),
                "bot": bot,
            }
        )
    replay = {
        "_id": game,
        "format": FORMAT,
        "version": VERSION,
        "label": "felted",
        "series": {"id": occasion.series, "game": occasion.place},
        "rule": describe_rules(rules),
        "seats": seats,
        "rounds": [_round(hand, uuids, occasion) for hand in hands],
    }
    return msgspec.json.encode(replay) + b"\n"


def _round(hand: Hand, uuids: Sequence[str], occasion: Occasion) -> Json:
    view = EngineView(hand, uuids, occasion.bank, offers=occasion.tester_offers)
    started = view.seats()
    while view.told < len(hand.actions):
        view.add_next(hand, occasion.reasons.get(Moment(hand.id, view.told)))
    result = view.result(hand)
    for listed, start, seat in zip(
        result["round_state"]["seats"], started, hand.seats, strict=True
    ):
        listed["start_stack"], listed["start_state"] = start["stack"], start["state"]
        listed["hole_card"] = card_names(seat.hole)
    return {"message_type": "round_result_message", "round_count": view.round, **result}
