from typing import Annotated

import typer

from felted.terminal import JsonFlag, print_json, results, table, warn
from holdem.cards import format_cards, parse_cards


def command(
    ranges: Annotated[
        list[str],
        typer.Argument(
            metavar="RANGE",
            help="2 to 9 hands or ranges: AhKd, '22+,A2s+', AKo:0.5, 'top 3%', random.",
        ),
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The flop, turn and river.")] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards out of the deck.")] = "",
    exact: Annotated[
        bool, typer.Option("--exact", help="Play every deal, even where that is slow.")
    ] = False,
    stderr: Annotated[float, typer.Option(help="The standard error to sample down to.")] = 2e-4,
    seed: Annotated[int, typer.Option(help="Fixes the sample.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Each range's share of the pot: exact where that is cheap, otherwise sampled.

    Example: felted equity AhQd "22+,ATs+,KQo:0.5" --board QsJh2h
    """
    from strategy.equity import Method, equity
    from strategy.equity.matchup import ImpossibleDealError
    from strategy.ranges import Range

    held, cards, gone = (
        [Range.parse(text) for text in ranges],
        parse_cards(board),
        parse_cards(dead),
    )
    method = Method.EXACT if exact else Method.AUTO
    try:
        found = equity(held, cards, dead=gone, method=method, stderr=stderr, seed=seed)
    except ImpossibleDealError as error:
        raise ImpossibleDealError(error.player, ranges[error.player]) from None
    if found.stderr > stderr:
        warn(f"stopped after {found.trials:,} deals, at a standard error of {found.stderr:.1e}")
    if as_json:
        print_json({**found._asdict(), "stderr": found.stderr, "exact": not found.trials})
        return

    sampled = [">Standard error"] if found.trials else []
    shown = table("Range", ">Combinations", ">Equity", ">Ties", *sampled)
    digits = 2 if found.trials else 4
    for text, each, share, tie, stray in zip(ranges, held, *found[:3], strict=True):
        row = [text, f"{each.without(cards + gone).combinations:g}", f"{share:.{digits}%}"]
        shown.add_row(*row, f"{tie:.2%}", *(f"{stray:.3%}" for _ in sampled))
    results.print(shown)
    how = f"Sampled from {found.trials:,} deals" if found.trials else "Exact"
    results.print(f"{how}, {f'on {format_cards(cards)}' if cards else 'before the flop'}.")
