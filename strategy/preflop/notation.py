"""Lines of preflop play as people write them."""

import re

from holdem.errors import UsageError
from strategy.betting_round.menu import Menu
from strategy.betting_round.table import FOLD, Action, Line, RoundBetting, Table

_STEP = re.compile(r"(?:([a-z+\d]+):)?(?:(fold|check|call|limp|all-?in|shove)|raise(\d*\.?\d+)?)")
_VERBS = {"check": "call", "limp": "call", "all-in": "allin", "shove": "allin", None: "raise"}


def read_line(table: Table, menu: Menu, text: str, seat: str | None = None) -> Line:
    """The legal actions up to a decision, which is that of `seat` if one is named.

    >>> table = Table.of([100] * 6)
    >>> write_line(table, read_line(table, Menu(), "HJ:raise2.5, call", "BB"))
    'LJ:fold HJ:raise2.5 CO:call BTN:fold SB:fold'
    """
    line: list[Action] = []
    betting = table.start()

    def take(action: Action) -> None:
        nonlocal betting
        line.append(menu.sized(betting, action))
        betting = betting.after(line[-1])

    def fold_to(position: str | None) -> None:
        if position and table.seat_of(position) not in betting.waiting:
            raise UsageError(f"{position.upper()} has no decision at that point of the line")
        while position and betting.seat != table.seat_of(position):
            take(FOLD)

    for word in text.lower().replace(",", " ").split():
        if not (found := _STEP.fullmatch(word)):
            raise UsageError(
                f"{word!r} is not an action; write it like fold, limp, call, raise, raise2.5 or "
                "allin, with a position in front if you like: CO:raise2.5"
            )
        fold_to(found[1])
        _check(word, betting, found[2], found[3])
        take(Action(_VERBS.get(found[2], found[2]), float(found[3] or 0)))
    fold_to(seat)
    if not betting.waiting:
        raise UsageError("nobody is left to act at the end of the line")
    return tuple(line)


def write_line(table: Table, line: Line) -> str:
    betting, words = table.start(), []
    for action in line:
        words.append(f"{table.positions[betting.seat]}:{action}")
        betting = betting.after(action)
    return " ".join(words)


def _check(word: str, betting: RoundBetting, verb: str | None, amount: str | None) -> None:
    least = min(betting.top + betting.step, betting.effective_stack)
    if amount and float(amount) < least:
        raise UsageError(f"{word!r} is too small: the least raise there is to {least:g}")
    if verb == "check" and betting.to_call:
        raise UsageError(f"{word!r} is not possible: there is {betting.to_call:g} to call")
