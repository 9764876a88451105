import json

import pytest

from felted.commands.preflop import command
from holdem.errors import UsageError


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_the_charts_show_frequencies_evs_and_convergence(felted):
    printed = felted("preflop", "--stack", 25, "--players", 3, "--big-blind-ante", 1).stdout
    for part in (
        "BTN first in",
        "Raise to 2, %",
        "EV of playing on",
        "Approximate",
        "Exploitability",
    ):
        assert part in printed


def test_json_follows_a_line_that_is_off_the_tree(capsys):
    options = {"payouts": "50,30,20", "bounties": "4", "line": "co:limp", "seat": "bb"}
    command("30,20,25,40", **options, target=0.02, as_json=True)
    result = json.loads(capsys.readouterr().out)
    (decision,) = result["decisions"]
    assert (result["counted"], result["bounties"]) == ("money", [4] * 4)
    assert (decision["seat"], decision["line"]) == ("BB", "CO:call BTN:fold SB:fold")
    assert decision["actions"][0]["action"] == "check"
    assert sum(each["frequencies"]["AA"] for each in decision["actions"]) == pytest.approx(
        1, abs=1e-3
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"line": "raise1.5"}, "least raise there is to 2"),
        ({"line": "bet3"}, "not an action"),
        ({"line": "check"}, "1 to call"),
        ({"line": "BTN:raise CO:call"}, "CO has no decision"),
        ({"line": "BB:fold"}, "BB has no decision|betting is over"),
        ({"seat": "MP9"}, "not one of LJ"),
        ({"stack": "0"}, "a stack is"),
        ({"payouts": "20,30"}, "first place down"),
        ({"payouts": "1,1", "players": 2}, "nothing is at stake"),
        ({"bounties": "1,2"}, "2 bounties for 6"),
    ],
)
def test_bad_arguments_are_explained(options, message):
    with pytest.raises(UsageError, match=message):
        command(**options)
