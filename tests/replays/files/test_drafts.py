from replays.read import read_games
from tests.conftest import ROOT


def test_the_draft_left_by_a_killed_write_is_passed_over(tmp_path):
    replay = (ROOT / "tests" / "arena" / "data" / "replay-1.json").read_bytes()
    (tmp_path / "one.json").write_bytes(replay)
    (tmp_path / ".two.json.1a2b3c4d.tmp").write_bytes(replay[:200])
    reading = read_games([tmp_path])
    assert len(list(reading)) == 1
    assert reading.skipped == []
