"""Each range's share of the pot, by enumeration or by sampling."""

from strategy.equity.calculator import Method, equity
from strategy.equity.matchup import Equities

__all__ = ["Equities", "Method", "equity"]
