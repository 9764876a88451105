"""The shipped examples, used as docs/own-bot.md says."""

import json
import random
import re
import shutil

import numpy as np
import pytest

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Engine, Match
from arena.simulation import simulate
from arena.submission.check import Trial, check
from arena.table import play_game
from bot.examples.no_bluffs import NoBluffs
from bot.fallback import FallbackStrategy
from bot.player import FeltedPlayer
from holdem.cards import combo_index
from holdem.messages import read_cards, read_turn
from holdem.rules import Rules
from holdem.system.compiler import ROOT
from tests.bot.test_any_table import Rival, hasty, play
from tests.relayed import relayed

EXAMPLES = ROOT / "bot" / "examples"
SHORT = ("--games", 2, "--rounds", 10, "--seats", 3, "--field", "fish", "--seed", 1, "--jobs", 1)


class Recording(FeltedPlayer):
    def __init__(self, strategy):
        super().__init__(strategy, seed=1)
        self.seen = []

    def declare_action(self, *ask):
        self.seen.append((ask, self.assess(*ask)))
        return self.seen[-1][1].choice


@pytest.mark.parametrize("small_blind", [15, 0.25])
@pytest.mark.parametrize("kind", ["search", "equity", "fallback"])
def test_an_assessment_is_in_the_engines_own_terms(kind, small_blind):
    random.seed(2)
    hero = Recording(FallbackStrategy(1) if kind == "fallback" else hasty(strategy=kind))
    play([Rival(), hero, Rival(folds=0.7)], 4, 400 * small_blind, small_blind)
    assert hero.swallowed == 0
    for (valid_actions, hole_card, state), known in hero.seen:
        live = [each for each in state["seats"] if each["state"] != "folded"]
        expected = [(each["name"], each["uuid"], each["stack"]) for each in live]
        assert [each[:3] for each in known.opponents] == [e for e in expected if e[0] != "p1"]
        for opponent in known.opponents:
            assert opponent.range.weights[combo_index(*read_cards(hole_card))] == 0
            assert opponent.range.combinations > 0
        assert 0 <= known.equity <= 1
        assert known.turn.offer == read_turn(valid_actions, hole_card, state).offer
        values = [option.value for option in known.options]
        assert values == sorted(values, reverse=True)
        assert values[0] - values[-1] < 3 * 400 * small_blind
        assert known.best("call") == ("call", valid_actions[1]["amount"])
        assert known.best("fold", "call", "raise") == known.choice
        assert kind != "search" or known.choice in [option.answer for option in known.options]
    caller = hero.seen[-1][1].opponents[0].statistics
    assert (caller.hands >= 2, caller.raised) == (True, 0)


def test_assessing_changes_no_decision():
    def hands(player):
        others = load_field("open").draw(np.random.default_rng(0), 3)
        return play_game([relayed(player), *others], "ABCD", seed=0, rules=Rules(rounds=10)).hands

    assert hands(Recording(hasty())) == hands(FeltedPlayer(hasty(), seed=1))


def test_the_example_overrides_a_bluff_against_a_loose_player_only():
    class Bluffer(NoBluffs):
        def assess(self, *ask):
            return super().assess(*ask)._replace(equity=0.1, choice=("raise", 9999))

    hero = Recording(hasty())
    play([Rival(), hero], 1, 1500, 15)
    ask, player = hero.seen[0][0], Bluffer(hasty(), seed=1)
    assert player.declare_action(*ask) == ("raise", 9999)
    statistics = player.assess(*ask).opponents[0].statistics
    statistics.hands = statistics.entered = 30
    assert player.declare_action(*ask)[0] in ("call", "fold")


def test_the_page_shows_the_example_as_it_is():
    page = (ROOT / "docs" / "own-bot.md").read_text()
    body = (EXAMPLES / "no_bluffs.py").read_text().partition("    ) -> Answer:\n")[2]
    assert body in page


def test_the_example_is_simulated_compared_packed_with_a_model_and_checked(felted, tmp_path):
    tells = "\nprint('plays with', NoBluffs().strategy.config.model or 'the shipped model')\n"
    tells += "print(NoBluffs().strategy.config.scoring)\n"
    (tmp_path / "bot.py").write_text((EXAMPLES / "no_bluffs.py").read_text() + tells)
    mine = ("--prints", "prints.txt", "--json", *SHORT)
    run = json.loads(felted("simulate", "--bot", "bot.py:NoBluffs", *mine).stdout)
    assert (run["failures"], [each["swallowed"] for each in run["players"]]) == ([], [0, 0, 0])
    assert "plays with the shipped model" in (tmp_path / "prints.txt").read_text()
    compared = json.loads(felted("compare", "bot.py:NoBluffs", "felted", *mine).stdout)
    assert compared["bots"][0]["mean_chips"] == run["mean_chips"]

    scoring = ("--payouts", "50,30", "--bounty", 5)
    shutil.copy(ROOT / "strategy" / "data" / "model.npz", tmp_path / "field.npz")
    felted("pack", "--bot", "bot.py:NoBluffs", "--model", "field.npz", "--think", "quick", *scoring)
    report = check(tmp_path / "dist" / "submission.zip", Trial(games=1, docker=False))
    assert (report.failures, report.swallowed) == ([], 0)
    assert re.fullmatch(
        r"plays with /.*/submission/model/field\.npz\npayouts of 50, 30 and a bounty of 5\n",
        report.log,
    )


@pytest.mark.parametrize("engine", Engine)
def test_the_pypokergui_file_is_a_bot_that_plays_just_as_felted_does(engine):
    def chips(text):
        table = {"seed": 1, "seats": 3, "rules": Rules(rounds=8), "engine": engine}
        (result,) = simulate(Match(resolve_bot(text), load_field("open"), **table), 1).results
        return result.names[0], result.chips

    assert chips(str(EXAMPLES / "felted_ai.py")) == ("felted_ai", chips("felted")[1])
