import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from arena.fields import FIELD_NAMES, Field, load_field
from arena.sparring.styles import STYLES
from arena.table import play_game
from holdem.cards import parse_cards
from holdem.errors import FeltedError, UsageError
from holdem.hand import Kind

FINALISTS = sorted(load_field("final").players)


def names(field, count, seed=0):
    return [bot.name for bot in field.draw(np.random.default_rng(seed), count)]


@pytest.mark.parametrize("name", [*FIELD_NAMES, "trapper"])
def test_a_seed_fixes_the_draw_in_any_process(name):
    def final_stacks(field):
        bots = field.draw(np.random.default_rng(4), 8)
        assert len({bot.name for bot in bots}) == 8
        return play_game(bots, [bot.name for bot in bots], seed=1).final_stacks

    field = load_field(name)
    assert final_stacks(field) == final_stacks(pickle.loads(pickle.dumps(field)))


def test_the_final_seats_each_finalist_at_most_once():
    assert len(FINALISTS) == 9
    assert set(names(load_field("final"), 8)) < set(FINALISTS)


def test_a_narrowed_field_repeats_its_players_evenly():
    drawn = names(load_field("final").only("fcll", "pd"), 4)
    assert sorted(drawn) == ["fcll", "fcll 2", "pd", "pd 2"]
    with pytest.raises(UsageError, match="no 'nobody'"):
        load_field("final").only("nobody")


def test_a_numbered_repeat_does_not_take_another_players_name():
    fish = STYLES["fish"]
    field = Field("school", {"fish": fish, "fish 2": lambda rng: fish(rng).named("fish 2")})
    assert len(set(names(field, 6))) == 6


def test_an_unknown_field_is_wrong_usage_and_a_missing_file_is_not(tmp_path):
    with pytest.raises(UsageError, match="choose mixed"):
        load_field("finale")
    with pytest.raises(FeltedError, match="no such field file") as raised:
        load_field(tmp_path / "gone.field")
    assert not isinstance(raised.value, UsageError)


def test_training_never_loads_the_unseen_families():
    script = (
        "import sys, arena.fields as f; [f.load_field(name) for name in ('mixed', 'open', 'final')]"
        "; sys.exit('arena.sparring.unseen' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])
    assert len(load_field("unseen").players) >= 3
    assert not load_field("unseen").players.keys() & STYLES.keys()


@pytest.mark.parametrize("name", FINALISTS)
def test_a_clone_is_sound_at_sizes_that_it_never_saw(name, spot):
    (clone,) = load_field("final").only(name).draw(np.random.default_rng(0), 1)
    board = parse_cards("KdQh8s4c3d")

    def folds(hole, amount):
        river = spot(300, *[0] * 5, amount, stack=6000)
        moves = [clone.move(river, parse_cards(hole), board, seed) for seed in range(100)]
        return sum(move.kind is Kind.FOLD for move in moves)

    amounts = (30, 100, 300, 600, 1800, 5700)
    assert [folds("KsKh", amount) for amount in amounts] == [0] * len(amounts)
    assert folds("7c2h", 5700) >= 90
    for hole in ("QsJs", "8h7h", "AsJh"):
        rates = [folds(hole, amount) for amount in amounts]
        assert rates == sorted(rates)
