"""felted solve"""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from felted.outputs import check_output
from felted.terminal import JsonFlag, messages, print_json, printable, results, table, warn
from holdem.cards import CLASS_NAMES, CLASS_OF_COMBO, COMBOS, format_cards
from holdem.errors import INTERRUPTED, FeltedError, UsageError
from holdem.system.atomic import write_atomically

if TYPE_CHECKING:
    from strategy import solver
    from strategy.ranges import Range


def command(
    spot: Annotated[
        Path,
        typer.Argument(
            metavar="SPOT.json",
            help="With board, pot, effective_stack, oop_range, ip_range, bet_sizes, raise_sizes.",
        ),
    ],
    target: Annotated[
        float,
        typer.Option(min=0, metavar="PERCENT_OF_POT", help="Stop at this exploitability."),
    ] = 0.05,
    node: Annotated[
        str, typer.Option(metavar="PATH", help="Report the node after these actions and cards.")
    ] = "",
    hands: Annotated[
        str | None, typer.Option(metavar="RANGE", help="List these combos one by one.")
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a page on which to click through the tree."),
    ] = None,
    max_iterations: Annotated[int, typer.Option(min=1, help="Stop after this many.")] = 50_000,
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop after this long.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Threads. They change no result.")] = 1,
    memory: Annotated[
        int | None,
        typer.Option(min=1, metavar="MB", help="Refuse a larger tree (default: 85% of free)."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find equilibrium play in a heads-up flop, turn or river spot.

    Example: felted solve spot.json --target 0.5 --node "check bet83 call Ah" --hands AA,JTs
    """
    from strategy.ranges import Range
    from strategy.solver import Solution
    from strategy.solver.spotfile import read_spot

    check_output(html, spot)
    chosen = None if hands is None else Range.parse(hands)
    situation = read_spot(spot, warn)
    try:
        solution = Solution(situation, jobs=jobs, memory_limit=memory and memory * 10**6)
    except FeltedError as error:
        raise FeltedError(f"{spot}: {error}") from error
    try:
        solution.strategy(node)
    except UsageError as error:
        raise UsageError(f"--node: {error}") from error

    finished = _refine(solution, target, max_iterations, math.inf if seconds is None else seconds)
    if solution.exploitability > target:
        warn(f"stopped at {solution.exploitability:.3g}% of the pot, short of {target:g}%")
    decision = solution.decision(node)
    if not _listed(solution, decision, chosen):
        warn(f"no hand to list: each shares a card with {format_cards(decision.board, ' ')}")
    if html:
        _write_page(solution, html, node)
    if as_json:
        print_json(_as_json(solution, node, decision, chosen))
    else:
        _print_report(solution, node, decision, chosen)
    if not finished:
        raise typer.Exit(INTERRUPTED)


def _refine(solution: solver.Solution, target: float, max_iterations: int, seconds: float) -> bool:
    """Solve with progress shown. False if Ctrl-C cut it short."""
    from strategy.solver.memory import format_bytes

    label = f"Solving {format_bytes(solution.bytes)} to {target:g}%"
    columns = (SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label)

        def show(progress: solver.Convergence) -> None:
            reached = f", at {progress.exploitability:.3g}%" if progress.exploitability else ""
            bar.update(task, description=f"{label}: iteration {progress.iterations:,}{reached}")

        try:
            solution.refine(
                target, max_iterations=max_iterations, seconds=seconds, on_progress=show
            )
        except KeyboardInterrupt:
            warn("interrupted; reporting the solution so far (Ctrl-C again to quit)")
            return False
    return True


def _write_page(solution: solver.Solution, path: Path, node: str) -> None:
    from coach.pages.render import solution_page
    from coach.pages.tour import Tour

    with messages.status("Writing the page"):
        tour = Tour.of(solution, node)
        write_atomically(path, solution_page(tour))
    messages.print(printable(f"Wrote {path}, with {tour.decisions:,} decisions."))
    if not tour.is_whole:
        warn("the page has no room for the rarer lines of the later streets; --node puts one first")


def _listed(
    solution: solver.Solution, decision: solver.Decision, chosen: Range | None
) -> list[int]:
    """The chosen combos, or else the player's range, without those that the board blocks."""
    listed = chosen or (solution.spot.oop, solution.spot.ip)[decision.player]
    return listed.without(decision.board).weights.nonzero()[0].tolist()


def _frequencies(decision: solver.Decision) -> dict[str, float]:
    return dict(zip(map(str, decision.actions), decision.range_frequencies.tolist(), strict=True))


def _as_json(
    solution: solver.Solution, path: str, decision: solver.Decision, chosen: Range | None
) -> dict[str, object]:
    hands = {
        format_cards(COMBOS[combo]): {
            "weight": decision.weights[combo].round(9),
            "frequencies": decision.frequencies[combo].round(6).tolist(),
            "evs": decision.evs[combo].round(4).tolist(),
        }
        for combo in _listed(solution, decision, chosen)
    }
    return {
        "ev_oop": solution.ev_oop,
        "ev_ip": solution.ev_ip,
        "exploitability_pct_pot": solution.exploitability,
        "root_frequencies": _frequencies(solution.decision() if path else decision),
        "iterations": solution.iterations,
        "memory_mb": round(solution.bytes / 10**6, 1),
        "node": {
            "path": path,
            "player": ("oop", "ip")[decision.player],
            "board": format_cards(decision.board),
            "pot": decision.pot,
            "to_call": decision.to_call,
            "actions": list(map(str, decision.actions)),
            "frequencies": _frequencies(decision),
            "hands": hands,
        },
    }


def _print_report(
    solution: solver.Solution, path: str, decision: solver.Decision, chosen: Range | None
) -> None:
    results.print(
        f"EV: OOP {solution.ev_oop:,.2f}, IP {solution.ev_ip:,.2f}. Exploitability: "
        f"{solution.exploitability:.3f}% of the pot, after {solution.iterations:,} iterations.\n"
    )
    results.print(
        f"{('OOP', 'IP')[decision.player]} to act on {format_cards(decision.board, ' ')}"
        + (f" after {path}" if path else "")
        + f", pot {decision.pot:,}"
        + (f", {decision.to_call:,} to call" if decision.to_call else "")
        + ". Each action's frequency (and EV):"
    )
    combos = _listed(solution, decision, chosen)
    rows = {"All": _listed(solution, decision, None)}
    for combo in sorted(combos, key=lambda combo: (CLASS_OF_COMBO[combo], -combo)):
        if chosen:
            rows[format_cards(COMBOS[combo])] = [combo]
        elif decision.weights[combo] > 1e-6:
            rows.setdefault(CLASS_NAMES[CLASS_OF_COMBO[combo]], []).append(combo)

    places = solution.spot.decimals or 1
    report = table("Hand", ">Of range", *(f">{action}" for action in decision.actions))
    for name, members in rows.items():
        share, frequencies, evs = decision.average(members)
        cells = (
            f"{often:.1%} ({ev:z,.{places}f})" for often, ev in zip(frequencies, evs, strict=True)
        )
        report.add_row(name, f"{share:.1%}", *cells)
    results.print(report)
