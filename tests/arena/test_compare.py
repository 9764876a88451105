import json
import re

import numpy as np
import pytest

from arena.bots import resolve_bot
from arena.comparison import Comparison, compare
from arena.fields import load_field
from arena.series import Match, SeriesResult
from arena.simulation import Simulation
from arena.statistics.sequential import Conclusion, SequentialTest
from holdem.rules import Rules
from replays.reports.interval import Mean

TEST = SequentialTest(error_rate=0.1, margin=50)


def first_verdict(differences):
    counts = np.arange(1, len(differences) + 1)
    means = differences.cumsum() / counts
    variances = (differences**2).cumsum() / counts - means**2
    for series in counts[1:].tolist():
        mean = Mean(means[series - 1], np.sqrt(variances[series - 1] / (series - 1)))
        if (verdict := TEST.verdict(mean, series)) is not Conclusion.UNDECIDED:
            return verdict
    return Conclusion.UNDECIDED


@pytest.mark.parametrize(
    ("truth", "wrong"),
    [(0, {"better", "worse"}), (51, {"worse", "same"}), (-300, {"better", "same", "undecided"})],
)
def test_looking_after_every_series_keeps_the_error_rate(truth, wrong):
    runs = truth + 200 * np.random.default_rng(0).standard_t(5, (400, 300))
    verdicts = [first_verdict(run) for run in runs]
    assert sum(verdict in wrong for verdict in verdicts) <= TEST.error_rate * len(runs)
    assert verdicts.count(Conclusion.UNDECIDED) < 0.7 * len(runs)


def test_the_series_needed_are_just_enough():
    needed = 30 + TEST.series_needed(Mean(80, 100), 30)

    def after(series):
        return TEST.verdict(Mean(80, 100 * np.sqrt(29 / (series - 1))), series)

    assert (after(needed - 1), after(needed)) == (Conclusion.UNDECIDED, Conclusion.BETTER)


def short_match(hero):
    return Match(resolve_bot(hero), load_field("open"), seed=1, rules=Rules(rounds=8), seats=4)


def test_a_bot_is_the_same_as_itself_unless_its_seed_is_its_own():
    shared = compare(short_match("maniac"), resolve_bot("maniac"), 1000)
    assert (shared.verdict(), shared.games) == (Conclusion.SAME, 200)
    assert shared.difference().corrected == (0, 0, 0)
    apart = compare(short_match("maniac"), resolve_bot("maniac"), 20, independent=True)
    assert apart.difference().corrected.stderr > 0


def test_swapping_the_bots_mirrors_the_answer():
    one = compare(short_match("tight"), resolve_bot("random"), 1000)
    other = compare(short_match("random"), resolve_bot("tight"), 1000)
    assert (one.verdict(), other.verdict()) == (Conclusion.BETTER, Conclusion.WORSE)
    assert one.games == other.games < 1000
    assert one.difference().corrected.value == pytest.approx(-other.difference().corrected.value)


def test_the_command_answers_in_words_and_in_json(felted):
    run = (
        "compare",
        "tight",
        "trapper",
        "--field",
        "open",
        "--games",
        30,
        "--seed",
        2,
        "--jobs",
        1,
    )
    words = felted(*run).stdout
    answer = json.loads(felted(*run, "--json").stdout)
    assert (answer["games"], answer["verdict"]) == (30, "undecided")
    assert "undecided whether tight is better than trapper" in words
    assert f"{answer['games_needed']:,} more games each, or " in words
    assert "{:+,.0f} to {:+,.0f}".format(*answer["interval"]) in words
    first, second, difference = (
        int(re.search(rf"^ +{row} +(\S+)", words, re.M)[1].replace(",", ""))
        for row in ("tight", "trapper", "Difference")
    )
    assert difference == first - second == pytest.approx(answer["difference"], abs=1)
    first, second = (each["corrected_mean_chips"] for each in answer["bots"])
    assert first - second == pytest.approx(answer["difference"])


@pytest.mark.parametrize("series", [2, 4, 8])
def test_the_interval_holds_the_truth_after_few_series(series):
    rng = np.random.default_rng(series)

    def side(mean):
        chips = mean + rng.normal(0, 300, (series, 1, 1)) + rng.normal(0, 900, (series, 10, 1))
        luck = list(np.zeros((10, 1)))
        results = [
            SeriesResult(n, [""], each, scores=each, luck=luck) for n, each in enumerate(chips)
        ]
        return Simulation("", results=results)

    intervals = [Comparison(side(1600), side(1500)).interval() for _ in range(200)]
    assert sum(low < 100 < high for low, high in intervals) >= 190
