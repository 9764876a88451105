"""felted check"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.terminal import JsonFlag, messages, print_json, printable, progress, results
from holdem.system.mishaps import without_traceback

if TYPE_CHECKING:
    from arena.submission.check import Report

LOG_LINES = 12


def command(
    submission: Annotated[Path, typer.Argument(metavar="ZIP", help="Any contest zip.")],
    games: Annotated[int, typer.Option(min=1, help="The length of the series.")] = 10,
    bank: Annotated[
        float, typer.Option(min=0, max=86_400, help="Seconds in the time bank; the final has 300.")
    ] = 30.0,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the cards and the opponents.")] = 0,
    docker: Annotated[bool, typer.Option(help="Run in Docker when an engine is there.")] = True,
    as_json: JsonFlag = False,
) -> None:
    """Test a submission as the contest does: a series against random bots, on the clock.

    Without Docker the zip's code runs unconfined, with your permissions.

    Example: felted check dist/submission.zip
    """
    from arena.outside.process import Clock
    from arena.submission.check import Trial, check

    trial = Trial(games, clock=Clock(bank=bank), seed=seed, docker=docker)
    with progress("Checking", games) as advance:
        report = check(submission, trial, advance)
    if log := without_traceback(report.log).strip():
        messages.print("The bot's stderr ends:")
        for line in log.splitlines()[-LOG_LINES:]:
            messages.print("  " + printable(line[:300]), soft_wrap=True)
    if as_json:
        print_json(_summary(report))
    else:
        _show(report)
    raise typer.Exit(0 if report.passed else 1)


def _summary(report: "Report") -> dict[str, object]:
    return {
        "passed": report.passed,
        "failures": report.failures,
        "slowest_action_s": round(report.slowest_action, 4),
        "bank_used_s": round(report.bank_used, 4),
        "peak_memory_mb": round(report.peak_memory_mb, 1),
        "games": len(report.chips),
        "actions": len(report.seconds),
        "swallowed": report.swallowed,
        "ran": report.where,
    }


def _show(report: "Report") -> None:
    if report.where:
        results.print(f"Ran {report.where}.", soft_wrap=True)
        peak = report.peak_memory_mb
        figures = {
            "Games finished": f"{len(report.chips)}, with {len(report.seconds)} actions",
            "Slowest action": f"{report.slowest_action:.3f} s (start-up counts in the first)",
            "Bank used": f"{report.bank_used:.2f} s",
            "Peak memory": f"{peak:.0f} MB" if peak else "not measured",
            "Swallowed exceptions": report.swallowed,
        }
        for label, figure in figures.items():
            results.print(f"  {label:<22}{figure}")
    for failure in report.failures:
        cause, *traceback = map(printable, failure.split("\n"))
        results.print(f"FAIL: {cause}", style="bold red", soft_wrap=True)
        for line in traceback:
            results.print(line, soft_wrap=True)
    if report.passed:
        results.print("PASS", style="bold green")
