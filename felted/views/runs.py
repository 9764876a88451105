"""What every command of the arena tells of its run: the score, and what went wrong."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from felted.terminal import messages, printable, warn
from holdem.errors import INTERRUPTED

if TYPE_CHECKING:
    from arena.outside.transcript import Transcript
    from arena.results import Results
    from arena.simulation import Score


def tell_passed_over(file: Path, reason: str) -> None:
    messages.print(printable(f"Passed over {file.name}: {reason}."), soft_wrap=True)


def count_games(games: int) -> str:
    return f"{games:,} game{'s' * (games != 1)}"


def score_json(chips: "Score", score: "Score") -> dict[str, object]:
    """The hero's means, in chips and by the scoring."""
    return {
        "games": chips.games,
        "mean_chips": chips.raw.value,
        "stderr": chips.raw.stderr,
        "corrected_mean_chips": chips.corrected.value,
        "corrected_stderr": chips.corrected.stderr,
        "score": score.raw.value,
        "score_stderr": score.raw.stderr,
        "corrected_score": score.corrected.value,
        "corrected_score_stderr": score.corrected.stderr,
    }


def warn_of_mishaps(run: "Results") -> None:
    failures, swallowed = run.failures(), run.swallowed()
    failed = Counter(name for name, _ in failures)
    for name in dict.fromkeys([*failed, *swallowed]):
        played = [result for result in run.results if name in result.names]
        if failed[name]:
            reason = next(reason for who, reason in failures if who == name)
            warn(f"{name} was failed in {failed[name]} of {len(played)} series, first: {reason}")
        if swallowed[name]:
            warn(f"{name} swallowed {swallowed[name]:,} exception{'s' * (swallowed[name] != 1)}")
        tracebacks = (result.tracebacks.get(name) for result in played)
        for line in next(filter(None, tracebacks), "").splitlines():
            messages.print(printable(line), soft_wrap=True)


def tell_of_prints(transcript: "Transcript") -> None:
    if transcript.names:
        where = f"What {', '.join(transcript.names)} printed is in {transcript.path}"
        messages.print(printable(where), soft_wrap=True)


def stop_if_nothing_finished(games: int) -> None:
    if not games:
        warn("interrupted before any series had finished")
        raise typer.Exit(INTERRUPTED)
