"""How well the shipped action model predicts the series of the final that it was not fitted on."""

from benchmarks.measure import Estimate, reference_data, report
from learning.decisions import Decisions
from learning.scoring import score_as_strangers, score_by_name, score_while_learning
from learning.splits import split_series
from replays.read import read_games
from strategy.config import Config
from strategy.opponents.model import shipped_model


def main() -> None:
    if (data := reference_data()) is None:
        return
    games, model = list(read_games([data / "final" / "games.zip"])), shipped_model()
    unseen, _ = split_series(game.series for game in games)
    scores = []
    for series in sorted(unseen):
        played = [game for game in games if game.series == series]
        decisions = Decisions.of(hand for game in played for hand in game.hands)
        known, strangers = score_by_name(model, decisions), score_as_strangers(model, decisions)
        scores.append((known, score_while_learning(model, played, Config()), strangers))
    labels = ("By name", "Strangers, learned during the series", "Strangers, at first sight")
    for label, by_series in zip(labels, zip(*scores, strict=True), strict=True):
        report(f"{label}: accuracy", Estimate.of([100 * each.accuracy for each in by_series]), "%")
        report(f"{label}: log-loss", Estimate.of([each.log_loss for each in by_series]))
