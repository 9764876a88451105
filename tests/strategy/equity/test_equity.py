import json
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from holdem.cards import CLASS_NAMES, COMBOS, parse_cards
from holdem.errors import UsageError
from holdem.ranking import Ranking, rank
from holdem.system.cpu import capped, cpu_levels
from strategy.equity import Method, equity
from strategy.equity.enumeration import Enumerator
from strategy.equity.matchup import Matchup
from strategy.equity.sampling import Sampler
from strategy.ranges import Range
from strategy.strength.all_in import heads_up, three_way

R = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,65s,ATo+,KTo+,QTo+,JTo"
KNOWN = [
    (["AA", "AKs"], "", 0.878595),
    (["AA", "QQ"], "", 0.815471),
    (["AKs", "QQ"], "", 0.460485),
    (["AKo", "QQ"], "", 0.432423),
    (["AhQd", R], "QsJh2h", 0.755810),
    (["AhQd", R, R], "QsJh2h", 0.589578),
]
SMALL = [
    (["AA,KK:0.3,AKs", "AK:0.2,QQ"], "Ks7h2h3d", ""),
    (["AhKh,7d7c", "JTs:0.5,98s", "77,AKs:0.1"], "Qh7h8s2c", "Ac"),
    (["AKs", "AKs", "QQ,AsKs:0.5", "J9s"], "KhKdQsQh2d", ""),
    (["JJ", "T9s"], "2c2d2h", ""),
    (["43s", "J9s,A4s"], "KsKhQsQh", ""),
]


def ranges(texts):
    return [Range.parse(text) for text in texts]


def plain_equity(texts, board, dead, ranking):
    """Equities and ties, one showdown at a time."""
    held = [
        [(COMBOS[combo], weight) for combo, weight in enumerate(each.weights) if weight]
        for each in ranges(texts)
    ]
    tally = np.zeros((2, len(texts)))
    for deal in product(*held):
        out = [*board, *dead, *(card for hole, _ in deal for card in hole)]
        if len(set(out)) == len(out):
            for runout in combinations(set(range(52)) - set(out), 5 - len(board)):
                ranks = np.array([rank(hole + board + runout, ranking) for hole, _ in deal])
                best, weight = ranks == ranks.max(), prod(weight for _, weight in deal)
                tally += weight * np.array([best / best.sum(), best * (best.sum() > 1)])
    return tally / tally[0].sum()


@pytest.mark.parametrize(("texts", "board", "expected"), KNOWN)
def test_known_equities(texts, board, expected):
    held, cards = ranges(texts), parse_cards(board)
    for exact in (equity(held, cards), Enumerator(Matchup(held, cards)).equities()):
        assert (round(exact.equities[0], 6), exact.stderr, exact.trials) == (expected, 0, 0)
    sampled = equity(held, cards, method=Method.SAMPLED, stderr=5e-4)
    assert 0 < sampled.stderr <= 5e-4
    assert sampled.equities[0] == pytest.approx(expected, abs=2e-3)


def test_queens_against_a_range_of_three_classes():
    assert round(equity(ranges(["QQ", "AA,AK"])).equities[0], 3) == 0.458


def test_a_very_small_error_is_reached_by_enumeration():
    held, board = [Range.full()] * 2, parse_cards("2c7d9s")
    assert equity(held, board, stderr=1e-3).trials > 0
    assert equity(held, board, stderr=1e-6).trials == 0


def test_six_ways_is_sampled():
    found = equity(ranges(["AhQd"] + [R] * 5), parse_cards("QsJh2h"))
    assert found.trials and sum(found.equities) == pytest.approx(1)
    assert found.equities[0] == pytest.approx(0.3126, abs=7e-4)


@pytest.mark.parametrize("ranking", Ranking)
@pytest.mark.parametrize(("texts", "board", "dead"), SMALL)
def test_both_methods_agree_with_a_plain_count(texts, board, dead, ranking):
    board, dead = parse_cards(board), parse_cards(dead)
    shares, ties = plain_equity(texts, board, dead, ranking)
    for method, margin in ((Method.EXACT, 1e-6), (Method.SAMPLED, 4e-3)):
        found = equity(ranges(texts), board, dead=dead, method=method, stderr=5e-4, ranking=ranking)
        assert found.equities == pytest.approx(shares, abs=margin)
        assert found.ties == pytest.approx(ties, abs=margin)


def test_large_work_is_split_without_changing_the_answer(monkeypatch):
    matchup = Matchup(ranges(["QQ+,AK", "TT+", R]), parse_cards("7s7h2d"))
    whole = Enumerator(matchup).equities()
    monkeypatch.setattr("strategy.equity.enumeration._WORK_A_CALL", 50_000)
    assert Enumerator(matchup).equities().equities == pytest.approx(whole.equities)


