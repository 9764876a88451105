from dataclasses import replace

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO, COMBOS, combo_index, parse_cards
from holdem.errors import UsageError
from holdem.system.cpu import capped, cpu_levels
from learning.decisions import Decisions
from learning.examples import Examples
from strategy.opponents.model import ANYONE, shipped_model
from strategy.opponents.network import Choice, Context
from strategy.opponents.reading import MOST_MOVES_READ, Story, guesses_of
from strategy.search.tree import shipped_instinct
from strategy.strength.holding import bucket_combos, bucket_strengths
from tests.spots import turn_after, watched_game

NETWORK = shipped_model().network
ANY = guesses_of([ANYONE])


def weight_of(weights, name):
    return weights[np.array(CLASS_OF_COMBO) == CLASS_NAMES.index(name)].mean()


def test_the_kernel_agrees_with_the_plain_network():
    guesses, checked = guesses_of(np.arange(11)), 0
    for hand in watched_game(["maniac", "station", "calculator", "stabber"], rounds=12).hands:
        decisions = Decisions.of([hand])
        for seat, player in enumerate(hand.seats):
            if player.name not in decisions.names:
                continue
            own = Examples.of(decisions)[decisions.player == decisions.names.index(player.name)]
            forecasts = Story(hand, 0.01).forecast(NETWORK, seat, guesses)
            assert [each.choice for each in forecasts] == own.choice[:MOST_MOVES_READ].tolist()
            for kind in (0, 10):
                plain = own.odds(NETWORK.logits(own.inputs, np.full(len(own), kind), own.bucket))
                for forecast, odds in zip(forecasts, plain, strict=False):
                    assert forecast.odds[kind] == pytest.approx(odds, abs=1e-3)
                    checked += 1
    assert checked > 100


def test_a_range_follows_bayes_rule():
    hand = turn_after("f", "2c7d").hand
    folder = replace(hand, seats=(hand.seats[0]._replace(hole=(50, 51)), *hand.seats[1:]))
    folder = replace(
        folder, seats=(folder.seats[0], *(s._replace(hole=()) for s in hand.seats[1:]))
    )
    inputs = Examples.of(Decisions.of([folder]))[np.zeros(len(COMBOS), int)]
    odds = inputs.odds(NETWORK.logits(inputs.inputs, inputs.player, np.array(CLASS_OF_COMBO)))
    expected = 0.9 * odds[:, Choice.FOLD] + 0.1 / len(Choice)
    found = Story(hand, 0.1).range_of(NETWORK, 0, ANY)
    assert found == pytest.approx(expected / expected.sum(), rel=2e-3)


def test_each_raise_narrows_a_range_and_none_rules_a_hand_out():
    opened, again = (
        Story(turn_after(line, "2c3d").hand, 0.002).range_of(NETWORK, 0, ANY)
        for line in ("90 f", "90 f 270 700")
    )
    ratios = [weight_of(each, "AA") / weight_of(each, "72o") for each in (opened, again)]
    assert 3 < ratios[0] < ratios[1]
    assert again.min() > 0


def test_a_huge_bet_from_any_timid_type_is_read_as_strength():
    model = shipped_model()
    hand = turn_after("c f c c 1400", "2c3d", "Kd8h5c").hand
    strengths = bucket_strengths()[bucket_combos(hand.board)]
    timid = np.flatnonzero((model.traits[:, 6] < 0.25) & (model.traits[:, 13] > 0.72))
    assert len(timid) > 3
    for kind in timid:
        assert Story(hand, 0.002).range_of(NETWORK, 0, guesses_of([kind])) @ strengths > 0.65


def test_seen_cards_leave_the_range():
    hand = turn_after("c f c", "AhAd", "Kd8h5c").hand
    weights = Story(hand, 0.01, hidden=parse_cards("AhAd")).range_of(NETWORK, 0, ANY)
    assert weights[combo_index(*parse_cards("AhKs"))] == weights[combo_index(*parse_cards("Kd2c"))]
    assert np.count_nonzero(weights) == 47 * 46 // 2


def test_a_showdown_tells_types_apart():
    model = shipped_model()
    hand = turn_after("1500 f", "2c3d").hand
    wild, honest = np.argmin(model.traits[:, 5]), np.argmax(model.traits[:, 5])
    ratios = []
    for ranks in ((12, 12), (5, 0)):
        seats = (hand.seats[0]._replace(shown_ranks=ranks), *hand.seats[1:])
        story = Story(replace(hand, seats=seats), 0.002)
        likelihoods = story.weigh(NETWORK, 0, guesses_of([wild, honest])).likelihoods
        ratios.append(likelihoods[0] / likelihoods[1])
    assert ratios[1] > 2 * ratios[0]


def test_offsets_move_only_their_own_context():
    guesses = guesses_of([ANYONE] * 3)
    guesses["offsets"][1, Context.UNRAISED, Choice.FOLD] = 2
    guesses["offsets"][2, Context.RAISED, Choice.FOLD] = 2
    story = Story(turn_after("f", "2c3d").hand, 0.01)
    plain, moved, elsewhere = story.weigh(NETWORK, 0, guesses).likelihoods
    assert moved > plain == elsewhere


@pytest.mark.parametrize("shown", [(), (11, 6)])
@pytest.mark.parametrize("line", ["f", "90 c c c 150 c c c 1200"])
def test_the_slope_in_the_leaning_is_that_of_the_likelihood(line, shown):
    hand = turn_after(line, "2c3d", "Kd8h5c7s" if len(line) > 1 else "").hand
    seats = (hand.seats[0]._replace(shown_ranks=shown), *hand.seats[1:])
    story, guesses = Story(replace(hand, seats=seats), 0.01), guesses_of(np.arange(20))
    slopes = story.weigh(NETWORK, 0, guesses, slopes=11).slopes
    step = 0.01 * slopes / np.linalg.norm(slopes, axis=1, keepdims=True).clip(1e-6)
    logs = []
    for sign in (1, -1):
        guesses["leaning"][:11] = sign * step
        logs.append(np.log(story.weigh(NETWORK, 0, guesses).likelihoods[:11]))
    expected = 2 * (slopes * step).sum(axis=1)
    assert expected.max() > 0.005
    # A step may cross a kink of the network.
    assert np.isclose(logs[0] - logs[1], expected, rtol=0.05, atol=3e-4).sum() >= 9


def test_a_long_raising_war_leaves_a_range():
    line = "c f c " + " ".join(str(30 * step) for step in range(1, 40))
    weights = Story(turn_after(line, "2c3d", "Kd8h5c").hand, 0.0005).range_of(NETWORK, 2, ANY)
    assert np.isfinite(weights).all()
    assert weights.sum() == pytest.approx(1)


def test_every_vector_path_reads_alike():
    hand = turn_after("90 c c c 150 c c f", "2c3d", "Kd8h5c7s").hand
    readings = []
    for level in cpu_levels():
        with capped(level):
            story, guesses = Story(hand, 0.01), guesses_of(np.arange(8))
            slopes = story.weigh(NETWORK, 2, guesses, slopes=8).slopes
            readings.append(np.append(story.range_of(NETWORK, 2, guesses), slopes))
    assert all(np.array_equal(readings[0], each) for each in readings)


def test_a_guess_from_another_model_is_refused():
    story = Story(turn_after("f", "2c3d").hand, 0.01)
    with pytest.raises(UsageError, match="do not belong"):
        story.weigh(NETWORK, 0, guesses_of([10_000]))
    with pytest.raises(UsageError, match="not an action model"):
        story.range_of(shipped_instinct(), 0, ANY)
