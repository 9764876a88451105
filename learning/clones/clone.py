"""A clone, as plain data."""

from typing import NamedTuple

from holdem.hand import Kind
from learning.clones.sizes import ALL_IN, SizeFormula
from learning.forest import Forest


class Branch(NamedTuple):
    """One thing that a player might do, once the choices before it have been passed over."""

    kind: Kind
    forest: Forest
    """The log-odds of doing it. With no trees it is certain."""
    sizing: SizeFormula = ALL_IN
    """Read only for a raise."""


class Clone(NamedTuple):
    """One player's choices, in the order tried: fold, call, then each of their raise sizes."""

    name: str
    decisions: int
    """How many it was fitted on."""
    trials: int
    """The sample size behind the `equity` column, which must be the same in fitting and play."""
    preflop: tuple[Branch, ...]
    postflop: tuple[Branch, ...]
