import json
import zipfile

from holdem.messages import read_offer, read_rules, replayed_hand


def recorded_offers(replay):
    for played in replay["rounds"]:
        histories = played["round_state"]["action_histories"]
        for street in ("preflop", "flop", "turn", "river"):
            for entry in histories.get(street, ()):
                if entry["action"] in ("FOLD", "CALL", "RAISE"):
                    offered = entry.get("bot", {}).get("valid_actions")
                    yield offered and read_offer(offered)


def test_the_final_is_reproduced_offer_for_offer(shared_data, play_again):
    with zipfile.ZipFile(shared_data / "final" / "games.zip") as archive:
        assert len(archive.namelist()) == 408
        for name in archive.namelist():
            replay = json.loads(archive.read(name))
            hands = [replayed_hand(played, name) for played in replay["rounds"]]
            game, offers = play_again(hands, read_rules(replay["rule"]))
            assert list(game.final_stacks) == [seat["stack"] for seat in replay["seats"]]
            for ours, theirs in zip(game.hands, hands, strict=True):
                assert (ours.actions, ours.payouts) == (theirs.actions, theirs.payouts)
                assert (ours.button, ours.final_stacks) == (theirs.button, theirs.final_stacks)
            for ours, theirs in zip(offers, recorded_offers(replay), strict=True):
                assert theirs in (ours, None)
