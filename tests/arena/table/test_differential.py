"""The fast table against real engines: every message, offer and stack must be the same."""

import json
import re
import runpy
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import treys
from pypokerengine.engine import game_evaluator
from pypokerengine.engine.action_checker import ActionChecker
from pypokerengine.engine.hand_evaluator import HandEvaluator

from arena.outside.class_process import ClassProcess
from arena.outside.forking import ForkServer
from arena.outside.relay import Relay
from arena.table.engine import play_engine_game
from bot.host import PlayerSource
from bot.player import FeltedPlayer
from holdem.messages import read_rules, replayed_hand, seat_of

EVALUATOR = treys.Evaluator()
WITNESSES = Path(__file__).parents[1] / "outside" / "data" / "witnesses.py"
TWO_PAIR = range(2468, 3326)


def least_raise(players, small_blind):
    raises = [h for each in players for h in each.action_histories if h["action"] == "RAISE"]
    step = max([2 * small_blind, *(entry["add_amount"] for entry in raises)])
    return ActionChecker.agree_amount(players) + step


def offers(players, seat, small_blind):
    top = ActionChecker.agree_amount(players)
    reach = players[seat].stack + players[seat].paid_sum()
    least, most = (
        (min(least_raise(players, small_blind), reach), reach) if reach > top else (-1, -1)
    )
    return [
        {"action": "fold", "amount": 0},
        {"action": "call", "amount": min(top, reach)},
        {"action": "raise", "amount": {"min": least, "max": most}},
    ]


class TestersRanking:
    __test__ = False
    gen_hand_rank_info = HandEvaluator.gen_hand_rank_info

    @staticmethod
    def eval_hand(hole, board):
        cards = [treys.Card.new(str(card)[1] + str(card)[0].lower()) for card in hole + board]
        rank = EVALUATOR.evaluate(cards[:2], cards[2:])
        if rank in TWO_PAIR:
            # treys lists the eleven kickers of each two pair together, best first.
            ranks = [card.rank for card in hole + board]
            low_pair = sorted({each for each in ranks if ranks.count(each) == 2})[-2]
            kicker = (rank - TWO_PAIR.start) % 11
            rank -= max(0, kicker - (13 - low_pair))
        return -rank


@pytest.fixture
def three_differences(monkeypatch):
    """PyPI's engine with the tester's offers, least raise and ranking, and nothing else."""
    monkeypatch.setattr(ActionChecker, "legal_actions", offers)
    monkeypatch.setattr(ActionChecker, "_ActionChecker__min_raise_amount", least_raise)
    monkeypatch.setattr(game_evaluator, "HandEvaluator", TestersRanking)


def comparable(events):
    """With seats for uuids, and without the tester's notes of time."""
    seats = {seat["uuid"]: str(place) for place, seat in enumerate(events[0][1]["seats"])}
    text = re.sub("|".join(seats), lambda uuid: seats[uuid[0]], json.dumps(events))
    timed = ("bot", "bot_state")
    return json.loads(text, object_hook=lambda each: {k: each[k] for k in each if k not in timed})


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.usefixtures("three_differences")
def test_pypokerengine_agrees(seed, odd_table, wild, listener, play_again):
    seats, rules = odd_table(seed)
    players = [listener(wild([seed, seat])) for seat in range(seats)]
    for player in players[1:]:
        player._keep = lambda event, **message: None
    theirs = play_engine_game(players, list("ABCDEFGHI"[:seats]), seed=seed, rules=rules)
    ours, _, events = play_again(theirs.hands, rules, listening=0)
    assert (ours.hands, ours.final_stacks) == (theirs.hands, theirs.final_stacks)
    assert comparable(events) == comparable(players[0].events)
    assert not any(player.swallowed for player in players)


def what_was_seen(printed):
    """With seats for uuids. The tester's `bot` records, which PyPI's engine lacks, come apart."""
    seats = json.loads(printed.partition("\n")[0])[1]["seats"]
    for place, seat in enumerate(seats):
        printed = printed.replace(seat["uuid"], str(place))
    records = []

    def without_record(entry):
        records.append(entry.pop("bot", None))
        return entry

    return [json.loads(line, object_hook=without_record) for line in printed.splitlines()], records


@pytest.mark.parametrize("seed", [1, 7, 12, 23])
@pytest.mark.usefixtures("three_differences")
def test_a_class_in_its_process_sees_the_engines_messages(seed, odd_table, wild, play_again):
    seats, rules = odd_table(seed)
    classes, records = runpy.run_path(WITNESSES), {}
    with closing(ForkServer()) as server:
        for name in ("Witness", "Keeper", "Vandal", "Glancer", "Waker", "LateListener"):
            # The engine shares its messages, and would not survive the vandal.
            witness, seen = classes["Witness" if name in ("Keeper", "Vandal") else name](), []
            witness.see = lambda *message, seen=seen: seen.append(json.dumps(message))
            others = [FeltedPlayer(wild([seed, seat]), seed=0) for seat in range(1, seats)]
            theirs = play_engine_game(
                [witness, *others], "ABCDEFGHI"[:seats], seed=seed, rules=rules
            )
            with ClassProcess(server, PlayerSource(WITNESSES, name), seed=0) as process:
                ours, *_ = play_again(theirs.hands, rules, first=Relay(process))
                process.close(patience=60)
            assert (process.failure, ours.hands) == (None, theirs.hands)
            messages, records[name] = what_was_seen(process.prints)
            assert messages == what_was_seen("\n".join(seen))[0]
    assert records["Witness"] == records["Keeper"] == records["Vandal"]
    assert any(records["Witness"])


@pytest.mark.parametrize("number", range(1, 13))
def test_the_testers_own_events_are_reproduced(number, shared_data, play_again):
    with zipfile.ZipFile(shared_data / "recorded" / "games.zip") as archive:
        replay = json.loads(archive.read(f"game_{number:02}.json"))
        lines = archive.read(f"game_{number:02}.events").decode().splitlines()
    recorded = [(line.split("\t")[0], json.loads(line.split("\t", 1)[1])) for line in lines]
    hero = seat_of(recorded[0][1]["uuid"], recorded[0][1]["seats"])
    hands = [replayed_hand(played) for played in replay["rounds"]]
    _, _, events = play_again(hands, read_rules(replay["rule"]), listening=hero)
    for ours, theirs in zip(comparable(events), comparable(recorded), strict=True):
        assert ours == theirs
