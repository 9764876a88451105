import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from holdem.errors import FeltedError, UsageError
from strategy.config import Config


def test_a_version_1_file_opens():
    stored = Path(__file__).with_name("data") / "config-1.json"
    assert Config.load(stored) == Config(bounty=250, bet_scale=1.2)


def test_a_file_with_every_setting_of_version_1_opens_whole():
    stored = Path(__file__).with_name("data") / "every-setting-1.json"
    settings = json.loads(stored.read_text())
    del settings["format"], settings["version"]
    assert vars(Config.load(stored)) == {**settings, "payouts": ()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_file_reads_back_however_an_editor_encodes_it(tmp_path, encoding):
    config, path = Config(margin=0.07, quick_rollouts=5, payouts=(2, 1)), tmp_path / "bot.json"
    config.save(path)
    path.write_text(path.read_text(), encoding)
    assert Config.load(path) == config


def test_a_model_is_found_beside_its_configuration(tmp_path):
    (tmp_path / "bot.json").write_text('{"model": "rivals.npz"}')
    assert Config.load(tmp_path / "bot.json").model == str(tmp_path.resolve() / "rivals.npz")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bounty = 3", "must be JSON"),
        ("[]", "not a felted configuration"),
        ('{"version": 2}', "newer felted"),
        ('{"bountie": 3}', "'bountie' is not one of"),
        ('{"bounty": -1}', "bounty must be a number"),
        ('{"bounty": NaN}', "bounty must be a number"),
        ('{"bounty": true}', "bounty must be a number"),
        ('{"payouts": "50,30"}', "payouts must be a list"),
        ('{"payouts": [[1]]}', "payouts must be a list"),
        ('{"payouts": [1, 2]}', "from first place down"),
        ('{"quick_rollouts": 1.5}', "whole number"),
        ('{"strategy": "luck"}', "strategy must be"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, cause):
    (tmp_path / "bot.json").write_text(text)
    with pytest.raises(FeltedError, match=f"bot.json.*{cause}"):
        Config.load(tmp_path / "bot.json")


def test_every_default_lies_in_its_tuning_span():
    assert all(
        low <= getattr(Config(), name) <= high for name, (low, high) in Config.tunable().items()
    )


def test_the_manual_gives_the_real_defaults():
    page = (Path(__file__).parents[2] / "docs" / "bot.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d.]+) \| (✓?) ?\|", page, re.MULTILINE)
    retired = {each.name for each in fields(Config) if "retired" in each.metadata}
    assert retired == set(re.findall(r"`(\w+)`", page.splitlines()[-1]))
    numbers = {
        n: v
        for n, v in vars(Config()).items()
        if n not in retired and not isinstance(v, str | tuple)
    }
    assert {name: float(value) for name, value, _ in rows} == {
        name: value for name, value in numbers.items() if not name.startswith("equity_")
    }
    assert {name for name, _, tuned in rows if tuned} == set(Config.tunable())


def test_a_count_may_be_written_with_a_point():
    assert repr(Config(quick_rollouts=1500.0).quick_rollouts) == "1500"
    with pytest.raises(UsageError, match="whole number"):
        Config(quick_rollouts=1500.5)
