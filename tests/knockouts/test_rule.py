from dataclasses import replace

import pytest

from holdem.pots import PotError
from holdem.rules import Level, Rules
from knockouts.rule import Cause, Elimination, confiscations, eliminations
from tests.settled import settled

# Each player has a stack, the chips put in and a payout; then come the victims and their winners.
CASES = {
    "a shove is called": (
        settled(Hero=(5000, 1000, 2000), A=(1000, 1000, 0)),
        {"A": ("Hero",)},
    ),
    "two victims at once": (
        settled(Hero=(10000, 10000, 17000), A=(5000, 5000, 0), B=(2000, 2000, 0)),
        {"A": ("Hero",), "B": ("Hero",)},
    ),
    "taking back an uncalled bet is no knockout": (
        settled(Hero=(10000, 10000, 4000), A=(6000, 6000, 15000), B=(3000, 3000, 0)),
        {"B": ("A",)},
    ),
    "a split pot shares the knockout": (
        settled(Hero=(5000, 5000, 6000), A=(5000, 5000, 6000), B=(2000, 2000, 0)),
        {"B": ("A", "Hero")},
    ),
    "all-ins on different streets": (
        settled(
            Hero=(8000, 8000, 16250),
            A=(3000, 3000, 0),
            B=(5000, 5000, 0),
            C=(5000, 250, 0),
            folded="C",
        ),
        {"A": ("Hero",), "B": ("Hero",)},
    ),
    "the same, and the caller wins": (
        settled(
            Hero=(8000, 8000, 3000),
            A=(3000, 3000, 0),
            B=(5000, 5000, 13250),
            C=(5000, 250, 0),
            folded="C",
        ),
        {"A": ("B",)},
    ),
    "all-in on the big blind": (
        settled(Hero=(9000, 4100, 5700), S=(9000, 1100, 0), B=(500, 500, 0), folded="S"),
        {"B": ("Hero",)},
    ),
    "the same, and the big blind wins": (
        settled(Hero=(9000, 4100, 4200), S=(9000, 1100, 0), B=(500, 500, 1500), folded="S"),
        {},
    ),
    "the main pot is not enough": (
        settled(Hero=(100, 100, 300), A=(300, 300, 0), B=(500, 500, 600)),
        {"A": ("B",)},
    ),
    "a knockout at a loss": (
        settled(A=(1000, 1000, 3000), B=(1100, 1100, 0), Hero=(5000, 5000, 4100)),
        {"B": ("Hero",)},
    ),
    "a whole-stack blind folds": (
        settled(A=(20, 20, 60), B=(30, 30, 0), Hero=(500, 30, 20), Gone=(0, 0, 0), folded="B"),
        {"B": ("Hero",)},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_knockout_goes_to_the_winners_of_the_victims_last_pot(case):
    hand, expected = CASES[case]
    assert {each.victim: each.by for each in eliminations(hand)} == expected


def test_a_shared_knockout_divides_the_bounty():
    (shared,) = eliminations(CASES["a split pot shares the knockout"][0])
    assert [shared.share(name) for name in ("Hero", "A", "B")] == [0.5, 0.5, 0]


def test_the_json_of_an_elimination():
    elimination = Elimination("g", "3", "A", ("B",))
    stored = {"game": "g", "hand": "3", "victim": "A", "by": ["B"], "cause": "pot"}
    assert elimination.as_json() == stored
    assert replace(elimination, returned=True).as_json() == {**stored, "returned": True}


def test_a_player_who_cannot_pay_the_next_blind_is_nobodys_knockout():
    hand = settled(A=(59, 30, 0), B=(500, 30, 0), C=(500, 30, 90))
    assert confiscations(hand, Rules()) == [Elimination("game", "2", "A", (), Cause.BLINDS)]
    assert confiscations(hand, Rules(rounds=1)) == []
    assert confiscations(hand, Rules(levels=(Level(2, 14, 0),))) == []


def test_a_victim_of_a_hand_that_everybody_folded_is_an_error_not_a_crash():
    with pytest.raises(PotError, match="everybody folded"):
        eliminations(settled(A=(15, 15, 0), B=(100, 30, 0), folded="AB"))
