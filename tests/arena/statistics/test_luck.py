from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from arena.fields import load_field
from arena.sparring.bot import SparringBot
from arena.sparring.rules import ALL_IN, bet
from arena.sparring.styles import STYLES
from arena.statistics.estimate import without_luck
from arena.statistics.luck import LuckMeter
from arena.table import play_game
from arena.table.engine import play_engine_game
from bot.player import FeltedPlayer
from holdem.betting import Betting
from holdem.cards import parse_cards
from holdem.errors import UsageError
from holdem.ranking import Ranking, rank
from holdem.rules import Rules

SHOVER = SparringBot("shover", [bet(ALL_IN)])


def lucky_games(style, strangers, games, rules, samples):
    """The hero's chips and luck. The first `strangers` seats are modelled by their habits."""
    chips, luck = [], []
    for seed in range(games):
        if seed % 100 == 0:
            rng = np.random.default_rng(seed)
            bots = [STYLES[style](rng), *load_field("mixed").draw(rng, 4)]
            bots = [replace(bot, trials=0) for bot in bots]
            meter = LuckMeter([None] * strangers + bots[strangers:], samples)
        game = play_game(bots, "ABCDE", seed=seed, rules=rules)
        chips.append(game.final_stacks[0])
        luck.append(meter.measure(game, range(5), seed))
    return np.array(chips, float), np.array(luck)


@pytest.mark.parametrize(
    ("style", "strangers"), [("maniac", 0), ("maniac", 1), ("failed", 1), ("tight", 2), ("fish", 5)]
)
def test_luck_averages_zero_however_poor_the_models_are(style, strangers):
    _, luck = lucky_games(style, strangers, 1000, Rules(rounds=5, stack=600, ante=5), samples=4)
    assert np.abs(stats.ttest_1samp(luck, 0).statistic).max() < 3.5


def test_luck_explains_most_of_a_result():
    chips, luck = lucky_games("trapper", 1, 200, Rules(rounds=20), samples=24)
    assert without_luck(chips, luck, np.arange(200) // 10).var() < chips.var() / 2


def test_the_luck_of_a_blind_all_in_is_what_it_won():
    deck = parse_cards("7c2d AhAs 7d7h2c9sKd")
    game = play_game([SHOVER] * 2, "AB", seed=0, rules=Rules(rounds=1), decks=[deck])
    luck = LuckMeter([SHOVER] * 2, 10_000).measure(game, [0, 1], seed=0)
    assert luck[0] == pytest.approx(1500, abs=60)


@pytest.mark.parametrize(("ranking", "won"), [(Ranking.TESTER, 1500), (Ranking.PYPI, -1500)])
def test_luck_follows_the_games_ranking(ranking, won):
    wheel, rules = parse_cards("As2d KhQc 3c4h5sKd9h"), Rules(rounds=1, ranking=ranking)
    game = play_game([SHOVER] * 2, "AB", seed=0, rules=rules, decks=[wheel])
    luck = LuckMeter([SHOVER] * 2, 10_000).measure(game, [0, 1], seed=0)
    assert luck[0] == pytest.approx(won, abs=60)


def test_a_game_on_pypokerengine_has_the_ranking_by_which_it_was_paid():
    players = [FeltedPlayer(SHOVER.strategy(0)) for _ in range(4)]
    games = [play_engine_game(players, "ABCD", seed=seed, rules=Rules(1)) for seed in range(60)]
    differs = 0
    for game in games:
        (hand,) = game.hands
        ours, usual = (
            Betting.after(hand).settle([rank(seat.hole + hand.board, each) for seat in hand.seats])
            for each in (game.rules.ranking, Ranking.TESTER)
        )
        assert ours == hand.payouts
        differs += usual != ours
    assert differs


@pytest.mark.parametrize(
    ("seating", "seats", "samples"),
    [([0, 2], 2, 1), ([0, 0], 2, 1), ([0, 1, 2], 3, 1), ([0, 1], 2, 0)],
)
def test_bad_arguments_do_not_reach_c(seating, seats, samples):
    game = play_game([SHOVER] * 2, "AB", seed=0)
    with pytest.raises(UsageError):
        LuckMeter([None] * seats, samples).measure(game, seating, seed=0)


def test_the_weights_of_luck_are_learnt():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 1000, (400, 3))
    chips = 2000 + luck @ [1.5, -0.5, 0] + rng.normal(0, 10, 400)
    assert without_luck(chips, luck, np.arange(400) // 10) == pytest.approx(2000, abs=50)


def test_fitting_the_weights_adds_no_bias_even_to_short_skewed_runs():
    rng, errors = np.random.default_rng(0), []
    for _ in range(3000):
        luck = 1000 * (rng.exponential(size=(12, 1)) - 1)
        chips = luck[:, 0] ** 2 / 1000  # of mean 1000; a fit on all twelve would say about 650
        errors.append(without_luck(chips, luck, np.arange(12) // 2).mean() - 1000)
    assert abs(np.mean(errors)) < 3 * stats.sem(errors) < 100
