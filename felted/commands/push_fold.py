from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from felted.prize_options import (
    Ante,
    BigBlindAnte,
    Bounties,
    Payouts,
    Stacks,
    prizes_from,
    stacks_from,
)
from felted.terminal import JsonFlag, print_json, results, table, warn
from holdem.cards import CLASS_NAMES

if TYPE_CHECKING:
    from strategy.push_fold.equilibrium import Decision, Equilibrium

MOST_PLAYERS = 9
TARGET = 2e-5


def command(
    stack: Stacks,
    players: Annotated[
        int | None,
        typer.Option(min=2, max=MOST_PLAYERS, help="2 unless the stacks say otherwise."),
    ] = None,
    ante: Ante = 0.0,
    big_blind_ante: BigBlindAnte = 0.0,
    payouts: Payouts = None,
    bounties: Bounties = None,
    as_json: JsonFlag = False,
) -> None:
    """The equilibrium when every player goes all-in or folds before the flop.

    Example: felted push-fold --stack 10 --players 6 --ante 0.1
    """
    from strategy.push_fold.equilibrium import solve_push_fold

    stacks = stacks_from(stack, players, usual=2)
    prizes = prizes_from(payouts, bounties, len(stacks))
    solved = solve_push_fold(
        stacks, ante=ante, big_blind_ante=big_blind_ante, prizes=prizes, target=TARGET
    )
    solved.table.require_a_decision()
    names, counted = solved.table.positions, "money" if prizes.counts_money else "chips"
    if solved.exploitability > 100 * TARGET:
        warn("the solution did not settle; stacks this deep do not suit push-or-fold play")
    if as_json:
        decisions = [
            {"seat": names[seat], "all_in": [names[each] for each in all_in], **_figures(decision)}
            for (seat, all_in), decision in solved.decisions.items()
        ]
        print_json(
            {
                "players": len(stacks),
                "stacks": stacks,
                "ante": ante,
                "big_blind_ante": big_blind_ante,
                "payouts": prizes.payouts,
                "bounties": prizes.bounties,
                "counted": counted,
                "exploitability": solved.exploitability,
                "values": dict(zip(names, solved.values, strict=True)),
                "decisions": decisions,
            }
        )
        return
    _print_ranges(solved, names)
    if len(stacks) == len(solved.decisions) == 2:
        _print_grid("SB shoves", solved.decision(0))
        _print_grid("BB calls", solved.decision(1, [0]))
    results.print(
        f"Exploitability: {solved.exploitability:.6f} big blinds a hand, counting {counted}."
    )


def _figures(decision: "Decision") -> dict[str, object]:
    return {
        "range": _notation(decision),
        "share": decision.share,
        "fold_ev": decision.fold_ev,
        "frequencies": dict(zip(CLASS_NAMES, decision.frequencies.round(4).tolist(), strict=True)),
        "evs": dict(zip(CLASS_NAMES, decision.evs.round(4).tolist(), strict=True)),
    }


def _notation(decision: "Decision") -> str:
    from strategy.ranges import Range

    return str(Range.of_classes(decision.frequencies.round(2)))


def _print_ranges(solved: "Equilibrium", names: tuple[str, ...]) -> None:
    shown = table("Play", ">Hands", "Range")
    able = solved.table.start().waiting  # a seat that its blind has put all-in chooses nothing
    for shover, name in enumerate(names[:-1]):
        for (seat, all_in), decision in sorted(solved.decisions.items()):
            shoved = [each for each in all_in if each in able]
            if [*shoved, seat][0] != shover or len(shoved) > 1:
                continue
            label = f"  {names[seat]} calls" if shoved else f"{name} shoves"
            shown.add_row(label, f"{decision.share:.1%}", _notation(decision).replace(",", ", "))
        shown.add_section()
    results.print(shown)


def _print_grid(title: str, decision: "Decision") -> None:
    grid = Text(f"{title} (* marks a mix)\n")
    for cell, (name, share) in enumerate(zip(CLASS_NAMES, decision.frequencies, strict=True)):
        label, style = {0: (" .", "dim"), 1: (name, "green")}.get(share, (f"{name}*", "yellow"))
        grid.append(f"{label:<5}" + "\n" * (cell % 13 == 12), style)
    results.print(grid)
