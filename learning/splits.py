"""The split that keeps the bot from being scored against the very clones that it learned from."""

from collections.abc import Iterable


def split_series(series_ids: Iterable[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The series for the shipped clones, and those for the clones that it is trained on.

    The ids are sorted as strings and counted from 0: the even ones, then the odd ones.

    >>> [sorted(half) for half in split_series(["9", "10", "11", "9"])]
    [['10', '9'], ['11']]
    """
    ordered = sorted(set(series_ids))
    return frozenset(ordered[::2]), frozenset(ordered[1::2])
