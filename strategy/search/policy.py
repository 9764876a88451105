"""The rollout policy: a network that plays the hero's moves before the flop, and is their prior."""

from functools import cache
from pathlib import Path
from typing import Self

from strategy.opponents.network import Network, Weights, checked
from strategy.opponents.traits import POLICY_INPUTS
from strategy.opponents.weights_file import reading_arrays, write_arrays
from strategy.search.table_value import Forecast
from strategy.search.utility import UTILITY_SHAPE

SHIPPED_POLICY = Path(__file__).parent.with_name("data") / "policy.npz"
TEMPERATURE = 0.02
"""It is trained so that a move worth this share of the pot more is e times likelier."""


class Policy:
    """The network, and the weights of the value of the table, under which it was trained."""

    def __init__(self, weights: Weights) -> None:
        self.network = Network(weights, POLICY_INPUTS)
        shapes = {"utility": UTILITY_SHAPE, "forecast": (len(Forecast._fields),)}
        self.weights = self.network.weights | checked(weights, shapes)
        self.forecast = Forecast(*self.weights["forecast"].tolist())

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, "policy") as stored:
            return cls(stored)

    def save(self, path: Path) -> None:
        write_arrays(path, "policy", self.weights)


@cache
def shipped_policy() -> Policy:
    return Policy.load(SHIPPED_POLICY)
