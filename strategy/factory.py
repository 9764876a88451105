"""From a configuration to the strategy that it describes."""

from holdem.player import Strategy
from strategy.baseline.player import EquityStrategy
from strategy.config import Config, Think
from strategy.search.planner import Planner


def make_strategy(config: Config, think: Think, seed: int | None) -> Strategy:
    kind = Planner if config.strategy == "search" else EquityStrategy
    return kind(config, think, seed)
