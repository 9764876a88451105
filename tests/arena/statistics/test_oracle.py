import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import ALL_IN, bet, call
from arena.statistics.oracle import Oracle
from holdem.cards import CLASS_NAMES
from holdem.hand import Kind
from holdem.rules import Move
from strategy.config import Config
from strategy.ranges import COMBO_CLASSES
from strategy.search.planner import Planner
from tests.spots import turn_after

FOLDER, CALLER = SparringBot("folder", []), SparringBot("caller", [call()])
SHOVES_ACES = SparringBot("nit", [bet(ALL_IN, c.chart <= 0.005)])


def oracle_of(turn, bot):
    searched = Planner(Config(edge_scale=0), seed=1).think(turn).ensemble.first
    return Oracle(searched, dict.fromkeys(range(3), bot), np.random.default_rng(0))


def test_the_opponents_play_themselves_whatever_the_reads_expect():
    turn = turn_after("c f c c c c c c", "AhKh", "QhJhTh2c3d")
    moves = [Move(Kind.CALL, 0), Move(Kind.RAISE, 500)]
    assert oracle_of(turn, FOLDER).values(moves, 50) == pytest.approx([75, 75])
    assert oracle_of(turn, CALLER).values(moves, 50) == pytest.approx([75, 575])


def test_a_range_holds_only_the_hands_that_would_have_played_so():
    oracle = oracle_of(turn_after("1500 f", "KhKd"), SHOVES_ACES)
    assert {CLASS_NAMES[each] for each in COMBO_CLASSES[oracle.range_of(0) > 0]} == {"AA"}
    (calling,) = oracle.values([Move(Kind.CALL, 1500)], 2000)
    assert calling == pytest.approx(0.18 * 3015 - 1470, abs=45)


def test_a_move_that_no_hand_explains_leaves_the_range_as_it_was_read():
    turn = turn_after("1500 f", "KhKd")
    read = Planner(seed=1).think(turn).ensemble.first.range_of(0)
    assert oracle_of(turn, CALLER).range_of(0) == pytest.approx(read)
