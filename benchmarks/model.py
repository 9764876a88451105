"""How well the action model predicts real players whom it was never trained on.

By name, a profile is fitted on half of the series. Every figure is for the other half.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

from arena.sparring.clones import ZOO_HELD_OUT
from benchmarks.measure import Estimate, reference_data, report
from benchmarks.strength import MODEL_WITHOUT_FINALISTS
from learning.fitting import fit_profiles
from learning.scoring import score_as_strangers, score_by_name, score_while_learning
from learning.splits import split_series
from replays.read import read_games
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.model_file import load_model, shipped_model


def measure(label: str, model: Model, archive: Path, scored: Collection[str] = ()) -> None:
    games = list(read_games([archive]))
    tested, fitted_on = split_series(game.series for game in games)
    profiled = model.with_profiles(fit_profiles(model, (g for g in games if g.series in fitted_on)))
    series = [[game for game in games if game.series == each] for each in sorted(tested)]
    series = [
        each for each in series if not scored or {e.name for e in each[0].entrants} & {*scored}
    ]
    ways = {
        "at first sight": [score_as_strangers(model, each, scored) for each in series],
        "while learning": [score_while_learning(model, each, Config(), scored) for each in series],
        "by name": [score_by_name(profiled, each, scored) for each in series],
    }
    for way, scores in ways.items():
        sizes = [each.decisions for each in scores]
        report(f"{label}, {way}: accuracy", pooled([100 * s.accuracy for s in scores], sizes), "%")
        report(f"{label}, {way}: log-loss", pooled([s.log_loss for s in scores], sizes))


def pooled(means: Sequence[float], sizes: Sequence[int]) -> Estimate:
    """The mean over all decisions, with an interval that treats each series as one sample."""
    rows, usual = list(zip(means, sizes, strict=True)), sum(sizes) / len(sizes)
    overall = sum(mean * size for mean, size in rows) / sum(sizes)
    return Estimate.of([overall + (mean - overall) * size / usual for mean, size in rows])


def main() -> None:
    if (data := reference_data()) is None:
        return
    innocent = load_model(MODEL_WITHOUT_FINALISTS)
    measure("Finalists left out", innocent, data / "final" / "games.zip")
    measure("Zoo bots left out", shipped_model(), data / "zoo" / "games.jsonl.xz", ZOO_HELD_OUT)
