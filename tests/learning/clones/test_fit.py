from dataclasses import replace

import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.clones import clone_bot
from arena.sparring.rules import RaiseSize, bet, call, pots
from arena.table import play_game
from holdem.errors import FeltedError, UsageError
from holdem.hand import Kind
from holdem.rules import Rules
from learning.clones.fit import EQUITY_TRIALS, Cloner
from learning.clones.guards import POSTFLOP_GUARDS, guard_trees
from learning.clones.sizes import SizeFormula
from learning.clones.units import Unit
from learning.decisions import Decisions

BOTS = (
    SparringBot(
        "sharp",
        [
            bet(RaiseSize.exactly(Unit.BETS, 3), c.PREFLOP, c.UNRAISED, c.strength >= 0.6),
            bet(pots(0.75), c.POSTFLOP, c.FREE, c.strength >= 0.7),
            call(c.strength >= 0.5),
        ],
    ),
    SparringBot(
        "vague", [bet(RaiseSize(Unit.POTS, 0.5, 2), c.FREE, chance=0.3), call(c.price <= 0.4)]
    ),
    SparringBot("fish", [call()]),
)


def play(seeds):
    names, rules = [bot.name for bot in BOTS], Rules(stack=30_000)
    games = (play_game(BOTS, names, seed=seed, rules=rules, game=str(seed)) for seed in seeds)
    return [hand for game in games for hand in game.hands]


@pytest.fixture(scope="module")
def hands():
    return play(range(20))


@pytest.fixture(scope="module")
def clones(hands):
    return {clone.name: clone for clone in Cloner(hands).clones()}


@pytest.fixture(scope="module")
def unseen():
    seen = Decisions.of(play(range(100, 108)), EQUITY_TRIALS)
    return {name: seen.where(seen.player == index) for index, name in enumerate(seen.names)}


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.name)
def test_a_clone_recovers_its_originals_chances(bot, clones, unseen):
    rows = unseen[bot.name].features
    error = np.abs(clone_bot(clones[bot.name]).chances(rows) - bot.chances(rows)).max(axis=1)
    assert error.mean() < (0.15 if bot.name == "vague" else 0.01)


def test_a_clone_finds_its_originals_sizes(clones):
    def sizings(choices):
        return [choice.sizing for choice in choices if choice.kind is Kind.RAISE]

    assert sizings(clones["sharp"].preflop) == [SizeFormula(Unit.BLINDS, 2, 2)]
    assert sizings(clones["sharp"].postflop) == [SizeFormula(Unit.POTS, 0.75, 0.75)]
    bands = sizings(clones["vague"].postflop)
    assert {band.unit for band in bands} == {Unit.POTS}
    assert 0.5 <= bands[0].least < 0.7 and 1.8 < bands[-1].most <= 2


def test_a_guard_gives_way_to_what_was_seen(clones, unseen):
    fish = unseen["fish"].where(unseen["fish"].column("street") > 0)
    overbet_air = (fish.column("bet_to_pot") > 1.25) & (fish.column("strength") < 0.3)
    chances = clone_bot(clones["fish"]).chances(fish.features[overbet_air])
    assert len(chances) > 10 and chances[:, Kind.CALL].min() > 0.99
    never_overbet = fish.where(fish.column("bet_to_pot") <= 1.25)
    kept, all_kept = (
        guard_trees(POSTFLOP_GUARDS, Kind.FOLD, seen) for seen in (fish, never_overbet)
    )
    assert len(kept) < len(all_kept)


def test_a_player_whose_cards_show_only_at_showdowns_is_left_out(hands):
    def hide(seat):
        return seat._replace(hole=()) if seat.name == "sharp" and not seat.shown_ranks else seat

    cloner = Cloner(replace(hand, seats=tuple(map(hide, hand.seats))) for hand in hands[:300])
    assert (list(cloner.decisions), cloner.left_out) == (["fish", "vague"], ["sharp"])
    with pytest.raises(UsageError, match="'sharp' was seen too little"):
        cloner.choose(["sharp"])


def test_one_hand_is_too_few_unless_the_limit_is_lowered(hands):
    with pytest.raises(FeltedError, match="nobody can be cloned"):
        Cloner(hands[:1])
    bots = [clone_bot(clone) for clone in Cloner(hands[:1], least_decisions=1).clones()]
    assert len(play_game(bots, ["a", "b", "c"], seed=0).hands) > 1
