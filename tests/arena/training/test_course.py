import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.ambush import HELD_OUT
from arena.sparring.bot import SparringBot
from arena.sparring.clones import ZOO_HELD_OUT
from arena.sparring.rules import MIN_RAISE, bet, call
from arena.table import play_game
from arena.training.course import Course
from arena.training.examples import played_examples
from arena.training.population import HERO, Population, play_series
from arena.training.prober import prober
from arena.training.self_play import Explorer
from arena.training.tables import practice_tables
from learning.networks.action_model import as_batch, log_losses, train_action_model
from learning.networks.policy import train_policy
from learning.pool import fill_pool, singling_out
from learning.practice import practice_gains
from strategy.opponents.model_file import shipped_model
from strategy.opponents.network import Choice
from strategy.opponents.watching import Watcher
from strategy.search.policy import shipped_policy

POPULATION = Population.of_rule_bots()


@pytest.fixture(scope="module")
def pool():
    rng = np.random.default_rng(0)
    return fill_pool(played_examples(POPULATION, prober, rng), 20_000, rng)


def test_the_population_makes_every_choice(pool):
    assert np.bincount(pool["choice"], minlength=8).min() > 5


def test_the_held_out_families_are_never_drawn(tmp_path, monkeypatch):
    cloned = []
    monkeypatch.setattr(
        Population, "with_clones", lambda self, clones, share: cloned.extend(clones)
    )
    _ = Course(tmp_path, list, list).population
    assert cloned
    assert not {clone.name for clone in cloned} & {*ZOO_HELD_OUT}
    rng = np.random.default_rng(0)
    names = {bot.name for _ in range(40) for bot in POPULATION.draw(rng, 8)}
    assert {"raiser", "patchwork", "regular"} < names
    assert not names & {counter.__name__ for counter in HELD_OUT}


def test_two_faced_players_yield_the_examples_of_being_singled_out():
    rng = np.random.default_rng(0)
    pool = fill_pool(played_examples(POPULATION.with_two_faces(), prober, rng), 20_000, rng)
    assert 20 < len(singling_out(pool)) < 600


def test_the_places_of_the_heros_inputs_match_their_names():
    """A player who folds to all but the hero's bets, as the model is shown one."""
    sheriff = SparringBot("sheriff", [call(c.HERO_BET, c.commitment <= 0.05), call(c.FREE)])
    raiser = SparringBot("raiser", [bet(MIN_RAISE, c.PREFLOP, c.UNRAISED)])
    game = play_game([raiser, raiser, sheriff], [HERO, "other", "sheriff"], seed=0, hero=0)
    examples = Watcher({HERO, "other"}).watch(game.hands, HERO)
    found = singling_out(fill_pool([examples], len(examples), np.random.default_rng(0)))
    assert set(found["choice"]) == {Choice.CALL}


def test_training_brings_the_model_toward_the_shipped_one(pool, monkeypatch):
    monkeypatch.setattr("learning.networks.action_model.BATCH", 256)
    pupil = train_action_model([(pool[:16_000], 1)], 100, np.random.default_rng(0))
    shipped, fresh = dict(shipped_model().weights), as_batch(pool[16_000:])
    losses = [log_losses(weights, fresh)[0].mean() for weights in (shipped, pupil)]
    assert losses[0] < losses[1] < 0.75 * np.log(3)


def test_practice_improves_the_policy(monkeypatch):
    monkeypatch.setattr("learning.networks.policy.BATCH", 512)
    rng = np.random.default_rng(0)
    tables = practice_tables(shipped_model(), POPULATION, prober, 30, rng)
    novice, pupil = train_policy(tables, 0, rng), train_policy(tables, 12, rng)
    gains = [practice_gains(each, tables, 100).mean() for each in (novice, pupil, shipped_policy())]
    assert gains[0] + 50 < gains[1] < gains[2]


def test_an_explorer_notes_how_each_game_ended():
    rng, moments = np.random.default_rng(1), []
    hero = Explorer(shipped_model(), shipped_policy(), moments, rng)
    games = list(play_series(POPULATION, hero, rng, games=2))
    finals = [game.final_stacks[game.names.index(HERO)] for game in games]
    assert hero.swallowed == 0
    assert [moments[0].final_stack, moments[-1].final_stack] == finals
