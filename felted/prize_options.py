"""The options by which `push-fold`, `preflop` and `grade` are told of stacks and prize money."""

from typing import TYPE_CHECKING, Annotated

import typer

from holdem.errors import UsageError

if TYPE_CHECKING:
    from strategy.icm import Prizes

Stacks = Annotated[
    str,
    typer.Option(
        metavar="BB",
        help="Everyone's stack in big blinds before posting, or one for each seat in the "
        "order of play, like 12,8,20.",
    ),
]
Ante = Annotated[float, typer.Option(metavar="BB", help="Each player's ante.")]
BigBlindAnte = Annotated[
    float, typer.Option(metavar="BB", help="An ante that the big blind pays for the table.")
]
Payouts = Annotated[
    str | None,
    typer.Option(
        metavar="PRIZES",
        help="Count prize money by ICM, like 50,30,20. The table holds everybody who is left.",
    ),
]
Bounties = Annotated[
    str | None,
    typer.Option(
        metavar="BB",
        help="What knocking out a player is worth in big blinds: one figure for everybody, or "
        "one for each seat in the order of play.",
    ),
]


def stacks_from(text: str, players: int | None, usual: int) -> list[float]:
    stacks = _numbers(text, "--stack takes big blinds, like 10 or 12,8,20")
    if len(stacks) == 1:
        return [*stacks] * (players or usual)
    if players not in (None, len(stacks)):
        raise UsageError(f"--stack lists {len(stacks)} stacks for {players} players")
    return [*stacks]


def prizes_from(payouts: str | None, bounties: str | None, players: int = 1) -> "Prizes":
    from strategy.icm import Prizes

    places = _numbers(payouts, "--payouts takes the prizes from first place down, like 50,30,20")
    heads = _numbers(bounties, "--bounties takes big blinds, like 5 or 5,0,12")
    return Prizes(places, heads * players if len(heads) == 1 else heads)


def _numbers(text: str | None, expected: str) -> tuple[float, ...]:
    try:
        return () if text is None else tuple(map(float, text.split(",")))
    except ValueError:
        raise UsageError(f"{expected}, not {text!r}") from None
