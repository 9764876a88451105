"""Ask why: a decision explained in plain sentences, from the facts of its own spot."""

from collections.abc import Iterator
from typing import NamedTuple

from coach.advice import Advice, Reference
from coach.facts import STRONGEST, Facts, Wager
from coach.grading import Grade
from coach.situation import positions
from coach.verdicts import main_play
from holdem.cards import format_cards
from holdem.hand import Kind, Street
from replays.reports.narrative import action_phrases

NOTABLE_BLOCKING = 0.05


class Reason(NamedTuple):
    topic: str
    text: str


def explain(grade: Grade, advice: Advice) -> list[Reason]:
    facts = Facts.of(advice, grade.played)
    topics = {
        "The play": _play(grade),
        "Your hand": _hand(grade, facts),
        "Equity": _equity(facts),
        "The price": _price(grade, facts),
        **{each.option.label.capitalize(): _wager(grade, each) for each in facts.wagers},
        "Blockers": _blockers(facts),
        "The mix": _mix(grade),
    }
    reasons = (Reason(topic, " ".join(sentences)) for topic, sentences in topics.items())
    return [reason for reason in reasons if reason.text]


def briefing(grade: Grade, reasons: list[Reason]) -> str:
    """Everything that a language model is told. Players go by position, so no name is in it."""
    situation, hand = grade.situation, grade.situation.hand
    names = positions(hand)
    stacks = ", ".join(f"{name} {hand.seats[seat].stack:,}" for seat, name in sorted(names.items()))
    actions = zip(hand.actions, action_phrases(hand), strict=True)
    lines = [
        f"You are {names[situation.seat]} with {format_cards(situation.hole, ' ')}.",
        f"Big blind: {hand.big_blind:,}. Starting stacks: {stacks}.",
        *(f"{each.street.name.title()}: {names[each.seat]} {phrase}." for each, phrase in actions),
        f"Board: {format_cards(hand.board, ' ') or 'none yet'}. Pot: {situation.betting.pot:,}.",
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
        plays = _listed([each.label for each in mix], "or")
        yield f"By {grade.reference.description}, the best play is {plays}."
    else:
        shares = [f"{each.label} {each.frequency:.0%}" for each in mix]
        plays = f"{mix[0].label} every time" if len(mix) == 1 else _listed(shares, "and")
        yield f"By {grade.reference.description}, the play with this hand is {plays}."
    if not grade.played.frequency:
        lost = f"about {grade.cost:.1f}" if grade.cost >= 0.05 else "under 0.1"
        yield f"Your {grade.played.label} is outside that, and gives up {lost} big blinds."
    if grade.played.move.kind is Kind.FOLD and not grade.situation.betting.to_call:
        yield "Checking was free, so a fold gives up your share of the pot for nothing."


def _hand(grade: Grade, facts: Facts) -> Iterator[str]:
    situation, outs = grade.situation, facts.outs
    if situation.street is Street.PREFLOP:
        depth = situation.effective_stack / situation.hand.big_blind
        position = positions(situation.hand)[situation.seat]
        yield f"You hold {facts.made_hand} in the {position} seat, {depth:.0f} big blinds deep."
        acted = {action.seat for action in situation.moves_so_far}
        if behind := len(set(situation.opponents) - acted):
            yield f"{behind} {'players have' if behind > 1 else 'player has'} yet to act."
        return
    yield f"You have {facts.made_hand}."
    if outs.total:
        makes = _listed([f"{count} to {name}" for name, count in outs.by_hand.items()], "and")
        yield (
            f"You have {outs.total} out{'s' * (outs.total > 1)} ({makes}), "
            f"and hit {outs.chance:.0%} of the time by the river."
        )


def _equity(facts: Facts) -> Iterator[str]:
    against = "your opponent's whole range" if facts.contested else "a random hand"
    if facts.rivals > 1:
        against = f"the {facts.rivals} ranges in the pot together"
    yield f"Against {against} you have {facts.equity:.0%} equity."
    if facts.rivals > 1:
        yield f"An even share would be {1 / (facts.rivals + 1):.0%}."


def _price(grade: Grade, facts: Facts) -> Iterator[str]:
    price, situation = facts.price, grade.situation
    call = next((each for each in grade.options if each.verb == "call"), None)
    if price is None or call is None:
        return
    yield f"Calling costs {price.to_call:,} to win {price.pot:,}, so it needs {price.needed:.0%}."
    if not facts.contested:
        return
    enough, pays = facts.equity >= price.needed, call.ev > 0
    more_betting = situation.can_wager and (situation.street < Street.RIVER or facts.rivals > 1)
    if enough and not pays and more_betting:
        yield "You have that now, but later bets will often push you off it or make you pay more."
    elif pays and not enough and more_betting:
        yield "You are short of that now, but the later betting makes up the difference."
    else:
        yield "You have enough." if enough else "You do not have enough."


def _wager(grade: Grade, wager: Wager) -> Iterator[str]:
    situation, called = grade.situation, wager.equity_when_called
    who = "Everybody folds" if len(situation.opponents) > 1 else "Your opponent folds"
    yield (
        f"{who} {wager.folds:.0%} of the time; "
        f"a pure bluff of this size needs {wager.break_even:.0%}."
    )
    if called is None:
        return
    yield f"Against the hands that continue you have {called:.0%} equity."
    passive = max(each.ev for each in grade.options if each.move.kind is not Kind.RAISE)
    if not wager.option.frequency and wager.option.ev < passive:
        if called > 0.5:
            yield "You are ahead when called, but this hand earns more by keeping the pot smaller."
        else:
            yield "The hands that stay are mostly ahead, and the folds do not make up for that."
    elif called > 0.5:
        yield "You are ahead even when called, so building the pot gains value."
    elif situation.street < Street.RIVER and called > 0.25:
        yield "It can win in two ways: at once, or by ending up with the best hand when called."
    else:
        yield "It seldom wins when called, so its profit comes from the folds."


def _blockers(facts: Facts) -> Iterator[str]:
    strongest, rest = facts.blockers
    yield (
        f"Your cards rule out {strongest:.0%} of an opponent's strongest hands "
        f"(the top {STRONGEST:.0%} of the range) and {rest:.0%} of the others."
    )
    if strongest > rest + NOTABLE_BLOCKING:
        yield "That makes a big hand less likely, which helps both a bluff and a call."
    elif rest > strongest + NOTABLE_BLOCKING:
        yield "That leaves them stronger than usual, which counts against a bluff or a thin call."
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
    yield f"These plays earn the same to within {max(spread, 0.1):.1f} big blinds."
    kinds, main = {each.move.kind for each in mix}, main_play(mix).verb
    if kinds == {Kind.RAISE}:
        yield "Using more than one size keeps the size from giving your hand away."
    elif kinds == {Kind.FOLD, Kind.CALL}:
        yield "Always folding would invite bluffs, and always calling would pay off value bets."
    else:
        yield (
            f"If hands like this always chose {main}, your other plays would lack them, "
            "and an opponent could read that and adjust."
        )


def _listed(items: list[str], word: str) -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]
