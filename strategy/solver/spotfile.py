"""Reads a spot from JSON, as docs/solver.md describes it."""

import difflib
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from holdem.cards import Cards, parse_cards
from holdem.errors import FeltedError, UsageError, unknown_version, unreadable
from strategy.ranges import Range
from strategy.solver.sizing import Size, Sizing, parse_sizes
from strategy.solver.spot import Spot
from strategy.solver.tree import DECIMALS, Action

VERSION = 1
STREETS = ("flop", "turn", "river")
SIZING_KEYS = ("bet_sizes", "raise_sizes", "max_raises")
REQUIRED_KEYS = ("board", "pot", "effective_stack", "oop_range", "ip_range", "bet_sizes")
PLAYERS = ("oop", "ip")
AMOUNT_KEYS = ("pot", "effective_stack", "min_bet")
OTHER_KEYS = ("line", "runouts", "unit", "version")
KEYS = (*REQUIRED_KEYS, *SIZING_KEYS, *STREETS, *PLAYERS, *AMOUNT_KEYS, *OTHER_KEYS)
UNITS = {"chips": 0, "bb": DECIMALS}

T = TypeVar("T")


def read_spot(path: Path, warn: Callable[[str], None] = lambda message: None) -> Spot:
    """Read a spot file. `warn` hears of every key that is ignored."""
    try:
        fields = _object(json.loads(path.read_bytes()))
        if (version := _read(fields, "version", _whole, VERSION)) != VERSION:
            raise unknown_version(path, version)
        for key in sorted(fields.keys() - set(KEYS)):
            warn(f"{path}: ignoring {key!r}{_hint(key)}")
        spot = spot_from(fields)
        for key, reason in _unused(fields, spot):
            warn(f"{path}: ignoring {key!r}: {reason}")
        return spot
    except OSError as error:
        raise unreadable(path, error) from error
    except UsageError as error:
        raise FeltedError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise FeltedError(f"{path}: not JSON: {error}") from error


def spot_from(fields: Mapping[str, Any]) -> Spot:
    missing = [key for key in REQUIRED_KEYS if fields.get(key) is None]
    if all(fields.get(player) for player in PLAYERS):
        missing = [key for key in missing if key != "bet_sizes"]
    if missing:
        raise UsageError(f"a spot needs {', '.join(missing)}")
    board: Cards = _read(fields, "board", _board, ())
    shared = _by_street(fields, [Sizing()] * len(STREETS))
    oop, ip = (
        tuple(_read(fields, player, lambda own: _player(own, shared), shared)[len(board) - 3 :])
        for player in PLAYERS
    )
    pot, stack, min_bet = (_read(fields, key, _amount, 1.0) for key in AMOUNT_KEYS)
    line: tuple[Action, ...] = _read(fields, "line", _line, ())
    amounts = pot, stack, min_bet, *(action.amount for action in line)
    in_big_blinds = any(amount % 1 for amount in amounts) or any(
        isinstance(fields.get(key), str) for key in AMOUNT_KEYS
    )
    return Spot(
        board=board,
        pot=pot,
        stack=stack,
        oop=_read(fields, "oop_range", _range, Range.full()),
        ip=_read(fields, "ip_range", _range, Range.full()),
        sizings=oop,
        line=line,
        runouts=_read(fields, "runouts", _runouts, (None,)),
        min_bet=min_bet,
        ip_sizings=() if ip == oop else ip,
        decimals=_read(fields, "unit", _decimals, DECIMALS * in_big_blinds),
    )


def _hint(key: str) -> str:
    if "rake" in key.lower():
        return ": the solver has no rake"
    meant = difflib.get_close_matches(key.lower(), KEYS, n=1, cutoff=0.8)
    return f"; did you mean {meant[0]!r}?" if meant else ""


def _unused(fields: Mapping[str, Any], spot: Spot) -> Iterator[tuple[str, str]]:
    """The known keys that can have no effect on this spot."""
    for prefix, own in (("", fields), *((f"{each}.", fields.get(each) or {}) for each in PLAYERS)):
        for street in STREETS[: len(spot.board) - 3]:
            if own.get(street) is not None:
                yield prefix + street, "the board is past that street"
    if fields.get("runouts") is not None and not spot.dealt_counts():
        yield "runouts", "no later street is played"


def _read(fields: Mapping[str, Any], key: str, parse: Callable[[Any], T], default: T) -> T:
    try:
        return default if fields.get(key) is None else parse(fields[key])
    except UsageError as error:
        raise UsageError(f"{key}: {error}") from error


def _unexpected(value: object, expected: str) -> UsageError:
    return UsageError(f"expected {expected}, not {json.dumps(value)[:60]}")


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _unexpected(value, "an object")
    return value


def _whole(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or value % 1:
        raise _unexpected(value, "a whole number")
    return int(value)


def _text(value: object) -> str:
    """A string, or a list of strings joined by commas."""
    parts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise _unexpected(value, "text or a list of texts")
    return ",".join(parts)


def _board(value: object) -> Cards:
    return parse_cards(_text(value))


def _range(value: object) -> Range:
    return Range.parse(_text(value))


def _line(value: object) -> tuple[Action, ...]:
    return tuple(map(Action.parse, _text(value).replace(",", " ").split()))


def _runouts(value: object) -> tuple[int | None, ...]:
    counts = value if isinstance(value, list) else [value]
    return tuple(None if count is None else _whole(count) for count in counts)


def _sizes(value: Any) -> tuple[Size, ...]:
    return parse_sizes(value if isinstance(value, str | list) else [value])


def _amount(value: object) -> float:
    if isinstance(value, str) and (
        found := re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?bb", value.lower())
    ):
        value = float(found[1])
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < math.inf:
        raise _unexpected(value, "a number, like 165 or 5.5")
    return value if value % 1 else int(value)


def _decimals(value: object) -> int:
    if not isinstance(value, str) or value.lower() not in UNITS:
        raise _unexpected(value, " or ".join(map(json.dumps, UNITS)))
    return UNITS[value.lower()]


def _only(value: object, keys: tuple[str, ...]) -> dict[str, Any]:
    fields = _object(value)
    if unknown := sorted(fields.keys() - set(keys)):
        raise UsageError(f"{unknown[0]!r} is not one of {', '.join(keys)}")
    return fields


def _player(value: object, shared: list[Sizing]) -> list[Sizing]:
    return _by_street(_only(value, (*SIZING_KEYS, *STREETS)), shared)


def _by_street(fields: Mapping[str, Any], inherited: list[Sizing]) -> list[Sizing]:
    """A street's own keys override those beside it, which override what is inherited."""
    usual = [_sizing(fields, each) for each in inherited]
    return [
        _read(fields, street, partial(_street, usual=sizing), sizing)
        for street, sizing in zip(STREETS, usual, strict=True)
    ]


def _street(value: object, usual: Sizing) -> Sizing:
    return _sizing(_only(value, SIZING_KEYS), usual)


def _sizing(fields: Mapping[str, Any], usual: Sizing) -> Sizing:
    return Sizing(
        _read(fields, "bet_sizes", _sizes, usual.bets),
        _read(fields, "raise_sizes", _sizes, usual.raises),
        _read(fields, "max_raises", _whole, usual.max_raises),
    )
