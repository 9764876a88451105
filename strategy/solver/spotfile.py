"""Reads a spot from JSON, as docs/solver.md describes it."""

import difflib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from holdem.cards import Cards, parse_cards
from holdem.errors import FeltedError, UsageError, unknown_version, unreadable
from strategy.ranges import Range
from strategy.solver.sizing import Size, Sizing, parse_sizes
from strategy.solver.spot import Spot
from strategy.solver.tree import Action

VERSION = 1
STREETS = ("flop", "turn", "river")
SIZING_KEYS = ("bet_sizes", "raise_sizes", "max_raises")
REQUIRED_KEYS = ("board", "pot", "effective_stack", "oop_range", "ip_range", "bet_sizes")
KEYS = (*REQUIRED_KEYS, *SIZING_KEYS, *STREETS, "line", "runouts", "min_bet", "version")

T = TypeVar("T")


def read_spot(path: Path, warn: Callable[[str], None] = lambda message: None) -> Spot:
    """Read a spot file. Unknown keys are ignored, and `warn` hears of likely misspellings."""
    try:
        fields = _object(json.loads(path.read_bytes()))
        if (version := _read(fields, "version", _whole, VERSION)) != VERSION:
            raise unknown_version(path, version)
        for key in sorted(fields.keys() - set(KEYS)):
            for meant in difflib.get_close_matches(key.lower(), KEYS, n=1, cutoff=0.8):
                warn(f"{path}: ignoring {key!r}; did you mean {meant!r}?")
        return spot_from(fields)
    except OSError as error:
        raise unreadable(path, error) from error
    except UsageError as error:
        raise FeltedError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise FeltedError(f"{path}: not JSON: {error}") from error


def spot_from(fields: Mapping[str, Any]) -> Spot:
    if missing := [key for key in REQUIRED_KEYS if fields.get(key) is None]:
        raise UsageError(f"a spot needs {', '.join(missing)}")
    board: Cards = _read(fields, "board", _board, ())
    usual = _sizing(fields, Sizing())
    sizings = [_read(fields, name, lambda own: _street(own, usual), usual) for name in STREETS]
    return Spot(
        board=board,
        pot=_read(fields, "pot", _whole, 0),
        stack=_read(fields, "effective_stack", _whole, 0),
        oop=_read(fields, "oop_range", _range, Range.full()),
        ip=_read(fields, "ip_range", _range, Range.full()),
        sizings=tuple(sizings[len(board) - 3 :]),
        line=_read(fields, "line", _line, ()),
        runouts=_read(fields, "runouts", _runouts, (None,)),
        min_bet=_read(fields, "min_bet", _whole, 1),
    )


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


def _street(value: object, usual: Sizing) -> Sizing:
    fields = _object(value)
    if unknown := sorted(fields.keys() - set(SIZING_KEYS)):
        raise UsageError(f"{unknown[0]!r} is not one of {', '.join(SIZING_KEYS)}")
    return _sizing(fields, usual)


def _sizing(fields: Mapping[str, Any], usual: Sizing) -> Sizing:
    return Sizing(
        _read(fields, "bet_sizes", _sizes, usual.bets),
        _read(fields, "raise_sizes", _sizes, usual.raises),
        _read(fields, "max_raises", _whole, usual.max_raises),
    )
