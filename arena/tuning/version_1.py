"""Resuming a search that was begun when the bot had other settings.

A journal names its whole starting configuration, defaults included. So a later default, or a later
setting, would pass for a change of options.
"""

from dataclasses import replace
from typing import Any

from arena.bots import ConfigBot
from arena.tuning.search import Search
from strategy.config import Config

START, SPANS = "starting configuration", "set of spans"
FORMER_DEFAULTS = {"full_rollouts": 40_000, "instinct_error": 0.1, "margin": 0.02}
FORMERLY_TUNED = (
    *("bet_scale", "instinct_error", "margin", "likelihood_floor", "evidence_weight"),
    *("leaning", "correction", "doubt", "edge_rate", "half_stack"),
)


def is_former(conditions: dict[str, Any]) -> bool:
    start, spans = conditions.get(START), conditions.get(SPANS)
    return isinstance(start, dict) and isinstance(spans, dict) and "engine" not in start


def as_begun(search: Search, former: dict[str, Any]) -> Search:
    """The search that the same options made when the journal with these conditions was begun."""
    defaults: dict[str, Any] = {
        name: default
        for name, default in FORMER_DEFAULTS.items()
        if (former[START].get(name), getattr(search.start, name))
        == (default, getattr(Config, name))
    }
    hero = ConfigBot(search.match.hero.name, replace(search.start, **defaults))
    everything = FORMERLY_TUNED if former[SPANS].keys() == set(FORMERLY_TUNED) else ()
    return replace(search, match=replace(search.match, hero=hero), only=search.only or everything)


def as_then(start: dict[str, Any], former: dict[str, Any]) -> dict[str, Any]:
    """A starting configuration, less the settings that have been added since."""
    return {name: value for name, value in start.items() if name in former[START]}
