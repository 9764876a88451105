import numpy as np
import pytest

from arena.fields import load_field
from arena.statistics.leaks import LeakMeter, leaks_of
from arena.table import play_game
from holdem.rules import Level, Rules
from replays.contest.writer import Occasion, encode_replay
from replays.read import read_games
from replays.reports.leaks import find_leaks
from replays.store.store import open_store


@pytest.mark.parametrize("seats", [3, 9])
def test_the_meter_finds_what_analyse_finds_in_the_replays(tmp_path, seats):
    rng, rules = np.random.default_rng(seats), Rules(levels=(Level(20, 40, 10),))
    bots, names = load_field("mixed").draw(rng, seats), [f"bot {n}" for n in range(seats)]
    meters = [LeakMeter(names), LeakMeter(names)]
    for number in range(16):
        seating = rng.permutation(seats).tolist()
        seated = [bots[each] for each in seating], [names[each] for each in seating]
        game = play_game(*seated, seed=number, rules=rules, game=f"g{number}")
        meters[number % 2].measure(game, seating)
        replay = encode_replay(game.hands, rules, game.final_stacks, Occasion(f"s{number % 2}"))
        (tmp_path / f"{number}.json").write_bytes(replay)
    with open_store() as store:
        store.add(read_games([tmp_path]))
        full = find_leaks(store)[names[0]]
    short = leaks_of(meters)
    assert short.total.chips == full.total.chips
    for split, groups in full.splits.items():
        assert list(short.splits[split]) == list(groups)
        for where, (chips, big_blinds) in groups.items():
            flow = short.splits[split][where]
            assert [*flow.chips, *flow.big_blinds] == pytest.approx([*chips, *big_blinds], abs=0.02)
    assert short.costliest[0][1:-1] == full.costliest[0][1:-1]
