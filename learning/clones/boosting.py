"""Yes-or-no questions about a decision, answered by LightGBM and kept as plain forests."""

from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from learning.forest import NO_FOREST, Forest, constant_tree, export_trees, join_forests
from strategy.features import feature_names

_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.12,
    "min_data_in_leaf": 10,
    "lambda_l2": 1,
    "monotone_constraints_method": "intermediate",
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass(frozen=True)
class Question:
    trees: int
    leaves: int
    trends: dict[str, int] = field(default_factory=dict)
    """The columns with which a yes may only grow likelier (1), or only less likely (-1)."""
    unused: tuple[str, ...] = ()

    @property
    def columns(self) -> list[int]:
        return [place for place, name in enumerate(feature_names()) if name not in self.unused]


class Answer(NamedTuple):
    forest: Forest
    log_odds: NDArray[np.float64]
    """What the forest says of the rows that it was fitted on."""

    def where(self, rows: NDArray[np.bool_]) -> "Answer":
        return Answer(self.forest, self.log_odds[rows])


def boost(
    question: Question,
    features: NDArray[np.float32],
    yes: NDArray[np.bool_],
    start: Answer | None = None,
) -> Answer:
    """Fit trees to `yes`. Given a `start`, the new trees correct it and are joined to it."""
    before = start or Answer(NO_FOREST, np.zeros(len(yes)))
    if yes.all() or not yes.any():
        # LightGBM learns nothing from one class. The longer the run, the surer it goes on.
        shift = (2 if yes.any() else -2) * log(len(yes) + 1)
        return Answer(join_forests([before.forest, constant_tree(shift)]), before.log_odds + shift)
    trends = [question.trends.get(feature_names()[place], 0) for place in question.columns]
    settings = {**_SETTINGS, "num_leaves": question.leaves, "monotone_constraints": trends}
    table = features[:, question.columns]
    rows = lightgbm.Dataset(table, yes, init_score=start.log_odds if start else None)
    model = lightgbm.train(settings, rows, question.trees)
    forest = join_forests([before.forest, export_trees(model.dump_model(), question.columns)])
    added = np.asarray(model.predict(table, raw_score=True, num_threads=1))
    return Answer(forest, before.log_odds + added)