@pytest.mark.parametrize("texts", [["AhQd", R, R], ["QQ+,AK:0.3"] * 4])
def test_the_standard_error_is_honest(texts):
    held, board = ranges(texts), parse_cards("QsJh2h")
    truth = equity(held, board, method=Method.EXACT).equities[0]
    runs = [equity(held, board, method=Method.SAMPLED, stderr=1, seed=seed) for seed in range(200)]
    scores = [(run.equities[0] - truth) / run.stderrs[0] for run in runs]
    assert abs(np.mean(scores)) < 0.25 and 0.85 < np.std(scores) < 1.15


def test_nine_ranges_that_barely_fit_share_alike():
    found = equity(ranges(["TT+,AK"] * 9), stderr=3e-3)
    assert found.equities == pytest.approx([1 / 9] * 9, abs=0.012)


def test_a_seed_fixes_the_sample():
    first, again, other = (equity(ranges([R] * 4), stderr=0.01, seed=seed) for seed in (1, 1, -2))
    assert first == again != other


@pytest.mark.parametrize("method", [Method.EXACT, Method.SAMPLED])
def test_every_vector_level_gives_the_same_answer(method):
    held, answers = ranges(["AK:0.3,77", "JJ+:0.7,98s", R]), set()
    for level in cpu_levels():
        with capped(level):
            answers.add(equity(held, parse_cards("Ts9s7h"), method=method, stderr=2e-3))
    assert len(answers) == 1


@pytest.mark.parametrize("ranking", Ranking)
def test_the_vector_ranks_are_the_plain_ranks(ranking):
    rng = np.random.default_rng(0)
    decks = [range(52), range(36, 52), range(0, 52, 4), [*range(0, 24, 2), 48, 50]]
    for deck, level in product(decks * 10, cpu_levels()):
        board = tuple(rng.choice(deck, 5, replace=False).tolist())
        with capped(level):
            dealt = Sampler(Matchup([Range.full()] * 2, board, (), ranking), 0).showdowns(256)
        expected = [rank(COMBOS[combo] + board, ranking) for combo in dealt.combos.flat]
        assert dealt.ranks.ravel().tolist() == expected


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    ("texts", "board", "named"),
    [
        (["AhKd", "AhQc"], "", "range 2, 'AhQc'"),
        (["KK", "AA"], "AsAhAd", "range 2, 'AA'"),
        (["AA", "AA", "AA"], "", "range 3, 'AA'"),
        (["KK+"] * 5, "2c3d4h", "range 5, 'KK\\+'"),
    ],
)
def test_an_impossible_deal_names_a_range(texts, board, named, method):
    with pytest.raises(UsageError, match=named):
        equity(ranges(texts), parse_cards(board), method=method)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (1, {}, "2 to 9"),
        (10, {}, "2 to 9"),
        (2, {"board": (0, 1)}, "a board has"),
        (2, {"board": (0, 1, 99)}, "not a card"),
        (2, {"board": (0, 1, 2), "dead": (2,)}, "twice"),
        (2, {"dead": range(40)}, "dead"),
        (4, {"stderr": float("nan")}, "above 0"),
        (6, {"method": Method.EXACT}, "sample instead"),
    ],
)
def test_bad_arguments_are_refused(players, options, message):
    with pytest.raises(UsageError, match=message):
        equity([Range.full()] * players, **options)


def test_the_heads_up_table_is_what_enumeration_gives():
    table = heads_up()
    assert table.deals.sum() == 1326 * 1225
    assert np.abs(table.equities + table.equities.T - 1).max() < 1e-7
    for first, second in np.random.default_rng(0).integers(169, size=(20, 2)):
        found = Enumerator(Matchup(ranges([CLASS_NAMES[first], CLASS_NAMES[second]]))).equities()
        assert table.equities[first, second] == pytest.approx(found.equities[0], abs=1e-7)
        assert table.ties[first, second] == pytest.approx(found.ties[0], abs=1e-7)


@pytest.mark.parametrize("name", ["AA", "AKo", "88", "KQs", "76s", "72o"])
def test_the_three_way_fit_is_close(name):
    cell, rivals = CLASS_NAMES.index(name), ranges(["top 25%", "top 10%"])
    held = [heads_up().deals[cell] * rival.class_weights for rival in rivals]
    first, second = (three_way().factors[cell] @ each / each.sum() for each in held)
    sampled = equity([Range.parse(name), *rivals], stderr=1e-3).equities[0]
    assert three_way().scales[cell] @ (first * second) == pytest.approx(sampled, abs=0.015)


def test_the_command(felted):
    printed = json.loads(felted("equity", "AhQd", R, R, "--board", "QsJh2h", "--json").stdout)
    assert (round(printed["equities"][0], 6), printed["stderr"]) == (0.589578, 0)
    assert "Standard error" in felted("equity", *["random"] * 4, "--stderr", 0.01).stdout


def test_the_command_names_a_range_as_it_was_typed(felted):
    assert "'top 0.4%'" in felted("equity", "AA", "AA", "top 0.4%", status=2).stderr
