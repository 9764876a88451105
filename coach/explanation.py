"""Ask why: a decision explained in plain sentences, from the facts of its own spot."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from coach.advice import Advice, Reference
from coach.comparison import Contrast, is_ahead, percent, reason
from coach.facts import STRONGEST, Facts, Wager
from coach.grading import Grade
from coach.prize_reasons import at_stake, deciding_money, why_money_decides
from coach.verdicts import RatedMove, judge, main_play
from coach.wording import big_blinds, earns, listed
from holdem.cards import format_cards
from holdem.hand import Kind, Street
from holdem.positions import positions
from replays.reports.narrative import action_phrases

NOTABLE_BLOCKING = 5
"""In percentage points."""


class Reason(NamedTuple):
    topic: str
    text: str


def explain(grade: Grade, advice: Advice) -> list[Reason]:
    compared = Contrast.of(grade)
    facts = Facts.of(advice, compared[:2] if compared else ())
    topics = {
        "The play": _play(grade),
        "Why": _why(compared, grade, facts),
        "Your hand": _hand(grade, facts),
        "Equity": _equity(facts),
        "The price": _price(grade, facts),
        **{each.label.capitalize(): _wager(grade, wager) for each, wager in facts.wagers.items()},
        "Prize money": at_stake(grade),
        "Blockers": _blockers(facts),
        "The mix": _mix(grade),
    }
    reasons = (Reason(topic, " ".join(sentences)) for topic, sentences in topics.items())
    return [reason for reason in reasons if reason.text]


def briefing(grade: Grade, reasons: list[Reason]) -> str:
    """Everything that a language model is told. Players go by position, so no name is in it."""
    situation, hand = grade.situation, grade.situation.hand
    names = positions(hand)
    stacks = ", ".join(
        f"{names[n]} {seat.stack:,}" for n, seat in enumerate(hand.seats) if names[n]
    )
    actions = zip(hand.actions, action_phrases(hand), strict=True)
    lines = [
        f"You are {names[situation.seat]} with {format_cards(situation.hole, ' ')}.",
        f"Big blind: {hand.big_blind:,}. Starting stacks: {stacks}.",
        *(f"{each.street.name.title()}: {names[each.seat]} {phrase}." for each, phrase in actions),
        f"Board: {format_cards(hand.board, ' ') or 'none yet'}. Pot: {situation.betting.pot:,}.",
        f"The figures count {grade.counted}.",
        f"You chose: {grade.played.label}. Verdict: {grade.verdict}. {grade.insight}.",
        *(
            f"Option {each.label}: played {each.frequency:.0%}, earns {each.ev:.2f} big blinds."
            for each in grade.options
        ),
        *(f"{topic}: {text}" for topic, text in reasons),
    ]
    return "\n".join(lines)


def _play(grade: Grade) -> Iterator[str]:
    mix = sorted((each for each in grade.options if each.frequency), key=lambda o: -o.frequency)
    if grade.reference is Reference.SEARCH:
        plays = listed([each.label for each in mix], "or")
        yield f"By {grade.reference.description}, the best play is {plays}."
    else:
        shares = [f"{each.label} {each.frequency:.0%}" for each in mix]
        plays = f"{mix[0].label} every time" if len(mix) == 1 else listed(shares, "and")
        yield f"By {grade.reference.description}, the play with this hand is {plays}."
    if grade.cost:
        best = max(grade.options, key=lambda option: option.ev)
        lost = big_blinds(grade.cost) + ("" if best == mix[0] else f" beside {best.label}")
        yield f"Your {grade.played.label} is outside that, and gives up {lost}."
    elif (behind := main_play(mix).ev - grade.played.ev) > grade.margin:
        yield (
            f"Your {grade.played.label} trails the main play by {big_blinds(behind)}, but it is "
            "part of the mix, so it is graded by its frequency."
        )
    if grade.played.move.kind is Kind.FOLD and not grade.situation.betting.to_call:
        yield "Checking was free, so there was no need to fold."


def _why(compared: Contrast | None, grade: Grade, facts: Facts) -> Iterator[str]:
    if compared is None:
        return
    better, worse, is_close = compared
    yield f"{_earns(better).capitalize()}, and {_earns(worse)}."
    if is_close:
        yield "Both are sound."
    elif conclusion := why_money_decides(compared, grade, facts) or reason(compared, grade, facts):
        yield conclusion


def _earns(option: RatedMove) -> str:
    return f"{option.label} {earns(option.ev)}"


def _hand(grade: Grade, facts: Facts) -> Iterator[str]:
    situation, outs = grade.situation, facts.outs
    if situation.street is Street.PREFLOP:
        depth = situation.effective_stack / situation.hand.big_blind
        position = positions(situation.hand)[situation.seat]
        deep = f"{depth:.0f}" if depth >= 10 else f"{depth:.1f}"
        yield f"You hold {facts.made_hand} in the {position} seat, {deep} big blinds deep."
        acted = {action.seat for action in situation.moves_so_far}
        if behind := len(set(situation.opponents) - acted):
            yield f"{behind} {'players have' if behind > 1 else 'player has'} yet to act."
        return
    yield f"You have {facts.made_hand}."
    if outs.total:
        makes = listed([f"{count} to {name}" for name, count in outs.by_hand.items()], "and")
        yield (
            f"You have {outs.total} out{'s' * (outs.total > 1)} ({makes}), "
            f"and get there {outs.chance:.0%} of the time by the river."
        )


def _equity(facts: Facts) -> Iterator[str]:
    against = "your opponent's whole range" if facts.contested else "a random hand"
    if facts.rivals > 1:
        against = f"the {facts.rivals} ranges in the pot together"
    yield f"Against {against} you have {facts.equity:.0%} equity."
    if facts.rivals > 1:
        yield f"An even share would be {1 / (facts.rivals + 1):.0%}."


def _price(grade: Grade, facts: Facts) -> Iterator[str]:
    price, written = facts.price, grade.situation.stakes.written
    call = next((each for each in grade.options if each.verb == "call"), None)
    if price is None or call is None or not facts.contested:
        return
    cost, pot = written(price.to_call), written(price.pot)
    yield f"Calling costs {cost} to win {pot}, so it needs {price.needed:.0%}."
    share = facts.equity
    if facts.side_pot_share is not None:
        share = facts.side_pot_share
        yield f"Fewer players contest the side pots, so your share of all the pots is {share:.0%}."
    fold = next(each for each in grade.options if each.verb == "fold")
    calls, folds = (judge(grade.options, each, grade.margin).is_accurate for each in (call, fold))
    enough, pays = percent(share) >= percent(price.needed), call.ev > 0
    if abs(call.ev) <= grade.margin or (calls and folds):
        yield "All things counted, a call about breaks even."
    elif enough == pays:
        yield "You have enough." if enough else "You do not have enough."
    elif cause := _beyond_the_price(grade, facts, call):
        yield (
            f"You are short of that, but the call pays once {cause} counted."
            if pays
            else f"You have that much, but the call loses once {cause} counted."
        )


def _beyond_the_price(grade: Grade, facts: Facts, call: RatedMove) -> str | None:
    """What the price leaves out, as the subject of a sentence."""
    if facts.sources and (money := deciding_money(facts.sources[call.move])):
        return f"{money} are"
    situation, betting = grade.situation, grade.situation.betting
    behind = (s for s in situation.opponents if betting.stack[s] and betting.bet[s] < betting.top)
    causes = {
        "the later betting": situation.can_wager and situation.street < Street.RIVER,
        "the players yet to act": any(True for _ in behind),
    }
    named = [cause for cause, applies in causes.items() if applies]
    verb = "is" if named == ["the later betting"] else "are"
    return f"{listed(named, 'and')} {verb}" if named else None


def _wager(grade: Grade, wager: Wager) -> Iterator[str]:
    alone = len(grade.situation.opponents) == 1
    if wager.folds is None:
        yield "An opponent is all-in, so this cannot win the pot at once."
    else:
        yield f"{'Your opponent' if alone else 'Everybody'} folds {wager.folds:.0%} of the time."
        if percent(wager.folds) and not (grade.counts_money or is_ahead(wager)):
            yield f"A pure bluff of this size needs {wager.break_even:.0%}."
    if percent(wager.raises or 0):
        yield f"You are raised {wager.raises:.0%} of the time."
    if wager.called:
        yield f"Against the hands that continue you have {wager.called.equity:.0%} equity."
        if percent(wager.called.even_share) != 50:
            yield f"An even share among them would be {wager.called.even_share:.0%}."


def _blockers(facts: Facts) -> Iterator[str]:
    strongest, rest = map(percent, facts.blockers)
    yield (
        f"Your cards rule out {strongest}% of an opponent's strongest hands "
        f"(the top {STRONGEST:.0%} of the range) and {rest}% of the others."
    )
    if strongest > rest + NOTABLE_BLOCKING:
        yield "That makes a big hand less likely."
    elif rest > strongest + NOTABLE_BLOCKING:
        yield "That makes a big hand more likely."
    else:
        yield "So blockers matter little here."


def _mix(grade: Grade) -> Iterator[str]:
    mix = [each for each in grade.options if each.frequency]
    if len(mix) < 2:
        return
    if grade.reference is Reference.SEARCH:
        yield "Played out on the same deals, these came too close to tell apart. Any will do."
        return
    spread = max(each.ev for each in mix) - min(each.ev for each in mix)
    yield f"These plays earn the same to within {math.floor(10 * spread + 1) / 10} big blinds."
    kinds, main = {each.move.kind for each in mix}, main_play(mix).verb
    if kinds == {Kind.RAISE}:
        yield "Using more than one size keeps the size from giving your hand away."
    elif kinds == {Kind.FOLD, Kind.CALL}:
        yield "This hand is on the border between the hands that call and those that fold."
    elif Kind.FOLD in kinds:
        yield "This hand is on the border of the range that plays on."
    else:
        yield (
            f"If hands like this always chose {main}, your other plays would lack them, "
            "and an opponent could read that and adjust."
        )
