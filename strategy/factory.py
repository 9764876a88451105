"""From a configuration to the strategy that it describes."""

from holdem.player import Strategy
from strategy.baseline.player import EquityStrategy
from strategy.config import Config, Think


def make_strategy(config: Config, think: Think, seed: int | None) -> Strategy:
    return EquityStrategy(config, think, seed)
