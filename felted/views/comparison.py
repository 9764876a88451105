"""The verdict between two bots, as `compare` and `tune` give it."""

import math
from typing import TYPE_CHECKING

from felted.terminal import printable, results, table
from felted.views import runs

if TYPE_CHECKING:
    from arena.comparison import Comparison


def comparison_json(comparison: "Comparison") -> dict[str, object]:
    from felted.views.leaderboard import scoring_json

    corrected, paired, plain = comparison.difference()
    names = (comparison.first.hero, comparison.second.hero)
    sides = zip(names, comparison.by_chips().scores(), comparison.scores(), strict=True)
    return {
        "games": comparison.games,
        "difference": corrected.value,
        "stderr": corrected.stderr,
        "verdict": comparison.verdict(),
        "interval": comparison.interval(),
        "games_needed": comparison.games_needed(),
        "error_rate": comparison.test.error_rate,
        "margin": comparison.test.margin,
        "raw_difference": paired.value,
        "paired_stderr": paired.stderr,
        "plain_stderr": plain.stderr,
        "bots": [{"name": name, **runs.score_json(*scores)} for name, *scores in sides],
        **scoring_json(comparison.first.conditions.scoring),
        "interrupted": comparison.interrupted,
    }


def print_comparison(
    comparison: "Comparison", names: tuple[str, str], seconds: float, limit: str = "--games"
) -> None:
    """`seconds` is how long it took, and `limit` is the option that would let it run longer."""
    from felted.views.leaderboard import decimals_for

    corrected, _, plain = comparison.difference()
    test, verdict, interval = comparison.test, comparison.verdict(), comparison.interval()
    scoring = comparison.first.conditions.scoring
    measure, decimals = "chips" if scoring.is_chips else "score", decimals_for(scoring)
    scores = table("", f">Mean {measure}, less luck", f">{100 - 100 * test.error_rate:g}% interval")
    first, second = (round(score.corrected.value, decimals) for score in comparison.scores())
    for name, value in zip(names, (first, second), strict=True):
        scores.add_row(printable(name), f"{value:z,.{decimals}f}")
    signed = f"{{:+z,.{decimals}f}}".format
    span = " to ".join(map(signed, interval)) if interval else "needs 20 games"
    scores.add_row("Difference", signed(first - second), span, style="bold")
    results.print(scores)
    if not scoring.is_chips:
        results.print(f"Scored by {scoring}.")

    unit = "" if scoring.payouts else " chips"
    words = {
        "better": "{} is better than {}.",
        "worse": "{} is worse than {}.",
        "same": f"{{}} and {{}} are the same, to within {test.margin:g}{unit}.",
        "undecided": "It is undecided whether {} is better than {}.",
    }
    results.print(printable(words[verdict].format(*names)), style="bold")
    is_early = math.isinf(test.radius(corrected, comparison.series))
    if is_early:
        results.print(
            f"The games of a series share their opponents, and {comparison.series} series "
            f"{'is' if comparison.series == 1 else 'are'} too few for any verdict."
        )
    if verdict == "undecided" and (needed := comparison.games_needed()):
        minutes = math.ceil(needed * seconds / comparison.games / 60)
        results.print(
            f"A verdict needs about {needed:,} more games each, or {minutes:,} more "
            f"minute{'s' * (minutes != 1)}: allow {limit} {comparison.games + needed}."
        )
    results.print(
        f"The test gives a wrong verdict at most {100 * test.error_rate:g}% of the time, "
        "however early it stops."
    )
    if corrected.stderr and plain.stderr and not is_early:
        saving = (plain.stderr / corrected.stderr) ** 2
        results.print(f"Plain averaging would need {saving:,.1f} times the games to be as precise.")
