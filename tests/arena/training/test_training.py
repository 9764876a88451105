import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from arena.sparring import conditions as c
from arena.sparring.ambush import HELD_OUT
from arena.sparring.bot import SparringBot
from arena.sparring.clones import ZOO_HELD_OUT
from arena.sparring.rules import MIN_RAISE, bet, call
from arena.table import play_game
from arena.training.examples import played_examples
from arena.training.population import HERO, Population, play_series
from arena.training.prober import prober
from arena.training.self_play import Explorer
from arena.training.stages import digest_of
from arena.training.tables import practice_tables
from arena.training.training import Training
from holdem.errors import FeltedError
from holdem.rules import Rules
from learning.networks.action_model import as_batch, log_losses, train_action_model
from learning.networks.policy import train_policy
from learning.pool import fill_pool, singling_out
from learning.practice import practice_gains
from scripts import make_networks
from strategy.config import Config, Think
from strategy.opponents.members import SHIPPED_MEMBERS, read_members
from strategy.opponents.model_file import SHIPPED_MODEL, read_model, shipped_model
from strategy.opponents.network import Choice
from strategy.opponents.watching import Watcher
from strategy.search.planner import Planner
from strategy.search.policy import SHIPPED_POLICY, Policy, shipped_policy
from tests.spots import play_as_hero, rule_bots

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
    _ = Training(tmp_path, tmp_path, tmp_path).everybody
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
    monkeypatch.setattr("learning.networks.policy.LESSONS_A_ROUND", 128)
    rng = np.random.default_rng(0)
    tables = practice_tables(shipped_model(), [POPULATION], prober, 30, rng)
    novice, pupil = train_policy(tables, 0, rng), train_policy(tables, 8, rng)
    gains = [practice_gains(each, tables, 30).mean() for each in (novice, pupil, shipped_policy())]
    assert gains[0] + 50 < gains[1] < gains[2]


def test_an_explorer_notes_how_each_game_ended():
    rng = np.random.default_rng(1)
    hero = Explorer(shipped_model(), shipped_policy(), Config(quick_rollouts=0), rng)
    for game in play_series(POPULATION, hero, rng, games=2):
        seat, moments = game.names.index(HERO), hero.moments(game)
        assert set(moments["final_stack"]) == {game.final_stacks[seat]}
        assert moments["rounds_left"][:2].tolist() == [50, 46]
        assert moments["stacks"][0, seat] == game.rules.stack
        knockouts = sum(each.share(HERO) for each in game.eliminations())
        assert moments["scores"][0, -1] == pytest.approx(knockouts)
    assert hero.swallowed == 0


def test_one_command_makes_and_stamps_the_networks_and_never_reuses_stale_stages(
    felted, tmp_path, monkeypatch
):
    monkeypatch.setattr("learning.networks.action_model.BATCH", 128)
    monkeypatch.setattr("learning.networks.policy.LESSONS_A_ROUND", 32)
    monkeypatch.setattr("arena.training.training.GENERATIONS", 1)
    monkeypatch.setattr("arena.training.training.MEMBERS", 2)
    monkeypatch.setattr("scripts.make_networks.GENERATIONS", 1)
    felted("simulate", "--bot=fish", "--seats=3", "--games=12", "--seed=1", "--out=games")
    games = shutil.make_archive(tmp_path / "games", "zip", tmp_path / "games")
    command = [games, games, str(tmp_path / "stages"), "--out", str(tmp_path / "made")]
    make_networks.main([*command, "--effort", "0.0003"])

    stamp = json.loads((tmp_path / "made" / "networks.json").read_text())
    assert (stamp["effort"], stamp["data"]["zoo"]) == (0.0003, digest_of([Path(games)]))
    model, members, policy = (tmp_path / "made" / name for name in stamp["made"])
    first, second = read_members(members)
    assert not np.array_equal(first.weights["head"], second.weights["head"])
    made = read_model(model), Policy.load(policy), (first, second)
    planner = Planner(Config(), Think.QUICK, 1, *made)
    assert play_as_hero(planner, rule_bots("fish", "tight"), rules=Rules(5)).hands

    with pytest.raises(FeltedError, match="stages were made with other effort"):
        make_networks.main([*command, "--effort", "0.0004"])
    monkeypatch.setattr("arena.training.stages.code_digest", lambda: "edited")
    with pytest.raises(FeltedError, match="stages were made with other code"):
        make_networks.main([*command, "--effort", "0.0003"])


def test_the_shipped_networks_are_those_of_their_stamp():
    stamp = json.loads(SHIPPED_MODEL.with_name(make_networks.STAMP).read_text())
    assert stamp["made"] == {
        path.name: digest_of([path]) for path in (SHIPPED_MODEL, SHIPPED_MEMBERS, SHIPPED_POLICY)
    }
    assert stamp["effort"] == 1
