"""Every value that the coach shows, held to what the move earns when it is played out.

The decisions are real ones from poker rooms, and the trainer's drills. Some of the real ones are
given prizes or bounties, and some are asked about an all-in, however deep the stacks are.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from benchmarks.measure import reference_data, report
from benchmarks.play_out import PlayOut
from coach.advice import NotGradedError
from coach.grading import Grade, decisions
from coach.money import stakes_of
from coach.references.sound import SoundPlay
from coach.situation import Situation, Stakes
from coach.trainer.drills import BEFORE_THE_FLOP, generated
from coach.verdicts import RatedMove, Verdict
from holdem.errors import FeltedError
from holdem.hand import NO_LIMIT_HOLDEM, Kind, Street
from holdem.ranking import Ranking
from holdem.rules import Move
from replays.read import read_games
from strategy.equity.matchup import MAX_PLAYERS
from strategy.icm import Prizes

UNCROWDED, CROWDED, EACH_DRILL, AFTER_THE_FLOP = 1100, 700, 120, 200
DEALS, SEED = 2**13, 1
SECOND_LOOK = 8
"""A verdict that looks unjust is played out again, on so many times the deals."""
TOLERANCE, POT_TOLERANCE = 0.5, 0.03
"""In big blinds, and as a share of the final pot. The larger counts."""
STANDARD_ERRORS = 2
UNFINISHED = 0.005
"""A move ends in an all-in if fewer of its deals go on to a street with more betting."""
GIVEN_MONEY, ASKED_ALL_IN = 0.2, 0.2
"""The shares of the real decisions for chips that are given money, and that are asked an all-in."""
PAYOUTS = ((), (65, 35), (50, 30, 20), (40, 25, 15, 12, 8))
SERIOUS = (Verdict.MISTAKE, Verdict.BLUNDER)


class AuditQuestion(NamedTuple):
    situation: Situation
    played: Move | None

    @property
    def is_crowded(self) -> bool:
        """Whether the player would be at least the third one in."""
        situation = self.situation
        entered = {action.seat for action in situation.moves_so_far} | {*situation.all_in}
        return len(entered & {*situation.opponents}) > 1 or situation.street > Street.PREFLOP

    def __str__(self) -> str:
        hand = self.situation.hand
        return f"hand {hand.id}, action {len(hand.actions)}"


@dataclass(frozen=True)
class Finding:
    """One move of one decision, in big blinds over folding."""

    question: AuditQuestion
    option: RatedMove
    earned: float
    error: float
    pot: float
    ends_all_in: bool
    is_serious: bool
    """Whether it is graded MISTAKE or BLUNDER."""
    is_unjust: bool
    """Whether it is, though it plays out as well as the best."""

    @property
    def miss(self) -> float:
        """How far the value shown is from the play-out, beyond its error. Up to 1 is tolerated."""
        apart = abs(self.option.ev - self.earned) - STANDARD_ERRORS * self.error
        return apart / max(TOLERANCE, POT_TOLERANCE * self.pot)

    def __str__(self) -> str:
        figures = f"{self.option.ev:+.2f}, played out {self.earned:+.2f} ± {2 * self.error:.2f}"
        return f"{self.question}, {self.option.label}: {figures}, pot {self.pot:.0f}"


def examine(question: AuditQuestion, deals: int = DEALS, is_final: bool = False) -> list[Finding]:
    """Each move but the fold. Raises NotGradedError as the coach does."""
    play, (situation, played) = SoundPlay(), question
    advice, rules = play.advise(situation, played), play.round_of(situation, played)
    table = PlayOut(situation, rules, rules.solution(situation, played), deals, SEED)
    folded = table.results(situation.legal(Move(Kind.FOLD))).gains
    results = {option: table.results(option.move) for option in advice.options}
    earned = {option: table.mean(each.gains - folded) for option, each in results.items()}
    ends = {option: table.mean(each.is_unfinished) < UNFINISHED for option, each in results.items()}
    best, findings = max(advice.options, key=lambda option: option.ev), []
    for option, (gains, pots, _) in results.items():
        grade = Grade.of(advice, option.move)
        is_serious = grade.verdict in SERIOUS
        is_unjust = is_serious and earned[option] >= max(earned.values()) - grade.margin
        figures = earned[option], table.error(gains - folded), table.mean(pots)
        ends_all_in = ends[option] and (option.move.kind is not Kind.FOLD or ends[best])
        findings.append(Finding(question, option, *figures, ends_all_in, is_serious, is_unjust))
    if any(each.is_unjust for each in findings) and not is_final:
        return examine(question, SECOND_LOOK * deals, is_final=True)
    return findings


def real_questions(paths: Sequence[Path]) -> Iterator[AuditQuestion]:
    """Of every player whose cards are known: before the flop, and after it in a multiway pot.

    The dealer has no cards for a tenth live player.
    """
    for game in read_games(paths):
        for hand, stakes in zip(game.hands, stakes_of(game), strict=True):
            known = [seat for seat, each in enumerate(hand.seats) if len(each.hole) == 2]
            for seat in known if hand.variant == NO_LIMIT_HOLDEM else ():
                for situation, move in decisions(hand, seat, Ranking.STANDARD, stakes):
                    fewest = 1 if situation.street is Street.PREFLOP else 2
                    if fewest <= len(situation.opponents) < MAX_PLAYERS:
                        yield AuditQuestion(situation, situation.legal(move))


def varied(question: AuditQuestion, dice: random.Random) -> AuditQuestion:
    situation, played = question
    if not situation.stakes.prizes.counts_money and dice.random() < GIVEN_MONEY:
        payouts, seats = dice.choice(PAYOUTS), situation.hand.seats
        if sum(seat.stack > 0 for seat in seats) > len(payouts):
            has_bounties = not payouts or dice.random() < 0.5
            bounties = [dice.uniform(2, 15) for _ in seats] if has_bounties else []
            situation = replace(situation, stakes=Stakes(Prizes(payouts, (*bounties,))))
    if situation.can_wager and dice.random() < ASKED_ALL_IN:
        played = situation.legal(Move(Kind.RAISE, situation.effective_stack))
    return AuditQuestion(situation, played)


def drilled_questions(each_drill: int, dice: random.Random) -> Iterator[AuditQuestion]:
    for drill in BEFORE_THE_FLOP:
        for exercise in islice(generated(drill, dice), each_drill):
            yield AuditQuestion(exercise.deal.situation, None)


def chosen_questions(rooms: Path) -> dict[str, list[AuditQuestion]]:
    dice, real = random.Random(SEED), [*real_questions([rooms])]
    dice.shuffle(real)
    before = [each for each in real if each.situation.street is Street.PREFLOP]
    after = [each for each in real if each.situation.street > Street.PREFLOP]
    crowded = [each for each in before if each.is_crowded][:CROWDED]
    others = [each for each in before if not each.is_crowded][:UNCROWDED]
    return {
        "before the flop": [
            *(varied(each, dice) for each in crowded + others),
            *drilled_questions(EACH_DRILL, dice),
        ],
        "multiway after the flop": [varied(each, dice) for each in after[:AFTER_THE_FLOP]],
    }


def audit(questions: Iterable[AuditQuestion]) -> tuple[list[Finding], list[AuditQuestion]]:
    """The findings, and the decisions that were not graded."""
    findings, ungraded = [], []
    for question in questions:
        try:
            findings += examine(question)
        except NotGradedError:
            ungraded.append(question)
        except FeltedError as error:
            print(f"Skipped, as the grader skips it: {error}")
    return findings, ungraded


def report_findings(findings: Sequence[Finding]) -> None:
    all_ins = [each for each in findings if each.ends_all_in and each.option.verb != "fold"]
    groups = {
        "all": all_ins,
        "three or more in": [each for each in all_ins if each.question.is_crowded],
        "for money": [e for e in all_ins if e.question.situation.stakes.prizes.counts_money],
    }
    for name, group in groups.items():
        held = sum(each.miss <= 1 for each in group)
        report(f"  all-in values within tolerance, {name}", f"{held:,} of {len(group):,}")
    for each in sorted(all_ins, key=lambda each: -each.miss)[:5]:
        print(f"    {each}")
    for name, ends_all_in in (("an all-in", True), ("a check-down", False)):
        serious = [each for each in findings if each.is_serious and each.ends_all_in == ends_all_in]
        unjust = [each for each in serious if each.is_unjust]
        label = f"  MISTAKE or BLUNDER but as good as the best, by {name}"
        report(label, f"{len(unjust)} of {len(serious):,}")
        for each in unjust[:5]:
            print(f"    {each}")


def main() -> None:
    if not (data := reference_data()):
        return
    with threadpool_limits(1):
        for name, questions in chosen_questions(data / "rooms").items():
            findings, ungraded = audit(questions)
            crowded = sum(each.is_crowded for each in questions)
            report(name, f"{len(questions):,} decisions, {crowded:,} with three or more in")
            report("  not graded", len(ungraded))
            report_findings(findings)


if __name__ == "__main__":
    main()
