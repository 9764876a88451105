import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdem.cards import CLASS_NAMES, parse_cards
from holdem.errors import UsageError
from strategy.ranges import Range

PIECES = [*"AKT92shco+-:%,. 015e", "top", "10", "AKs", "AKo", "QQ", "Ah", "random", "٣", "\n", "İ"]


def classes(text):
    return {CLASS_NAMES[cell] for cell in np.flatnonzero(Range.parse(text).class_weights)}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("JJ+", "JJ QQ KK AA"),
        ("44-22", "22 33 44"),
        ("22 - 44", "22 33 44"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("KJ+", "KJs KJo KQs KQo"),
        ("A4o-A2o", "A2o A3o A4o"),
        ("T8s-75s", "T8s 97s 86s 75s"),
        ("ka", "AKs AKo"),
        ("A10s, 1010", "ATs TT"),
        ("AA KK,,QQ,", "AA KK QQ"),
        ("QQ+, KK:0", "QQ AA"),
        ("top 3%", "AA KK QQ JJ AKs AKo"),
        ("TOP3 %, 72o", "AA KK QQ JJ AKs AKo 72o"),
        ("0.01%", "AA"),
    ],
)
def test_notation(text, names):
    assert classes(text) == set(names.split())


@pytest.mark.parametrize(
    ("text", "combinations"),
    [
        ("AhKd", 1),
        ("AK", 16),
        ("AKo:0.5", 6),
        ("AKo : 25%", 3),
        ("AK, AK, AhKh:.5", 15.5),
        ("top 3%:0.5", 20),
        ("random", 1326),
        ("top 100%", 1326),
    ],
)
def test_weights(text, combinations):
    assert Range.parse(text).combinations == combinations


@pytest.mark.parametrize(
    "token",
    "AX A AAs AhAh AhK AhKd+ AKs-AQo AKs-72s 99-AKs 22++ AK:2 AK:-1 AK:nan AK: :1 0% 101%".split(),  # noqa: SIM905
)
def test_a_bad_token_is_named(token):
    with pytest.raises(UsageError) as refusal:
        Range.parse(f"QQ+, {token}, 76s")
    assert repr(token) in str(refusal.value)


@pytest.mark.parametrize("text", ["", " , ", "AA:0"])
def test_an_empty_range_is_refused(text):
    with pytest.raises(UsageError, match="hand"):
        Range.parse(text)


@pytest.mark.parametrize("weights", [[1.0], np.full(1326, np.nan), np.full(1326, -1), [[1] * 1326]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(UsageError, match="1,326"):
        Range(weights)


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12))
def test_any_text_is_a_range_or_a_clear_error(text):
    try:
        parsed = Range.parse(text)
    except UsageError as error:
        assert "range" in str(error)
    else:
        assert 0 < parsed.weights.max() <= 1


@pytest.mark.parametrize("text", ["1" * 100_000, " " * 100_000 + "x", "AA:" + "1" * 100_000 + "x"])
def test_a_huge_token_gets_a_short_error(text):
    with pytest.raises(UsageError) as refusal:
        Range.parse(text)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("seed", range(20))
def test_a_written_range_reads_back(seed):
    rng = np.random.default_rng(seed)
    weights = Range.of_classes(rng.choice([0, 0, 0.25, 1, 1], 169)).weights.copy()
    weights[rng.choice(1326, seed)] = 1e-7
    assert Range.parse(str(Range(weights))) == Range(weights)


def test_writing_is_short():
    assert str(Range.parse("AA,KK,QQ,77,66,A5s,A4s,A3s,KQo")) == "QQ+,77-66,A5s-A3s,KQo"


def test_known_cards_leave_the_range():
    villain = Range.parse("AK,AQ,QQ,JJ,TT,99").without(parse_cards("KsKhAd7c2c"))
    assert villain.combinations == 18 + 24
    assert Range.of_hole(parse_cards("KdAh")) == Range.parse("AhKd")


def test_a_range_crosses_processes():
    assert pickle.loads(pickle.dumps(Range.parse("22+"))) == Range.parse("22+")
