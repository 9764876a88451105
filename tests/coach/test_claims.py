"""Every claim of Ask why, held against the figures printed beside it and against the verdict."""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from coach.advice import options_of
from coach.explanation import explain
from coach.grading import Grade
from coach.situation import CHIPS, Stakes
from holdem.cards import COMBOS
from holdem.hand import Kind
from strategy.icm import Prizes
from tests.coach.hands import last
from tests.scripted import scripted

BUBBLE = Stakes(Prizes((50, 30, 20), (3, 3, 3, 3)))
FOUR, BOARD = "AsKs QdQh 8c7c 5d5h", "Jh9s4h2c3d"
THREE, TWO = FOUR[:14], FOUR[:9]
SPOTS = (
    *(
        (FOUR, line, 1500, CHIPS)
        for line in ("c", "r70 c", "f f c c", "r70 c f c", "r70 r240 f f c")
    ),
    *(
        (FOUR, line, [600, 240, 450, 330], BUBBLE)
        for line in ("f", "r999 c", "r999 f f c", "r60 f f c")
    ),
    (FOUR, "f r999 f c", [600, 240, 450, 330], BUBBLE),
    (TWO, "r300 c", [300, 600], Stakes(Prizes(bounties=(8, 8)))),
    (TWO, "r90", 90, CHIPS),
    *((TWO, line, 300, CHIPS) for line in ("f", "r300 c")),
    *(
        (TWO, f"r60 c {line}", 450, CHIPS)
        for line in ("c", "c r40 c", "c c c r390 c", "c c c c c r90 c")
    ),
    *(
        (THREE, f"c c c {line}", 900, CHIPS)
        for line in ("c", "r60 c", "c c c c c c c", "c c c c c c r60 c c")
    ),
    (THREE, "c c c r90 c", [900, 120, 900], CHIPS),
)
EACH = 50


def decisions():
    """Each spot's solution, with other cards from the player's range and any of the options."""
    dice = random.Random(1)
    for holes, line, stacks, stakes in SPOTS:
        _, advice = last(scripted(holes, BOARD, line, stacks), stakes)
        chart, moves = advice.chart(), [option.move for option in advice.options]
        weights = chart.weights * (1 + 5 * (1 - chart.frequencies[:, 0]))
        for combo in dice.choices(range(len(COMBOS)), np.sqrt(weights), k=EACH):
            hand, seat = advice.situation.hand, advice.situation.seat
            seats = [*hand.seats]
            seats[seat] = seats[seat]._replace(hole=COMBOS[combo])
            held = replace(advice.situation, hand=replace(hand, seats=(*seats,)))
            options = options_of(held, moves, chart.frequencies[combo], chart.evs[combo])
            other = replace(advice, situation=held, options=options)
            yield Grade.of(other, dice.choice(moves)), other


def figure(pattern, text, otherwise=None):
    return float(found[1]) if (found := re.search(pattern, text)) else otherwise


class Wager:
    def __init__(self, option, why):
        text = why.get(option.label.capitalize(), "")
        self.folds = figure(r"folds (\d+)%", text)
        self.needs = figure(r"needs (\d+)%", text)
        self.called = figure(r"you have (\d+)% equity", text)
        self.even = figure(r"would be (\d+)%", text, 50)
        self.is_ahead = self.called is not None and self.called > self.even


