import contextlib
import json
from pathlib import Path

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st

from felted.commands.solve import command
from holdem.errors import FeltedError
from strategy.solver import Sizing, Solution, solve
from strategy.solver.spotfile import KEYS, read_spot, spot_from
from strategy.solver.subgame import Subgame

SPOT = Path(__file__).with_name("data") / "spot-v1.json"
FIELDS = json.loads(SPOT.read_text())


@pytest.fixture
def changed(tmp_path):
    def write(**changes):
        path = tmp_path / "spot.json"
        path.write_text(json.dumps(FIELDS | changes))
        return path

    return write


def test_a_version_1_file():
    spot = read_spot(SPOT)
    assert (spot.pot, spot.stack, spot.min_bet, spot.runouts) == (165, 600, 30, (12,))
    assert spot.sizings == (Sizing.parse("50%,100%", "3x", 1), Sizing.parse("75%", "", 1))
    assert list(map(str, spot.line)) == ["check", "bet37"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_spellings_read_the_same(tmp_path, encoding):
    path = tmp_path / "spot.json"
    spelled = FIELDS | {"board": "qs 9S 4h7c", "pot": 165.0, "bet_sizes": "50 %, 100%", "name": 1}
    path.write_text(json.dumps(spelled), encoding)
    assert read_spot(path) == read_spot(SPOT)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pot": None}, "needs pot"),
        ({"pot": "big"}, "pot: expected a number"),
        ({"pot": 5.555}, "at most two decimals"),
        ({"pot": 5.5, "unit": "chips"}, "not a whole number"),
        ({"ip": {"sizes": []}}, "ip: 'sizes' is not one of"),
        ({"bet_sizes": [0.5]}, "bet_sizes: 0.5 is not a size"),
        ({"bet_sizes": ["2x"]}, "is for raises"),
        ({"board": "QsQs4h"}, "board: 'Qs' appears twice"),
        ({"ip_range": "AXs"}, "ip_range: "),
        ({"river": {"bets": []}}, "river: 'bets' is not one of"),
        ({"version": 2}, "version 2"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(changed, changes, message):
    with pytest.raises(FeltedError, match=f"spot.json: .*{message}"):
        read_spot(changed(**changes))


def test_every_ignored_key_gets_a_warning(changed):
    warnings = []
    read_spot(changed(rake=0.05, name="x", flop={}, ip={"flop": {}}), warnings.append)
    assert [each.split("'")[1] for each in warnings] == ["name", "rake", "flop", "ip.flop"]


def test_each_player_may_have_their_own_sizes():
    own = {"oop": {"bet_sizes": [], "river": {"bet_sizes": "20%"}}, "ip": {"raise_sizes": "2x"}}
    solution = Solution(spot_from(FIELDS | own | {"line": None}))
    paths = "", "check", "check bet83"
    offered = [" ".join(map(str, solution.strategy(path)[0])) for path in paths]
    assert offered == ["check", "check bet83 bet165", "fold call raise249"]
    river = solution.spot.tree().children[0].children[0].children[0]
    assert [*map(str, river.actions)] == ["check", "bet33"]


def test_big_blinds_solve_as_a_hundred_times_the_chips_do():
    river = FIELDS | {"board": "Qs9s4h7c2d", "river": None, "runouts": None}
    small = {"pot": 5.5, "effective_stack": "20.1bb", "min_bet": None, "line": "check bet1.1"}
    large = {"pot": 550, "effective_stack": 2010, "min_bet": 100, "line": "check bet110"}
    blinds, chips = (
        solve(spot_from(river | each), 0, max_iterations=40) for each in (small, large)
    )
    assert 100 * blinds.ev_oop == pytest.approx(chips.ev_oop, rel=1e-3)
    facing = blinds.decision("check bet1.1")
    assert (facing.pot, facing.to_call, str(facing.actions[-1])) == (6.6, 1.1, "raise3.3")


def test_a_huge_tree_is_refused_before_much_of_it_is_grown(monkeypatch):
    sizes = [f"{size}%" for size in range(10, 130, 10)]
    huge = {"board": "Qs9s4h", "pot": 10, "effective_stack": 100_000, "bet_sizes": sizes}
    spot = spot_from(huge | {"raise_sizes": sizes, "oop_range": "22+,A2+", "ip_range": "22+,K2+"})
    monkeypatch.setattr("strategy.solver.tree.MAX_STATES", 2500)
    with pytest.raises(FeltedError, match="needs over"):
        Solution(spot, memory_limit=10**10)


words = st.sampled_from(["50%", "3x", "a", "AA", "AhKhQh", "check", "bet9", "call", "bet_sizes"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(KEYS), anything)
def test_any_value_is_solved_or_refused(key, value):
    with contextlib.suppress(FeltedError):
        spot = spot_from(FIELDS | {key: value})
        solution = solve(spot, 0, max_iterations=2, memory_limit=10**8)
        assert solution.ev_oop + solution.ev_ip == pytest.approx(
            spot.pot, abs=spot.stack / 1e4, rel=1e-4
        )


def test_json_has_the_values_and_any_node(felted, changed):
    path = changed(raise_size=[])
    done = felted("solve", path, "--json", "--jobs", 2, "--node", "check bet37", "--hands", "QdQc")
    result = json.loads(done.stdout)
    assert result["ev_oop"] + result["ev_ip"] == pytest.approx(165)
    assert result["exploitability_pct_pot"] <= 0.05
    assert list(result["root_frequencies"]) == ["check", "bet83", "bet165"]
    assert result["node"]["actions"] == ["fold", "call", "raise111"]
    assert result["node"]["hands"]["QdQc"]["frequencies"][0] == 0
    assert "did you mean 'raise_sizes'" in done.stderr


def test_the_table_lists_the_classes_in_the_range(felted):
    done = felted("solve", SPOT, "--max-iterations", 5)
    assert "OOP to act on Qs 9s 4h 7c, pot 165" in done.stdout
    assert "KQo" in done.stdout
    assert "short of 0.05%" in done.stderr


def test_hands_that_the_board_blocks_get_a_warning(capsys):
    command(SPOT, target=5, hands="QsJs")
    assert "no hand to list" in capsys.readouterr().err


def test_failures_have_their_exit_status(felted, changed):
    assert "missing.json: cannot be read" in felted("solve", "missing.json", status=1).stderr
    assert "--node" in felted("solve", SPOT, "--node", "fold", status=2).stderr
    flop = changed(board="Qs9s4h", runouts=None)
    assert "MB of memory" in felted("solve", flop, "--memory", 5, status=1).stderr


def test_ctrl_c_reports_the_solution_so_far(monkeypatch, capsys):
    iterate = Subgame.iterate

    def interrupted(game):
        if game.iterations == 12:
            raise KeyboardInterrupt
        iterate(game)

    monkeypatch.setattr(Subgame, "iterate", interrupted)
    with pytest.raises(typer.Exit) as stopped:
        command(SPOT, as_json=True)
    assert stopped.value.exit_code == 130
    assert json.loads(capsys.readouterr().out)["iterations"] == 12
