import numpy as np
import pytest
from scipy.special import expit

from arena.sparring.bot import SparringBot
from arena.sparring.rules import Play, Rule, call
from learning.clones.boosting import Question, boost
from learning.forest import box_tree
from strategy.features import feature_names


def chance_in_c(forest, rows):
    return SparringBot("test", [Rule(Play.FOLD, forest=forest), call()]).chances(rows)[:, 0]


@pytest.fixture
def rows():
    return np.random.default_rng(0).random((2000, len(feature_names())), np.float32)


def test_c_walks_the_trees_as_lightgbm_does(rows):
    # Neighbouring floats put LightGBM's threshold between two float32 values.
    rows[:, 7] = np.where(rows[:, 7] < 0.5, np.float32(0.3), np.nextafter(np.float32(0.3), 1))
    yes = (rows[:, 7] > np.float32(0.3)) & (rows[:, 3] + rows[:, 40] > 0.8)
    question = Question(trees=10, leaves=8, unused=("street", "pot"))
    first = boost(question, rows, yes)
    second = boost(question, rows, ~yes, start=first)
    for answer in (first, second):
        assert chance_in_c(answer.forest, rows) == pytest.approx(expit(answer.log_odds), abs=1e-5)


def test_a_trend_holds_against_the_data(rows):
    yes = (rows[:, 1] > 0.3) & (rows[:, 1] < 0.7)
    forest = boost(Question(20, 8, trends={"to_call": 1}), rows, yes).forest
    sweep = np.tile(rows[0], (50, 1))
    sweep[:, 1] = np.linspace(0, 2, 50)
    chances = chance_in_c(forest, sweep)
    assert np.all(np.diff(chances) >= 0) and chances[-1] > chances[0] + 0.2


@pytest.mark.parametrize(
    ("count", "yes", "chance"), [(0, True, 0.5), (99, True, 1), (99, False, 0)]
)
def test_a_question_with_one_answer(rows, count, yes, chance):
    forest = boost(Question(5, 4), rows[:count], np.full(count, yes)).forest
    assert chance_in_c(forest, rows) == pytest.approx(chance, abs=0.001)


def test_a_box_tree_acts_only_inside_its_box(rows):
    inside = (rows[:, 2] > 0.25) & (rows[:, 2] <= 0.75) & (rows[:, 9] <= 0.5)
    chances = chance_in_c(box_tree({2: (0.25, 0.75), 9: (-1, 0.5)}, 20), rows)
    assert chances == pytest.approx(np.where(inside, 1, 0.5))
