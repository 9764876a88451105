"""The search of the hero's later decisions, and the tiers of strength that it walks over."""

import random
from functools import cache

import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import call, fold
from holdem.cards import format_cards
from holdem.hand import Kind
from holdem.rules import Rules
from scripts.make_tiers import census
from strategy.config import Config
from strategy.opponents.model_file import shipped_model
from strategy.opponents.network import Choice
from strategy.opponents.tiers import CENSUS
from strategy.search.planner import Planner
from tests.spots import play_as_hero, rule_bots, trait, turn_after


def test_the_shipped_tiers_are_those_that_the_script_counts():
    with np.load(CENSUS) as shipped:
        for name, counted in census(100_000).items():
            assert np.abs(shipped[name] - counted).mean() < 0.006, name


def test_the_cards_to_come_keep_the_share_of_each_tier():
    tiers = shipped_model().tiers
    for onward in tiers["onward"]:
        assert tiers["shares"] @ onward == pytest.approx(tiers["shares"], abs=1e-5)
    assert tiers["shares"] @ tiers["beaten"][0] @ tiers["shares"] == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("line", "cards"),
    [("c f c c", 3), ("c c c c c", 3), ("90 f c c 100 c c", 4), ("c f c c c c c c", 5)],
)
def test_over_many_deals_its_values_are_those_of_playing_the_cards_out(line, cards):
    dice, planner, pairs = random.Random(0), Planner(Config(quick_rollouts=0), seed=1), []
    for _ in range(60):
        deck = dice.sample(range(52), 2 + cards)
        turn = turn_after(line, format_cards(deck[:2]), format_cards(deck[2:]))
        rollouts = planner.think(turn).ensemble.first
        bet = [rollouts.usual_moves[Choice.HALF_POT]]
        values = *rollouts.look_ahead(bet).values(), rollouts.play(bet, 1500, 1)[0].mean()
        pairs.append(np.array(values) / rollouts.betting.pot)
    ahead, played = np.transpose(pairs)
    assert ahead.mean() == pytest.approx(played.mean(), abs=0.15)
    assert np.corrcoef(ahead, played)[0, 1] > 0.9


@cache
def after_meeting_players_who_give_up_on_the_river():
    """They call any bet of up to five blinds until then, and fold to any bet there."""
    rules = [fold(c.RIVER, c.FACING_BET), call(c.to_call <= 5), fold()]
    planner = Planner(Config(edge_scale=0), seed=1)
    for seed in range(4):
        play_as_hero(planner, [SparringBot("quitter", rules)] * 2, seed, Rules(stack=6000))
    return planner


def test_it_builds_a_pot_with_nothing_where_it_can_take_it_later():
    planner = after_meeting_players_who_give_up_on_the_river()
    thought = planner.think(turn_after("c f c c", "3h2d", "KdJh8c", (6000,) * 3, round_number=20))
    chosen = next(each for each in thought.values if each.move == thought.choice)
    assert chosen.move.kind is Kind.RAISE
    assert chosen.fold_rate < 0.3
    assert chosen.value > 1.5 * thought.betting.pot


def test_a_trait_is_of_the_hands_that_reach_its_spot():
    planner = Planner(Config(quick_rollouts=0), seed=1)
    for seed in range(3):
        play_as_hero(planner, rule_bots("tight", "tight"), seed, Rules(stack=6000))
    read = planner.rivals.reads[1]
    assert trait(read, "bet_folds") < trait(read, "folds_to_overbet") - 0.3
