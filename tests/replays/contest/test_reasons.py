import json

import pytest

from holdem.reasons import Moment
from replays.read import read_games
from tests.reasoning import reasoned_game


def reasons_of(game):
    return {
        Moment(hand.id, step): reasons
        for hand, setting, _ in game.played()
        for step, reasons in setting.reasons
    }


def test_a_replay_gives_back_the_reasons_at_the_bots_own_actions(save):
    replay, kept = reasoned_game()
    (game,) = read_games([save("g.json", replay)])
    assert reasons_of(game) == kept
    hands = {hand.id: hand for hand in game.hands}
    for (hand, step), reasons in kept.items():
        action = hands[hand].actions[step]
        assert (action.seat, action.kind, action.amount) == (0, *reasons.choice)


@pytest.mark.parametrize(
    "damage",
    [
        {"equity": 7},
        {"choice": [5, 30]},
        {"moves": "all of them"},
        {"ranges": [{"seat": 4}]},
        {"ranges": [{"seat": 1, "classes": "<img>"}]},
    ],
)
def test_damaged_reasons_are_named_and_cost_no_hand(save, damage):
    replay, kept = reasoned_game()
    replay = json.loads(replay)
    entries = replay["rounds"][0]["round_state"]["action_histories"]["preflop"]
    next(each["bot"] for each in entries if "reasons" in each.get("bot", ()))["reasons"] |= damage
    reading = read_games([save("g.json", replay)])
    (game,) = reading
    assert (len(game.hands), len(reasons_of(game))) == (len(replay["rounds"]), len(kept) - 1)
    assert "round 1: the bot's reasons" in str(reading.notices)


def test_a_replay_of_the_last_release_opens_whole_with_no_reasons(data):
    reading = read_games([data / "replay-339d109.json"])
    (game,) = reading
    assert (len(game.hands), reading.skipped, reasons_of(game)) == (3, [], {})
