"""The split that keeps the bot from being scored by what it learned from."""

from collections.abc import Iterable


def split_series(series_ids: Iterable[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The series for the shipped clones, and those for the bot's own model.

    The ids are sorted as strings and counted from 0: the even ones, then the odd ones.

    >>> [sorted(half) for half in split_series(["9", "10", "11", "9"])]
    [['10', '9'], ['11']]
    """
    ordered = sorted(set(series_ids))
    return frozenset(ordered[::2]), frozenset(ordered[1::2])
