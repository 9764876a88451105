import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.verdicts import RatedMove, Verdict, accuracy, cost, insight, judge
from holdem.hand import Kind
from holdem.rules import Move


def options(**plays):
    """Each play is `verb=(frequency, ev)`."""
    return {
        verb: RatedMove(Move(Kind.CALL, place), verb.strip("_"), verb.strip("_"), *figures)
        for place, (verb, figures) in enumerate(plays.items())
    }


def graded(plays, verb):
    return judge([*plays.values()], plays[verb]), insight([*plays.values()], plays[verb])


def test_the_draw_that_raises_68_and_calls_32():
    plays = options(fold=(0, 0), call=(0.32, 4.1), raise_=(0.68, 4.1))
    assert graded(plays, "raise_") == ("GREAT", "Raise is the main play (68%)")
    assert graded(plays, "call") == ("GOOD", "Call is solid (32%), though raise is the main play")
    assert graded(plays, "fold") == ("BLUNDER", "Big miss: raise was the play")


@pytest.mark.parametrize(
    ("share", "verdict"),
    [(0.5, "GREAT"), (0.45, "GREAT"), (0.4499, "GOOD"), (0.15, "GOOD"), (0.1499, "OKAY")],
)
def test_boundaries_of_frequency(share, verdict):
    # Inside the strategy the cost does not count.
    assert graded(options(check=(share, -9), bet=(1 - share, 0)), "check")[0] == verdict


@pytest.mark.parametrize(
    ("lost", "verdict"),
    [(0.001, "IFFY"), (1.499, "IFFY"), (1.5, "MISTAKE"), (2.999, "MISTAKE"), (3, "BLUNDER")],
)
def test_boundaries_of_cost(lost, verdict):
    plays = options(check=(1, 4.1), bet=(0, 4.1 - lost))
    assert graded(plays, "bet")[0] == verdict
    assert cost([*plays.values()], plays["bet"]) == lost


def test_the_top_two_within_ten_points_are_a_close_spot():
    plays = options(fold=(0.1, -0.1), call=(0.4, 0), raise_=(0.5, 0))
    for verb in ("call", "raise_"):
        assert graded(plays, verb) == ("GREAT", "Close spot: both plays are solid")
    assert graded(plays, "fold")[0] == "OKAY"


@pytest.mark.parametrize(("share", "ev"), [(0, 4.1), (0.05, 4.1), (0, 4.2), (0, 4.06)])
def test_an_action_as_good_as_the_best_is_never_marked_down(share, ev):
    plays = [*options(check=(1 - share, 4.1), bet=(share, ev)).values()]
    assert (judge(plays, plays[1], 0.05), cost(plays, plays[1], 0.05)) == ("GOOD", 0)
    assert insight(plays, plays[1], 0.05) == "Bet earns as much as check, the main play"


def test_a_size_is_named_when_there_is_a_choice_of_sizes():
    small = RatedMove(Move(Kind.RAISE, 50), "bet", "bet 50", 0, 1)
    large = RatedMove(Move(Kind.RAISE, 150), "bet", "bet 150", 1, 1.2)
    assert insight([small, large], small) == "Small miss: bet 150 was the play"


def test_accuracy_counts_great_and_good():
    assert accuracy(Verdict) == pytest.approx(100 / 3)
    assert accuracy([]) is None


@given(st.lists(st.tuples(st.integers(0, 9), st.floats(-50, 50)), min_size=3, max_size=3))
def test_an_insight_never_holds_a_decimal(figures):
    shares = [share + (place == 0) for place, (share, _) in enumerate(figures)]
    rows = [(share / sum(shares), ev) for share, (_, ev) in zip(shares, figures, strict=True)]
    plays = options(**dict(zip(("fold", "call", "raise_"), rows, strict=True)))
    for verb in plays:
        assert not re.search(r"\d\.\d", graded(plays, verb)[1])
