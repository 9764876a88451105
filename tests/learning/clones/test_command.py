import json

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from arena.fields import load_field
from arena.table import play_game
from felted.commands.model_clone import command
from holdem.errors import FeltedError, UsageError
from replays.contest.writer import Occasion, encode_replay


@pytest.fixture
def replays(tmp_path):
    bots = load_field("mixed").only("fish", "stabber", "tight").draw(np.random.default_rng(0), 3)
    lines = []
    for seed in range(8):
        game = play_game(bots, [bot.name for bot in bots], seed=seed, game=f"game {seed}")
        lines.append(encode_replay(game.hands, game.rules, game.final_stacks, Occasion("series")))
    path = tmp_path / "games.json"
    path.write_bytes(b"\n".join(lines))
    return path


def clone(*arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_replays_become_a_field_that_simulate_accepts(replays, tmp_path, felted):
    result = json.loads(clone(replays, "--out", tmp_path / "rivals.field", "--json").stdout)
    assert [player["name"] for player in result["players"]] == ["fish", "stabber", "tight"]
    played = felted(
        "simulate", "--bot", "maniac", "--field", "rivals.field", "--games", 1, "--json"
    )
    assert {"fish", "stabber", "tight"} <= {p["name"] for p in json.loads(played.stdout)["players"]}


def test_the_same_games_make_the_same_file(replays, tmp_path):
    for name in ("a", "b"):
        assert "tight" in clone(replays, "--out", tmp_path / name, "--player", "tight").stdout
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert list(load_field(tmp_path / "a").players) == ["tight"]


def test_a_failure_leaves_every_file_as_it_was(replays, tmp_path):
    out, broken, before = tmp_path / "old.field", tmp_path / "broken.zip", replays.read_bytes()
    out.write_text("old")
    broken.write_bytes(b"PK\x03\x04 and nothing more")
    with pytest.raises(UsageError, match="'nobody' is not in these games"):
        clone(replays, "--out", out, "--player", "nobody")
    with pytest.raises(FeltedError, match=r"broken\.zip"):
        clone(broken, "--out", out)
    with pytest.raises(UsageError, match="overwrite"):
        clone(replays, "--out", replays)
    assert (out.read_text(), replays.read_bytes()) == ("old", before)
