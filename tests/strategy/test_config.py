import re
from pathlib import Path

import pytest

from holdem.errors import FeltedError, UsageError
from strategy.config import Config


def test_a_version_1_file_opens():
    stored = Path(__file__).with_name("data") / "config-1.json"
    assert Config.load(stored) == Config(bounty=250, bet_scale=1.2)


def test_a_file_with_every_setting_of_version_1_keeps_all_that_change_the_play(caplog):
    stored = Path(__file__).with_name("data") / "tuned-1.json"
    renamed = {"prior_error": 0.1, "edge_scale": 1.5, "half_stack_scale": 0.5}
    kept = {"margin": 0.07, "quick_rollouts": 2000, "full_rollouts": 120_000}
    assert Config.load(stored) == Config.load(stored) == Config(**renamed, **kept)
    (notice,) = caplog.messages
    assert re.search("tuned-1.json.*leaning, memory, doubt, soft_edge_rate$", notice)


def test_the_defaults_of_version_1_scale_nothing():
    config = Config.load(Path(__file__).with_name("data") / "every-setting-1.json")
    assert (config.edge_scale, config.half_stack_scale, config.bounty) == (1, 1, 250)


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
        ('{"version": 3}', "newer felted"),
        ('{"version": 2, "edge_rate": 0}', "'edge_rate' is not one of"),
        ('{"edge_rate": 0, "edge_scale": 1}', "give only one"),
        ('{"edge_rate": "high"}', "edge_scale must be a number"),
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
    numbers = {n: v for n, v in vars(Config()).items() if not isinstance(v, str | tuple)}
    assert {name: float(value) for name, value, _ in rows} == {
        name: value for name, value in numbers.items() if not name.startswith("equity_")
    }
    assert {name for name, _, tuned in rows if tuned} == set(Config.tunable())


def test_a_count_may_be_written_with_a_point():
    assert repr(Config(quick_rollouts=1500.0).quick_rollouts) == "1500"
    with pytest.raises(UsageError, match="whole number"):
        Config(quick_rollouts=1500.5)
