"""The preflop solver and the grader beside Pluribus, whose hands nothing is fitted to.

The maniac and the calling station sit in Pluribus's seat, at its decisions and with its cards.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measure import Estimate, race, reference_data, report
from coach.grading import Grade, decisions, sound_play
from coach.review import OwnHand, Review, hands_of
from coach.situation import Situation
from coach.verdicts import Verdict
from holdem.hand import Kind, Street
from holdem.positions import positions
from holdem.rules import Move
from replays.read import read_games
from strategy.preflop import FOLD, Table, solve_preflop

TIMED, AFTER_THE_FLOP, TOURNAMENT_HANDS = 1000, 300, 300
SERIOUS = (Verdict.MISTAKE, Verdict.BLUNDER)
STYLES: dict[str, Callable[[Situation], Move]] = {
    "a maniac": lambda at: Move(Kind.RAISE, 3 * at.betting.top),
    "a calling station": lambda at: Move(Kind.CALL),
}


def time_charts() -> None:
    tables = {f"{count} players": Table.of([100] * count) for count in (2, 6, 9)}
    runners = {name: lambda table=table: solve_preflop(table) for name, table in tables.items()}
    for name, seconds in race(runners, rounds=3).items():
        report(f"solving 100 big blinds, {name}", Estimate.of(seconds), "s")


def compare_first_in(hands: Sequence[OwnHand]) -> None:
    met, entered = Counter[str](), Counter[str]()
    for hand, seat, ranking, *_ in hands:
        for situation, move in decisions(hand, seat, ranking):
            if situation.kind == "preflop, first in":
                met[positions(hand)[seat]] += 1
                entered[positions(hand)[seat]] += move.kind is not Kind.FOLD
    table = Table.of([100] * 6)
    solution = solve_preflop(table)
    for seat, name in enumerate(table.positions[:-1]):
        ours = 1 - solution.decision([FOLD] * seat).shares[0]
        report(f"first in, {name}", f"{ours:.1%}, and Pluribus {entered[name] / met[name]:.1%}")


def report_grades(label: str, grades: Sequence[Grade]) -> None:
    label = f"{label}, {len(grades):,} decisions"
    played_on = [each for each in grades if each.played.move.kind is not Kind.FOLD]
    for name, marks in (
        ("accuracy", [each.verdict.is_accurate for each in grades]),
        ("MISTAKE or BLUNDER", [each.verdict in SERIOUS for each in grades]),
        ("not folds, and in the strategy", [each.played.frequency > 0 for each in played_on]),
    ):
        report(f"{label}: {name}", Estimate.of((100 * np.array(marks)).tolist()), "%")


def grade_timed(label: str, hands: Sequence[OwnHand]) -> list[Grade]:
    started = time.process_time()
    grades = Review.of("", hands, streets=[Street.PREFLOP]).grades
    seconds = (time.process_time() - started) * TIMED / len(grades)
    report(f"{label}: CPU for {TIMED:,} preflop decisions (one run)", f"{seconds:.1f}", "s")
    return grades


def grade_style(style: Callable[[Situation], Move], grades: Sequence[Grade]) -> list[Grade]:
    moves = ((each.situation, each.situation.legal(style(each.situation))) for each in grades)
    return [Grade.of(sound_play()(situation, move), move) for situation, move in moves]


def grade_after_the_flop(hands: Sequence[OwnHand]) -> list[Grade]:
    grades: list[Grade] = []
    for played in hands:
        grades += Review.of("", [played], streets=[*Street][1:]).grades
        if len(grades) >= AFTER_THE_FLOP:
            break
    return grades[:AFTER_THE_FLOP]


def main() -> None:
    with threadpool_limits(1):
        time_charts()
        if not (data := reference_data()):
            return
        hands = hands_of("Pluribus", read_games([data / "pluribus"], cash=True))
        random.Random(1).shuffle(hands)
        compare_first_in(hands)
        first = grade_timed("Pluribus", hands[:TIMED])
        rest = Review.of("", hands[TIMED:], streets=[Street.PREFLOP]).grades
        report_grades("Pluribus before the flop", first + rest)
        for name, style in STYLES.items():
            report_grades(name, grade_style(style, first))
        report_grades("Pluribus after the flop", grade_after_the_flop(hands))
        tournaments = hands_of("Hero", read_games([data / "rooms" / "gg"]))
        grade_timed("GGPoker", random.Random(1).sample(tournaments, TOURNAMENT_HANDS))


if __name__ == "__main__":
    main()
