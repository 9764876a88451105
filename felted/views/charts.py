"""Preflop charts, for the terminal and as JSON."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray
from rich.columns import Columns
from rich.text import Text

from felted.terminal import results, show, table
from holdem.cards import CLASS_NAMES, RANKS
from holdem.system.arrays import Doubles
from strategy.betting_round.table import Line
from strategy.preflop import FOLD, Decision, Solution, Table
from strategy.preflop.notation import write_line
from strategy.ranges import Range

Charts = Mapping[Line, Decision]
RAREST = 0.001
"""An action that the whole range takes less often than this gets no grid."""
STYLES = {"call": "green", "raise": "yellow", "allin": "magenta"}


def print_charts(at: Table, solution: Solution, charts: Charts) -> None:
    for line, decision in charts.items():
        _print_chart(_title(at, line, decision), decision)
    if len(charts) > 1:
        rows = ((at.positions[each.betting.seat], _shares(each)) for each in charts.values())
        show(table("Seat", "Plays", title="First in"), rows)
        results.print("--line and --seat chart any other decision.", style="dim")
    kind = "Equilibrium" if len(at.stacks) == 2 else "Approximate equilibrium"
    results.print(
        f"{kind}, counting {_counted(at)}. Exploitability: {solution.exploitability:.4f} "
        f"big blinds a hand, after {solution.iterations:,} iterations."
    )


def charts_json(at: Table, solution: Solution, charts: Charts) -> dict[str, object]:
    return {
        "players": len(at.stacks),
        "stacks": at.stacks,
        "payouts": at.prizes.payouts,
        "bounties": at.prizes.bounties,
        "counted": _counted(at),
        "approximate": len(at.stacks) > 2,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "values": dict(zip(at.positions, solution.values, strict=True)),
        "decisions": [_decision_json(at, *chart) for chart in charts.items()],
    }


def _counted(at: Table) -> str:
    return "money" if at.prizes.counts_money else "chips"


def _title(at: Table, line: Line, decision: Decision) -> str:
    betting = decision.betting
    played = [word for word in write_line(at, line).split() if not word.endswith(":fold")]
    after = f"after {' '.join(played)}" if played else "first in"
    return f"{at.positions[betting.seat]} {after}, pot {betting.pot:.4g}: {_shares(decision)}"


def _shares(decision: Decision) -> str:
    shares = zip(decision.actions, decision.shares, strict=True)
    return ", ".join(f"{decision.betting.label(action)} {share:.1%}" for action, share in shares)


def _print_chart(title: str, decision: Decision) -> None:
    """A class that never comes this far is left blank."""
    grids, held = [], decision.weights > RAREST * decision.weights.max()
    for place, action in enumerate(decision.actions):
        if action != FOLD and decision.shares[place] >= RAREST:
            label, often = decision.betting.label(action), decision.frequencies[:, place]
            grids.append(
                _grid(f"{label}, %", 100 * often, held, "{:4.0f}".format, STYLES[action.verb])
            )
    playing = decision.gains[:, [action != FOLD for action in decision.actions]].max(axis=1)
    results.print(title, style="bold")
    results.print(Columns(grids, padding=(0, 3)))
    results.print(_grid("EV of playing on, in big blinds over folding", playing, held, _ev, "cyan"))


def _ev(gain: float) -> str:
    return f"{gain:z6.{2 if abs(gain) < 9.99 else 1 if abs(gain) < 99.9 else 0}f}"


def _grid(
    title: str,
    values: Doubles,
    held: NDArray[np.bool_],
    written: Callable[[float], str],
    style: str,
) -> Text:
    """Suited hands are above the diagonal."""
    width, ranks = len(written(0)), RANKS[::-1]
    grid = Text(f"{title.capitalize() if title.islower() else title}\n ", no_wrap=True)
    grid.append("".join(rank.rjust(width) for rank in ranks), "bold")
    for cell, value in enumerate(values):
        grid.append(f"\n{ranks[cell // 13]}" * (cell % 13 == 0), "bold")
        text = written(value) if held[cell] else " " * width
        is_zero = text.strip() == "0"
        grid.append(".".rjust(width) if is_zero else text, "dim" if is_zero or value < 0 else style)
    return grid.append("\n")


def _decision_json(at: Table, line: Line, decision: Decision) -> dict[str, object]:
    def by_class(values: Doubles) -> dict[str, float]:
        return dict(zip(CLASS_NAMES, (values.round(4) + 0.0).tolist(), strict=True))

    betting = decision.betting
    actions = [
        {
            "action": betting.label(action).split()[0],
            "to": action.amount or None,
            "share": round(float(decision.shares[place]), 4),
            "range": str(Range(decision.range_of(action).weights.round(2))),
            "frequencies": by_class(decision.frequencies[:, place]),
            "evs": by_class(decision.gains[:, place]),
        }
        for place, action in enumerate(decision.actions)
    ]
    return {
        "seat": at.positions[betting.seat],
        "line": write_line(at, line),
        "pot": round(betting.pot, 4),
        "to_call": round(betting.to_call, 4),
        "weights": by_class(decision.ranges[betting.seat]),
        "actions": actions,
    }
