"""Carrying the settings of a version 1 configuration over to today's."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

from holdem.errors import FeltedError

DROPPED = ("leaning", "memory", "doubt", "soft_edge_rate")
RENAMED = {
    "instinct_error": ("prior_error", 1),
    "edge_rate": ("edge_scale", 0.005),
    "half_stack": ("half_stack_scale", 20),
}
"""Today's name of each, and the old value that is 1 today."""


def migrated(stored: dict[str, Any], path: Path) -> dict[str, Any]:
    """`path` is the file that held them."""
    settings = {name: value for name, value in stored.items() if name not in DROPPED}
    if dropped := tuple(name for name in DROPPED if name in stored):
        _give_notice(path, dropped)
    for old, (new, unit) in RENAMED.items():
        if old not in settings:
            continue
        if new in settings:
            raise FeltedError(f"{path}: {old} is the old name of {new}, so give only one of them")
        value = settings.pop(old)
        settings[new] = value / unit if type(value) in (int, float) else value
    return settings


@cache
def _give_notice(path: Path, dropped: tuple[str, ...]) -> None:
    logging.getLogger("felted").warning(
        "%s: the bot no longer has these settings, so they are left out: %s",
        path,
        ", ".join(dropped),
    )
