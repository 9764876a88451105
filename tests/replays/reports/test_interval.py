import numpy as np
import pytest
from scipy import stats

from replays.reports.interval import Mean


def students(values):
    return stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)


def test_games_of_one_series_do_not_narrow_the_interval():
    results = [100 * n for n in range(12)]
    found = Mean.of(np.repeat(results, 10), np.repeat(range(12), 10))
    assert found == pytest.approx((550, stats.sem(results), students(results)))


def test_one_series_goes_by_its_games_and_one_game_has_no_interval():
    chips = [0, 0, 4000, 1500]
    assert Mean.of(chips, ["only"] * 4).margin == pytest.approx(students(chips))
    assert str(Mean.of([1500], [0])) == "1,500"


def test_two_series_that_agree_by_chance_are_not_believed():
    chips = [0, 3000, 3000, 0]
    assert Mean.of(chips, [0, 0, 1, 1]).margin == pytest.approx(students(chips))


@pytest.mark.parametrize("series", [3, 12])
def test_the_interval_covers_the_truth_though_a_series_shares_its_luck(series):
    rng, labels = np.random.default_rng(1), np.repeat(range(series), 10)
    runs = rng.normal(size=(1500, series))[:, labels] + rng.normal(size=(1500, len(labels)))
    means = [Mean.of(run, labels) for run in runs]
    assert 0.935 < np.mean([abs(each.value) <= each.margin for each in means]) < 0.975
