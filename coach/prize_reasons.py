"""What Ask why says of prizes and bounties. The amounts are the real ones."""

from collections import defaultdict
from collections.abc import Iterator

from coach.comparison import Contrast
from coach.facts import Facts, Sources
from coach.grading import Grade
from coach.situation import Situation
from coach.wording import big_blinds, earns, listed
from holdem.positions import positions

MAIN_PART = 0.2
"""Of the money that turns a comparison, a kind is named if it has at least this share."""


def deciding_money(sources: Sources) -> str | None:
    """The kinds of money that give an amount another sign than it has in chips alone."""
    total = sum(sources)
    if sources.chips * total >= 0:
        return None
    kinds = {"the bounties": sources.bounties, "the prizes": sources.prizes}
    turn = total - sources.chips
    return listed([kind for kind, part in kinds.items() if part / turn >= MAIN_PART], "and")


def why_money_decides(compared: Contrast, grade: Grade, facts: Facts) -> str | None:
    """Nothing, unless the worse option would be the better one in chips alone."""
    if not facts.sources:
        return None
    better, worse = compared.better, compared.worse
    ours, theirs = facts.sources[better.move], facts.sources[worse.move]
    lead = ours.less(theirs)
    money = deciding_money(lead)
    if money is None or round(lead.chips, 2) >= 0:
        return None
    sentences = [
        f"{money.capitalize()} decide it.",
        f"In chips alone, {better.label} {earns(ours.chips)}",
        f"and {worse.label} {earns(theirs.chips)}.",
    ]
    for name, part in (
        (_bounties_named(grade.situation), lead.bounties),
        (_prizes_named(grade.situation), lead.prizes),
    ):
        if round(part, 2):
            favoured = better if part > 0 else worse
            sentences.append(f"{name} favour {favoured.label} by {big_blinds(part)}.")
    return " ".join(sentences)


def at_stake(grade: Grade) -> Iterator[str]:
    situation, prizes = grade.situation, grade.situation.stakes.prizes
    if not grade.counts_money:
        if prizes.counts_money:
            yield "This grade counts only chips, though the hand was played for prizes."
        return
    yield "The figures count money, in big blinds' worth."
    if len(prizes.at_stake(sum(seat.stack > 0 for seat in situation.hand.seats))) > 1:
        named = _prizes_named(situation)
        yield f"{named} make the chips you could lose outweigh those you could win."
    if any(prizes.bounties):
        yield from _knockouts(situation)


def _covered(situation: Situation) -> list[int]:
    stacks = [seat.stack for seat in situation.hand.seats]
    return [seat for seat in situation.opponents if stacks[seat] <= stacks[situation.seat]]


def _knockouts(situation: Situation) -> Iterator[str]:
    """Players whose bounties pay the same are named together."""
    if not (covered := _covered(situation)):
        yield "You cover nobody who is still in, so you can win no bounty."
    purse, names, alike = situation.stakes.shown, positions(situation.hand), defaultdict(list)
    for seat in covered:
        if situation.stakes.prizes.bounties[seat]:
            alike[purse.bounty(seat) if purse.bounties else ""].append(seat)
    for paid, seats in alike.items():
        victims = listed([names[seat] for seat in seats], "or")
        worths = sorted(situation.stakes.prizes.bounties[seat] for seat in seats)
        ends = dict.fromkeys(f"{each:.1f}" for each in (worths[0], worths[-1]))
        worth = f"{' to '.join(ends)} big blinds"
        if not paid or purse.bounties_in_big_blinds:
            yield f"Knocking out {victims} is worth {worth}."
        else:
            yield f"Knocking out {victims} pays {paid}, which here is worth {worth}."


def _bounties_named(situation: Situation) -> str:
    purse, covered = situation.stakes.shown, _covered(situation)
    if not (purse.bounties and covered):
        return "The bounties"
    amounts = dict.fromkeys(purse.bounty(seat) for seat in covered if purse.bounties[seat])
    return f"The bounties of {listed([*amounts], 'and')}" if amounts else "The bounties"


def _prizes_named(situation: Situation) -> str:
    purse = situation.stakes.shown
    amounts = [purse.prize(amount) for amount in purse.payouts if amount]
    return f"The prizes of {listed(amounts, 'and')}" if amounts else "The prizes"
