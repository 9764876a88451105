"""The opponents that fight back."""

from itertools import pairwise

import numpy as np
import pytest

from arena.fields import load_field
from arena.table import play_game
from arena.training.prober import prober
from holdem.betting import Betting
from holdem.cards import COMBOS, parse_cards
from holdem.hand import Kind
from holdem.rules import Rules
from tests.spots import turn_after

SOLID = load_field("solid").draw(np.random.default_rng(0), 1)[0]


def folds_to_seat_0(style, hero):
    """How often the style gives up to the bets of a player who bets anything."""
    rng, answers = np.random.default_rng(0), []
    for seed in range(25):
        bots = [prober(rng), *load_field("ambush").only(style).draw(rng, 2)]
        for hand in play_game(
            bots, list("abc"), seed=seed, rules=Rules(stack=9000), hero=hero
        ).hands:
            for bet, answer in pairwise(hand.actions):
                if bet.seat == 0 and bet.kind is Kind.RAISE:
                    answers.append(answer.kind is Kind.FOLD)
    return np.mean(answers)


@pytest.mark.parametrize("style", load_field("ambush").players)
def test_an_ambusher_picks_on_the_hero_alone(style):
    assert folds_to_seat_0(style, hero=0) < folds_to_seat_0(style, hero=1) - 0.04


def kinds_after(line, holes, stacks=(1500,) * 9):
    betting = Betting.after(turn_after(line, "2c3d", stacks=stacks).hand)
    return [SOLID.move(betting, hole, (), seed).kind for seed, hole in enumerate(holes)]


@pytest.mark.parametrize(("folds", "opens"), [(0, 0.13), (3, 0.19), (6, 0.41)])
def test_solid_opens_as_the_equilibrium_does(folds, opens):
    assert kinds_after("f " * folds, COMBOS).count(Kind.RAISE) / len(COMBOS) == pytest.approx(
        opens, abs=0.03
    )


@pytest.mark.parametrize("stack", [300, 1500, 9000])
@pytest.mark.parametrize(
    "line",
    ["", "c c", "70", "f 200", "9000", "70 210", "c 120 f f f f f f f", "70 f 210 f f f f f f"],
)
def test_solid_has_a_chart_for_every_spot(line, stack):
    aces, trash = kinds_after(line, map(parse_cards, ("AhAd", "7h2d")), (stack,) * 9)
    assert (aces is Kind.FOLD, trash is Kind.FOLD) == (False, True)


def test_the_zoo_has_a_clone_of_each_public_bot():
    assert len(load_field("zoo").players) == 15
