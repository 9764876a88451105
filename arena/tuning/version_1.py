"""Resuming a search that was begun when the bot had other settings.

A journal names its whole starting configuration, defaults included. So a later default, or a later
setting, would pass for a change of options.
"""

from typing import Any

from strategy.config import Config

START, SPANS = "starting configuration", "set of spans"
FORMER_DEFAULTS = {"instinct_error": 0.1, "margin": 0.02}
FORMERLY_TUNED = (
    *("bet_scale", "instinct_error", "margin", "likelihood_floor", "evidence_weight"),
    *("leaning", "correction", "doubt", "edge_rate", "half_stack"),
)


def is_former(conditions: dict[str, Any]) -> bool:
    start = conditions.get(START)
    return isinstance(start, dict) and "engine" not in start


def searched_everything(conditions: dict[str, Any]) -> bool:
    """Whether these are a former search's, and it was of all the settings then tunable."""
    spans = conditions.get(SPANS)
    return is_former(conditions) and isinstance(spans, dict) and tuple(spans) == FORMERLY_TUNED


def as_then(conditions: dict[str, Any], former: dict[str, Any]) -> dict[str, Any]:
    """Today's conditions, as the release that wrote `former` would have put the same options."""
    then, now = former[START], conditions.get(START, {})
    start = {name: value for name, value in now.items() if name in then}
    for name, default in FORMER_DEFAULTS.items():
        if (then.get(name), now.get(name)) == (default, getattr(Config, name)):
            start[name] = default
    return conditions | {START: start}
