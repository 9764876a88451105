from dataclasses import replace

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO, combo_index, parse_cards
from holdem.errors import UsageError
from holdem.system.cpu import capped, cpu_levels
from strategy.config import Config
from strategy.opponents.examples import examples_of
from strategy.opponents.history import History
from strategy.opponents.model import Model
from strategy.opponents.model_file import shipped_model
from strategy.opponents.network import Choice, encode_combos
from strategy.opponents.profiles import Seen
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import Read
from strategy.opponents.rivals import Rivals
from tests.spots import turn_after, watch, watched_game

MODEL = shipped_model()
STRANGER = Read(MODEL)


def range_after(line, board="", seat=0, read=STRANGER, hidden=()):
    history = History(turn_after(line, "2c3d", board).hand)
    return RangeReader(MODEL, history, 0.002, hidden).range_of(seat, read)


def weight_of(weights, name):
    return weights[np.array(CLASS_OF_COMBO) == CLASS_NAMES.index(name)].mean()


def test_the_kernel_agrees_with_the_plain_network():
    styles, checked = ["maniac", "station", "calculator", "stabber"], 0
    reads = watch(Rivals(MODEL, Config()), styles, list("abcd")).reads
    for hand in watched_game(styles, seed=1, rounds=20).hands:
        history = History(hand)
        for seat, read in reads.items():
            seen = Seen.of(MODEL, examples_of({seat: read.tally}, history))
            chances = seen.probabilities(read.weights)
            made = chances[np.arange(len(chances)), seen.choices]
            blurred = 0.95 * made + 0.05 * chances[:, Choice.SMALL :].mean(axis=1)
            plain = np.prod(0.9 * np.where(seen.choices > Choice.CALL, blurred, made) + 0.1 / 8)
            fast = RangeReader(MODEL, history, 0.1).likelihoods(seat, read)
            assert fast[combo_index(*hand.seats[seat].hole)] == pytest.approx(plain, rel=5e-3)
            checked += len(made)
    assert checked > 100


def test_each_raise_narrows_a_range_and_none_rules_a_hand_out():
    opened, again = range_after("90 f"), range_after("90 f 270 700")
    ratios = [weight_of(each, "AA") / weight_of(each, "72o") for each in (opened, again)]
    assert 3 < ratios[0] < ratios[1]
    assert again.min() > 0


def test_a_rare_action_is_read_by_what_is_known_of_the_player():
    """Tight players seldom call the random one, so its cards take some games to be seen."""
    rivals = Rivals(MODEL, Config())
    for seed in range(4):
        reads = watch(rivals, ["tight", "random", "tight", "tight"], list("abcd"), seed).reads
    strengths = encode_combos(parse_cards("Kd8h5c"))[1]
    timid, wild = (
        range_after("c f c c 1400", "Kd8h5c", read=reads[at]) @ strengths for at in (0, 1)
    )
    assert timid > 0.75 > 0.6 > wild


def test_the_board_changes_what_the_same_equity_means():
    rows = [encode_combos(parse_cards(board))[0] for board in ("Kd8h3c", "Kd8d3d", "Kd8h8c")]
    assert len({each[combo_index(*parse_cards("QsJs")), 3] for each in rows}) == 3


def test_seen_cards_leave_the_range():
    weights = range_after("c f c", "Kd8h5c", hidden=parse_cards("AhAd"))
    assert weights[combo_index(*parse_cards("AhKs"))] == weights[combo_index(*parse_cards("Kd2c"))]
    assert np.count_nonzero(weights) == 47 * 46 // 2


def test_a_showdown_tells_players_apart():
    reads = watch(
        Rivals(MODEL, Config()), ["tight", "random", "tight", "tight"], list("abcd")
    ).reads
    hand, ratios = turn_after("1500 f", "2c3d").hand, []
    for ranks in ((12, 12), (5, 0)):
        seats = (hand.seats[0]._replace(shown_ranks=ranks), *hand.seats[1:])
        reader = RangeReader(MODEL, History(replace(hand, seats=seats)), 0.002)
        ratios.append(reader.adapt(0, reads[1], rate=0) / reader.adapt(0, reads[0], rate=0))
    assert ratios[1] > 2 * ratios[0]


def test_adapting_moves_one_read_toward_what_it_saw_and_no_other():
    hand = turn_after("1500 f", "2c3d").hand
    seats = (hand.seats[0]._replace(shown_ranks=(5, 0)), *hand.seats[1:])
    reader, read = RangeReader(MODEL, History(replace(hand, seats=seats)), 0.002), Read(MODEL)
    evidence = [reader.adapt(0, read, rate=0.5) for _ in range(4)]
    copy = read.copy()
    assert evidence == sorted(set(evidence))
    assert reader.adapt(0, Read(MODEL), rate=0) == evidence[0]
    assert reader.adapt(0, read, rate=0.5) == reader.adapt(0, copy, rate=0.5)


def test_a_long_raising_war_leaves_a_range():
    line = "c f c " + " ".join(str(30 * step) for step in range(1, 40))
    assert range_after(line, "Kd8h5c", seat=2).sum() == pytest.approx(1)


def test_every_vector_path_reads_alike():
    readings = []
    for level in cpu_levels():
        with capped(level):
            read = watch(Rivals(MODEL, Config()), ["tight", "maniac"], ["a", "b"], rounds=9).reads[
                0
            ]
            weights = range_after("90 c c c 150 c c f", "Kd8h5c7s", 2, read)
            readings.append(np.append(weights, read.traits))
    assert all(np.array_equal(readings[0], each) for each in readings)


def test_a_read_from_another_model_is_refused():
    with pytest.raises(UsageError, match="another model"):
        range_after("f", read=Read(Model(MODEL.weights)))
