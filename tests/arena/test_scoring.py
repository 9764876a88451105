import json
import shutil

import numpy as np
import pytest

from arena.bots import resolve_bot
from arena.comparison import compare
from arena.fields import load_field
from arena.rehearsal import Halves, rehearse
from arena.series import Match
from arena.simulation import simulate
from bot.briefing import Briefing
from felted.match_options import read_scoring
from holdem.errors import UsageError
from holdem.rules import Rules
from holdem.scoring import Scoring
from replays.read import read_games
from strategy.config import Config
from strategy.opponents.model_file import load_model
from tests.conftest import ROOT

TELLER = """from bot.player import FeltedPlayer
class Teller(FeltedPlayer):
    def __init__(self):
        super().__init__()
        config = self.strategy.config
        print(config.payouts, config.bounty, config.model.rpartition("/")[2] or "shipped")
"""


def match(hero, scoring, **conditions):
    conditions = {"seed": 1, "seats": 4, "rules": Rules(rounds=10), **conditions}
    return Match(resolve_bot(hero), load_field("open"), scoring=scoring, **conditions)


def test_amounts_are_read_as_people_type_them():
    assert read_scoring("$50,$30", "$2.50") == Scoring((50, 30), 2.5)
    assert read_scoring("50%,30%,20%", None) == Scoring((50, 30, 20))


@pytest.mark.parametrize(
    ("payouts", "bounty"),
    [("20,30", None), ("0", None), ("-5", None), (None, "5,10"), (None, "1,000"), (None, "nan")],
)
def test_a_senseless_scoring_is_refused(payouts, bounty):
    with pytest.raises(UsageError):
        read_scoring(payouts, bounty)


def test_more_prizes_than_seats_are_refused():
    with pytest.raises(UsageError, match="3 places are paid"):
        match("fish", Scoring((3, 2, 1)), seats=2)


def test_compare_judges_by_the_score():
    def verdict(scoring):
        return compare(match("maniac", scoring), resolve_bot("tight"), 2000).verdict()

    assert (verdict(Scoring((1, 1, 1))), verdict(Scoring((0,), bounty=1))) == ("worse", "better")


def test_the_unit_of_the_payouts_changes_no_conclusion():
    small, large = (
        compare(match("stabber", Scoring((5 * unit, 3 * unit), unit)), resolve_bot("tight"), 60)
        for unit in (1, 1000)
    )
    assert 1000 * small.test.margin == pytest.approx(large.test.margin)
    assert 1000 * np.array(small.interval()) == pytest.approx(large.interval())


def test_taking_luck_out_of_a_score_keeps_its_mean_and_narrows_it():
    _, raw, corrected = simulate(match("tight", Scoring((70, 30), 10)), 1500).score()
    assert abs(corrected.value - raw.value) < raw.margin
    assert corrected.margin < 0.9 * raw.margin


def test_a_bots_own_scoring_is_kept_whole():
    told = Briefing(Scoring((50, 30), 5), "new.npz")
    assert told.given_to(Config()) == Config(payouts=(50, 30), bounty=5, model="new.npz")
    assert told.given_to(Config(bounty=900, model="old.npz")) == Config(bounty=900, model="new.npz")


@pytest.mark.parametrize(("untold", "told"), [((), "(70.0, 30.0) 5.0"), (("--untold",), "() 0.0")])
def test_a_subclass_is_told_the_scoring_and_the_hero_the_model(felted, tmp_path, untold, told):
    (tmp_path / "teller.py").write_text(TELLER)
    shutil.copy(ROOT / "strategy" / "data" / "model.npz", tmp_path / "mine.npz")
    bots = ("--bot", "teller.py", "--opponent", "Other=teller.py", "--model", "mine.npz")
    table = ("--games", 1, "--rounds", 2, "--seats", 2, "--payouts", "70,30", "--bounty", 5)
    run = felted("simulate", *bots, *table, *untold, "--prints", "prints.txt", "--json")
    assert (tmp_path / "prints.txt").read_text().splitlines()[1::2] == [
        f"{told} mine.npz",
        f"{told} shipped",
    ]
    assert sum(each["score"] for each in json.loads(run.stdout)["players"]) in (100, 105)


def test_a_rehearsal_fits_the_model_and_the_clones_on_different_games(tmp_path):
    opponents = tuple(map(resolve_bot, ("fish", "stabber")))
    night = match("Me=tight", Scoring(), seats=3, opponents=opponents, rules=Rules(stack=50_000))
    simulate(night, 6, out=tmp_path)
    games = list(read_games([tmp_path]))
    halves = Halves.of(games)
    assert sorted(game.id for half in halves for game in half) == sorted(g.id for g in games)
    field = rehearse(halves, "Me", "night", tmp_path / "model.npz")
    profiles = load_model(tmp_path / "model.npz").profiles
    assert set(field.players) == set(profiles) == {"fish", "stabber"}
    assert len(profiles["fish"].games) == len(halves.for_model) == 3