def claims(grade, why):
    """For each phrase, whether it would be true."""
    situation, said = grade.situation, why.get("Why", "")
    named = re.findall(r"(?:^|, and )(.+?) (?:earns|loses) (?:nothing|\d+\.\d\d big blinds)", said)
    better, worse = (
        next(o for o in grade.options if o.label == name.lower()) for name in named[:2]
    )
    assert grade.played in (better, worse)
    assert better.frequency == max(option.frequency for option in grade.options)
    is_sound = replace(grade, played=worse).verdict.is_accurate or worse.frequency > 0
    assert "Both are sound" in said or better.ev > worse.ev
    assert grade.verdict.is_accurate or "Both are sound" not in said
    ours, theirs = Wager(better, why), Wager(worse, why)
    wagers, holds_back = better.move.kind is Kind.RAISE, better.move.kind is not Kind.RAISE
    subject = ours if wagers else theirs
    equity, needed = (
        figure(r"all the pots is (\d+)%", why.get("The price", ""))
        or figure(r"you have (\d+)%", why["Equity"]),
        figure(r"needs (\d+)%", why.get("The price", ""), -1),
    )
    call = next((each for each in grade.options if each.verb == "call"), None)
    if grade.played == call and grade.verdict.is_accurate:
        assert "You do not have enough" not in why.get("The price", "")
    if grade.played.verb == "fold" and grade.verdict.is_accurate:
        assert "You have enough" not in why.get("The price", "")
    chips = re.findall(r"(earns|loses) (nothing|\d+\.\d\d)", said.partition("In chips alone")[2])
    in_chips = [float(n.replace("nothing", "0")) * (-1) ** (v == "loses") for v, n in chips]
    is_larger = better.move.amount > worse.move.amount
    return {
        "Both are sound": is_sound,
        "ahead when called": subject.is_ahead and subject.even == 50,
        "more than an even share when called": subject.is_ahead,
        "not ahead of the hands that stay": holds_back and not theirs.is_ahead,
        "building the pot": wagers and ours.is_ahead,
        "keeping the pot smaller": holds_back and better.verb != "fold",
        "as a trap": holds_back and (theirs.called or 0) >= 70,
        "larger size": wagers and is_larger,
        "smaller size": wagers and not is_larger,
        "gets more folds": (ours.folds or 0) > (theirs.folds or 0),
        "keeps more hands in": (ours.folds or 0) < (theirs.folds or 0),
        "folds alone are enough": wagers and (ours.folds or 0) >= (ours.needs or 101),
        "folds would pay for it": holds_back and (theirs.folds or 0) >= (theirs.needs or 101),
        "wins in two ways": wagers and (ours.folds or 0) >= 10 and ours.called,
        "gets few folds": wagers and (ours.folds or 0) < 10 and ours.called,
        "drives out weaker": holds_back and theirs.is_ahead and (theirs.folds or 0) >= 50,
        "folds do not make up": holds_back and theirs.folds,
        "Nobody folds": not ours.folds,
        "bluff": not situation.all_in,
        "You have enough": call and equity >= needed and call.ev > 0,
        "You do not have enough": call and equity < needed and call.ev < 0,
        "You are short of that, but the call pays": call and equity < needed and call.ev > 0,
        "You have that much, but the call loses": call and equity >= needed and call.ev < 0,
        "about breaks even": call and (abs(call.ev) <= grade.margin or call.frequency),
        "the prizes are counted": situation.stakes.prizes.payouts,
        "decide it": grade.counts_money and in_chips[:1] < in_chips[1:],
        "the bounties are counted": any(situation.stakes.prizes.bounties),
        "part of the mix": grade.played.frequency and not grade.cost,
        "later betting": len(situation.hand.board) < 5 and situation.can_wager,
        "more cards": len(situation.hand.board) < 5,
        "gives up": not grade.verdict.is_accurate and not grade.played.frequency,
    }


def test_every_claim_follows_from_its_own_figures_and_the_verdict():
    made, count = Counter(), 0
    for grade, advice in decisions():
        why, count = dict(explain(grade, advice)), count + 1
        text = " ".join(why.values())
        assert "check loses" not in text.lower()
        for phrase, is_true in claims(grade, why).items():
            made[phrase] += phrase in text
            assert is_true or phrase not in text, (phrase, text)
        equity = figure(r"you have (\d+)%", why["Equity"])
        for wager in (Wager(option, why) for option in grade.options):
            everybody_stays = wager.even == round(100 / (1 + len(grade.situation.opponents)))
            if wager.folds == 0 and everybody_stays and grade.situation.street:
                assert abs(wager.called - equity) <= 5, text
    assert count >= 1000
    assert len(+made) >= len(made) - 3, made
