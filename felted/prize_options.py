"""The options by which `push-fold`, `preflop` and `grade` are told of stacks and prize money."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from holdem.errors import UsageError

if TYPE_CHECKING:
    from strategy.icm import Prizes

_EXPECTED = {
    "--stack": "big blinds, like 10 or 12,8,20",
    "--payouts": "the prizes from first place down, like 50,30,20",
    "--bounties": "big blinds, like 5 or 5,0,12",
}
_SIGN = "[$€£¥₹]"
_IN_THOUSANDS = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?"
_PARTING = re.compile(rf"\s*[;/]\s*|\s*,\s+|\s+,?|,(?={_SIGN})|(?<=[%$€£]),")
_AMOUNT = re.compile(
    rf"(?P<sign>{_SIGN})?(?P<number>{_IN_THOUSANDS}|-?\d*\.?\d+(?:e\d+)?|\d+\.)(?P<unit>bb|%|{_SIGN})?"
)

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
    stacks = parse_amounts(text, "--stack")
    if len(stacks) == 1:
        return [*stacks] * (players or usual)
    if players not in (None, len(stacks)):
        raise UsageError(f"--stack lists {len(stacks)} stacks for {players} players")
    return [*stacks]


def prizes_from(payouts: str | None, bounties: str | None, players: int = 1) -> "Prizes":
    from strategy.icm import Prizes

    places = () if payouts is None else parse_amounts(payouts, "--payouts")
    heads = () if bounties is None else parse_amounts(bounties, "--bounties")
    return Prizes(places, heads * players if len(heads) == 1 else heads)


def parse_amounts(text: str, option: str) -> tuple[float, ...]:
    """The amounts of an option as people type them: `50,30,20`, `50%,30%`, `$1,000 $500`, `10bb`.

    Commas part the amounts, unless spaces, semicolons, slashes or currency signs do that.
    """
    expected = f"{option} takes {_EXPECTED.get(option, 'an amount')}, not {text!r}"
    joined = re.sub(r"\s+(?=bb|%)", "", text.strip().lower())
    words = _PARTING.split(joined)
    if len(words) == 1:
        words = joined.split(",")
    is_one_sum = re.fullmatch(_SIGN + _IN_THOUSANDS, joined)
    if is_one_sum or any(re.match(r"0\d\d", word) for word in words[1:]):
        raise UsageError(
            f"{expected}: that could be one amount or several, so write thousands without a "
            "mark, like 1000"
        )
    found = [_AMOUNT.fullmatch(word) for word in words]
    if not all(found):
        raise UsageError(expected)
    units = {each["sign"] or each["unit"] for each in found if each} - {None}
    is_in_big_blinds = option in ("--stack", "--bounties")
    if len(units) > 1 or any((unit == "bb") != is_in_big_blinds for unit in units):
        raise UsageError(expected)
    return tuple(float(each["number"].replace(",", "")) for each in found if each)
