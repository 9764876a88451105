"""`felted preflop`: equilibrium charts for any table."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from felted.prize_options import (
    Ante,
    BigBlindAnte,
    Bounties,
    Payouts,
    Stacks,
    prizes_from,
    stacks_from,
)
from felted.terminal import JsonFlag, messages, print_json
from holdem.errors import UsageError

if TYPE_CHECKING:
    from strategy.betting_round.table import Line
    from strategy.preflop import Solution

MOST_PLAYERS, USUAL_PLAYERS = 9, 6
LEAST_STACK, MOST_STACK = 1, 500


def command(
    stack: Stacks = "100",
    players: Annotated[
        int | None,
        typer.Option(min=2, max=MOST_PLAYERS, help="6 unless the stacks say otherwise."),
    ] = None,
    ante: Ante = 0.0,
    big_blind_ante: BigBlindAnte = 0.0,
    payouts: Payouts = None,
    bounties: Bounties = None,
    line: Annotated[
        str,
        typer.Option(
            metavar="ACTIONS",
            help='Chart the decision after these, like "CO:raise2.5 BTN:call". '
            "Seats that are passed over fold.",
        ),
    ] = "",
    seat: Annotated[
        str | None,
        typer.Option(metavar="POSITION", help="Fold on to this seat, and chart its decision."),
    ] = None,
    open_size: Annotated[
        float | None, typer.Option(min=2, metavar="BB", help="What every seat opens to.")
    ] = None,
    limps: Annotated[
        bool, typer.Option("--limps", help="Let every seat limp first in, not just the last.")
    ] = False,
    shoves_only: Annotated[
        bool, typer.Option("--shoves-only", help="Allow nothing but all-ins and folds.")
    ] = False,
    target: Annotated[
        float, typer.Option(metavar="BB", help="Stop at this exploitability, a hand.")
    ] = 0.002,
    as_json: JsonFlag = False,
) -> None:
    """Equilibrium charts before the flop: opens, limps, calls, re-raises and shoves.

    Example: felted preflop --stack 40 --big-blind-ante 1 --line CO:raise --seat BB
    """
    from felted.views.charts import charts_json, print_charts
    from strategy.betting_round.solution import THOROUGH
    from strategy.preflop import Lines, Menu, Table
    from strategy.preflop.cache import solve_once, usual_folder
    from strategy.preflop.notation import read_line

    stacks = stacks_from(stack, players, USUAL_PLAYERS)
    if odd := [each for each in stacks if not LEAST_STACK <= each <= MOST_STACK]:
        raise UsageError(f"a stack is {LEAST_STACK} to {MOST_STACK} big blinds, not {odd[0]:g}")
    prizes = prizes_from(payouts, bounties, len(stacks))
    table = Table.of(stacks, ante=ante, big_blind_ante=big_blind_ante, prizes=prizes)
    table.require_a_decision()
    limpers = len(stacks) if limps else Menu.open_limpers
    menu = Menu(math.inf if shoves_only else 0, open_size, limpers)
    asked = read_line(table, menu, line, seat) if line or seat else None
    with messages.status("Solving"):
        solution = solve_once(table, menu, usual_folder(), target)
        if asked is None:
            charts = dict(solution.decisions(most_entered=int(as_json)))
        elif _is_played(solution, asked):
            charts = {asked: solution.decision(asked)}
        else:
            solution = Lines.at(table, menu, (THOROUGH, THOROUGH)).solution(asked)
            charts = {asked: solution.decision()}
    if as_json:
        settings = {"ante": ante, "big_blind_ante": big_blind_ante}
        print_json(charts_json(table, solution, charts) | settings)
    else:
        print_charts(table, solution, charts)


def _is_played(solution: "Solution", line: "Line") -> bool:
    """Whether the equilibrium comes this way often enough to know the ranges and the answers."""
    from strategy.betting_round.reading import is_shunned

    for made, action in enumerate(line):
        found = solution.find(line[:made])
        if not (found and found[0].actions):
            return False
        if action.verb != "fold" and is_shunned(solution.decision_at(*found), action):
            return False
    found = solution.find(line)
    return found is not None and solution.is_explored(found[0])
