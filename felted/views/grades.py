"""A graded review, for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from coach.habits import Cost
from coach.review import Graded, NotGraded, Review
from coach.situation import Situation
from coach.tutor import Exchange
from coach.verdicts import Verdict, accuracy
from felted.terminal import printable, results, show, table
from holdem.cards import format_cards

COSTLIEST_SHOWN, EXPLAINED, HABITS_SHOWN = 10, 3, 8
NOT_GRADED_SHOWN = 10
PROSE_WIDTH = 100
UNITS = {"chips": "Chips lost, bb", "money": "Money lost, bb's worth"}
STYLES = dict(
    zip(Verdict, ("bold green", "green", "cyan", "yellow", "red", "bold red"), strict=True)
)


def print_review(review: Review, explained: bool) -> None:
    player = printable(review.player)
    if review.accuracy is None:
        results.print(f"{player} has no decision that can be graded.")
        print_not_graded(review.not_graded)
        return
    count = len(review.decisions)
    headline = (
        f"{player}: accuracy {review.accuracy:.1f}% over {count:,} decision{'s' * (count > 1)}"
    )
    results.print(headline, style="bold")
    counts = (Text(f"{verdict} {n:,}", STYLES[verdict]) for verdict, n in review.counts.items())
    results.print(Text("   ").join(counts), "")
    results.print()
    _print_costliest(review.costliest[:COSTLIEST_SHOWN])
    units = [unit for unit in UNITS if any(grade.counted == unit for grade in review.grades)]

    def costs(cost: Cost) -> list[str]:
        return [f"{getattr(cost, unit):.2f}" for unit in units]

    show(
        table("Habit", ">Times", *(f">{UNITS[unit]}" for unit in units), title="Habits"),
        (
            (habit, f"{habit.times} of {habit.chances}", *costs(habit.cost))
            for habit in review.habits[:HABITS_SHOWN]
        ),
    )
    show(
        table("Spot", ">Decisions", ">Accuracy", title="By kind of spot"),
        (
            (spot, len(grades), f"{accuracy(grade.verdict for grade in grades):.0f}%")
            for spot, grades in review.by_spot.items()
        ),
    )
    print_not_graded(review.not_graded)
    used = Counter((grade.reference, grade.counted) for grade in review.grades)
    for (reference, counted), times in used.most_common():
        line = f"Graded {times:,} by {reference.description} ({reference}), counting {counted}."
        results.print(line, style="dim")
    if explained:
        results.print()
        print_decisions(review.costliest[:EXPLAINED] or review.decisions[-1:])
    else:
        results.print("--why explains the costliest, and --hand ID any one hand.", style="dim")


def print_decisions(decisions: Sequence[Graded]) -> None:
    """Each with its options and its explanation."""
    for decision in decisions:
        grade = decision.grade
        results.print(_title(grade.situation), style="bold")
        results.print(
            Text.assemble(
                (grade.verdict, STYLES[grade.verdict]),
                f"  {grade.insight} (counting {grade.counted})",
            )
        )
        show(
            table("", "Action", ">Frequency", ">EV, bb"),
            (
                (
                    ">" * (each == grade.played),
                    each.label,
                    f"{each.frequency:.0%}",
                    f"{each.ev:z.2f}",
                )
                for each in grade.options
            ),
        )
        for topic, text in decision.why:
            lines = textwrap.fill(f"{topic}. {text}", min(results.width, PROSE_WIDTH) - 2)
            paragraph = Text(textwrap.indent(lines, "  "))
            paragraph.stylize("bold", 0, len(topic) + 3)
            results.print(paragraph)
        results.print()


def print_not_graded(decisions: Sequence[NotGraded]) -> None:
    if not decisions:
        return
    results.print(f"Not graded, and left out of the accuracy: {len(decisions):,}", style="bold")
    for _, (situation, move, reason) in decisions[:NOT_GRADED_SHOWN]:
        results.print(f"  {_title(situation)}, {situation.name(move)[1]}: {reason}")
    if len(decisions) > NOT_GRADED_SHOWN:
        results.print("  --json and --html list the rest.", style="dim")
    results.print()


def print_answers(subject: Graded, answers: Sequence[Exchange]) -> None:
    if answers:
        results.print(f"Questions about {_title(subject.grade.situation)}", style="bold")
    for question, answer in answers:
        results.print(f"> {printable(question)}", style="bold")
        results.print("\n".join(map(printable, answer.splitlines())))


def _print_costliest(decisions: Sequence[Graded]) -> None:
    games = ("Game",) * (len({decision.hand.game for decision in decisions}) > 1)
    headers = *games, "Hand", "Cards", "Played", "Verdict", ">Cost, bb", "Insight", "Reference"
    rows = table(*headers, title="Costliest decisions")
    for hand, grade, *_ in decisions:
        rows.add_row(
            *(printable(hand.game) for _ in games),
            printable(hand.id),
            f"{format_cards(grade.situation.hole)} {format_cards(grade.situation.hand.board)}",
            grade.played.label,
            Text(grade.verdict, STYLES[grade.verdict]),
            f"{grade.cost:.2f}",
            grade.insight,
            f"{grade.reference}, {grade.counted}",
        )
    if decisions:
        results.print(rows)


def _title(situation: Situation) -> str:
    hand, cards = situation.hand, format_cards(situation.hole, " ")
    board = f" on {format_cards(hand.board, ' ')}" if hand.board else ""
    spot = f"{situation.kind}, pot {situation.stakes.written(situation.betting.pot)}"
    return printable(f"{hand.game}, hand {hand.id}: {cards}{board} ({spot})")
