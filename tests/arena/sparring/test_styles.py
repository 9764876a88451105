from collections import Counter

import numpy as np
import pytest

from arena.fields import FIELD_NAMES, load_field
from arena.sparring.styles import OPEN_STYLES, STYLES, draw_training_bot, hybrid
from arena.table import play_game
from holdem.betting import Betting
from holdem.cards import parse_cards
from holdem.hand import Kind, Street
from holdem.player import Turn
from holdem.rules import Move, Rules
from strategy.statistics import Facing, Statistics

HOLE, FLOP = parse_cards("Tc9d"), parse_cards("Kd9h4s")


def draw(style, seed=0):
    return STYLES[style](np.random.default_rng(seed))


def play(bots, seed, **options):
    return play_game(bots, [bot.name for bot in bots], seed=seed, **options).hands


@pytest.mark.parametrize("source", [*FIELD_NAMES, "training"])
def test_every_move_is_legal(source):
    rng = np.random.default_rng(1)
    for seed in range(24):
        seats, stack = 2 + seed % 8, (47, 300, 1500)[seed % 3]
        if source == "training":
            bots = [draw_training_bot(rng) for _ in range(seats)]
        else:
            bots = load_field(source).draw(rng, seats)
        for hand in play(bots, seed, rules=Rules(rounds=8, stack=stack, ante=seed % 2)):
            for index, action in enumerate(hand.actions):
                if not action.kind.is_forced:
                    offer = Betting.after(hand.before(index), action.seat).offer
                    assert offer.allows(Move(action.kind, action.amount))


def test_random_is_the_testers_bot(spot):
    bot, free = draw("random"), spot(0, stack=64)
    seeds = np.random.default_rng(0).integers(2**63, size=6000).tolist()
    moves = Counter(bot.move(free, HOLE, (), seed) for seed in seeds)
    assert moves.pop(Move(Kind.FOLD)) == pytest.approx(2000, abs=130)
    assert set(moves) == {Move(Kind.RAISE, amount) for amount in range(60, 65)}
    assert list(moves.values()) == pytest.approx([800] * 5, abs=100)
    assert {bot.move(spot(1500), HOLE, (), seed).kind for seed in range(50)} == {Kind.FOLD}


def test_fish_always_calls_and_failed_always_folds(spot):
    for betting in (spot(), spot(0), spot(1500)):
        assert draw("fish").move(betting, HOLE, (), 0) == Move(Kind.CALL, betting.offer.call)
        assert draw("failed").move(betting, HOLE, (), 0) == Move(Kind.FOLD)


@pytest.fixture(scope="module")
def open_hands():
    rng = np.random.default_rng(2)
    return [hand for seed in range(120) for hand in play(load_field("open").draw(rng, 9), seed)]


def test_the_styles_play_as_they_are_named(open_hands):
    seen = Statistics()
    for hand in open_hands:
        seen.observe(hand)
    assert set(seen) == set(OPEN_STYLES)
    assert seen["maniac"].pfr > 0.45
    assert seen["tight"].vpip < 0.25 and seen["tight"].pfr > 0.05
    assert seen["stabber"].vpip > 0.4 and seen["stabber"].pfr < 0.06
    assert seen["stabber"].rates()[Street.FLOP, Facing.NOTHING, Kind.RAISE] > 0.5
    assert seen["station"].vpip > 0.5 and seen["station"].pfr < 0.01
    assert seen["shover"].raise_share > 0.99
    trapper = seen["trapper"].rates()[Street.FLOP, :, Kind.RAISE]
    assert trapper[Facing.BET] > trapper[Facing.NOTHING]


def test_the_min_raiser_only_min_raises(open_hands):
    raises = [
        (action.amount, Betting.after(hand.before(index), action.seat).offer.min_raise)
        for hand in open_hands[:800]
        for index, action in enumerate(hand.actions)
        if action.kind is Kind.RAISE and hand.seats[action.seat].name == "min-raiser"
    ]
    assert len(raises) > 50 and all(amount == least for amount, least in raises)


def test_the_trapper_calls_down_a_frequent_bettor(spot):
    def folds(image):
        betting = spot(0, 0, 60)
        betting.image[betting.aggressor] = image
        hole = parse_cards("4c3d")
        return sum(draw("trapper", n).move(betting, hole, FLOP, n).kind == 0 for n in range(40))

    assert folds(0.9) < 10 < 25 < folds(0.1)


def test_a_hybrid_changes_style_at_the_flop(spot):
    bot = hybrid(draw("fish"), draw("failed"))
    assert bot.move(spot(), HOLE, (), 0).kind is Kind.CALL
    assert bot.move(spot(0, 0), HOLE, FLOP, 0).kind is Kind.FOLD


def test_the_training_population_is_broad():
    rng, seen, kinds = np.random.default_rng(3), Statistics(), set()
    for table in range(40):
        bots = [draw_training_bot(rng) for _ in range(9)]
        kinds |= {bot.name for bot in bots}
        for hand in play([bot.named(f"{table} {n}") for n, bot in enumerate(bots)], table):
            seen.observe(hand)
    assert kinds == {*STYLES, "generic", "hybrid"}
    tightest, loosest = np.quantile([player.vpip for player in seen.values()], [0.1, 0.9])
    assert tightest < 0.15 and loosest > 0.55


def test_a_strategy_plays_as_the_bot_does_at_the_fast_table():
    bots = [draw("station", 5), draw("fish"), draw("maniac")]
    strategy, asked = bots[0].strategy(seed=0), 0
    for seed in range(5):
        strategy.start_game(Rules(), [bot.name for bot in bots], 0)
        for hand in play(bots, seed):
            for index, action in enumerate(hand.actions):
                if action.seat == 0 and not action.kind.is_forced:
                    turn = Turn(hand.before(index), 0, Betting.after(hand.before(index), 0).offer)
                    assert strategy.decide(turn) == Move(action.kind, action.amount)
                    asked += 1
            strategy.observe(hand)
    assert asked > 30
