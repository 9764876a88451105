from collections import Counter

import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from holdem.cards import parse_cards
from holdem.rules import Rules
from replays.analysis import Analysis
from replays.read import read_games
from replays.reports.advice import advise
from replays.reports.leaks import find_leaks
from replays.reports.scouting import ANY, Rate, Tendencies
from replays.store.store import open_store
from strategy.equity.calculator import Method, equity
from strategy.ranges import Range


def leaks_of(*paths):
    with open_store() as store:
        store.add(read_games(paths))
        return find_leaks(store)


def nets(groups):
    return {where: flow.chips.net for where, flow in groups.items()}


def test_three_known_hands(data):
    hero = leaks_of(data / "gg.txt")["Hero"]
    assert hero.total.chips[:3] == (3, 450 + 7, 900)
    assert nets(hero.by_position) == {"button": 450, "big blind": -893}
    assert nets(hero.by_street) == {"preflop": -900, "flop": 450, "river": 7}
    assert nets(hero.by_ending) == {"without showdown": 450, "at showdown": -893}
    assert nets(hero.by_opponent) == {
        "aaaa01": -1000,
        "30155600": 7.5,
        "eeee05": 50,
        "bbbb02": 100,
        "cccc03": 400,
    }, "the side pot came from one rival, while the main pot went to another"
    assert [(loss.hand, loss.net, loss.big_blinds) for loss in hero.costliest] == [
        ("BR9002", -900, -18)
    ]


def test_the_expectation_takes_each_pot_at_its_own_equity(data):
    def share(*hands):
        ranges = [Range.parse(hand) for hand in ("KhKs", *hands)]
        dead = () if len(hands) == 2 else parse_cards("AcAd")
        return equity(ranges, dead=dead, method=Method.EXACT).equities[0]

    all_ins = leaks_of(data / "gg.txt")["Hero"].all_ins
    expected = 3000 * share("AcAd", "QcQd") + 200 * share("QcQd") - 1100
    assert (all_ins.hands, all_ins.net) == (1, -900), "the hand checked to the river is not one"
    assert all_ins.expected == pytest.approx(expected, abs=0.01)


def test_every_split_adds_up_to_the_chips_won(save, replay):
    (game,) = read_games([path := save("g.json", replay)])
    won, dropped = Counter(), 0
    for hand in game.hands:
        dropped += sum(hand.contributions) - sum(hand.payouts)
        for seat, left in zip(hand.seats, hand.final_stacks, strict=True):
            won[seat.name] += left - seat.stack
    leaks = leaks_of(path)
    for name, each in leaks.items():
        assert each.total.chips.net == won[name]
        for groups in each.splits.values():
            assert sum(nets(groups).values()) == pytest.approx(won[name], abs=dropped + 0.1)
        for rival, net in nets(each.by_opponent).items():
            assert nets(leaks[rival].by_opponent)[name] == -net
    assert sum(each.all_ins.luck for each in leaks.values()) == pytest.approx(0, abs=dropped + 0.1)


def advice(**rates):
    profile = Tendencies({(name, ANY): Rate(*counts) for name, counts in rates.items()})
    return [str(each) for each in advise(profile)]


def test_advice_needs_evidence_and_shows_it():
    assert advice(fold_to_bet=(2, 2)) == advice(fold_to_bet=(29, 29)) == []
    assert advice(fold_to_bet=(35, 50)) == []
    assert advice(fold_to_bet=(700, 1000)) == [
        "Folds to 70% of postflop bets (700 of 1,000): bluff often, and stop if raised."
    ]


def test_a_shover_is_not_taken_for_a_calling_station():
    assert "seldom bluff" in advice(fold_to_bet=(100, 500), shove=(5, 100))[0]
    (only,) = advice(fold_to_bet=(100, 500), shove=(96, 100))
    assert only.startswith("96% of raises are all-in (96 of 100)")


def test_simulate_and_analyse_give_the_same_margins_by_series(tmp_path):
    match = Match(resolve_bot("stabber"), load_field("open"), seed=1, rules=Rules(rounds=4))
    run = simulate(match, 100, out=tmp_path)
    with open_store() as store:
        store.add(read_games([tmp_path]))
        players = {each.name: each for each in Analysis.of(store).players}
    for each in run.leaderboard():
        assert players[each.name].standing.score == pytest.approx(each.chips)
    hero = players["stabber"]
    assert hero.leaks.total.chips.margin == pytest.approx(100 * hero.standing.score.margin, 1e-3)
