"""Fits strategy/data/model.npz on half the series of the contest's final, in about four minutes:
`python -m scripts.make_model ARCHIVE`."""

import sys

from arena.training.model import train_model
from felted.terminal import progress
from learning.splits import split_series
from replays.read import read_games
from strategy.opponents.model import SHIPPED_MODEL

EFFORT = 2.5


def main(archive: str) -> None:
    games = list(read_games([archive]))
    _, ours = split_series(game.series for game in games)
    hands = (hand for game in games if game.series in ours for hand in game.hands)
    train_model(hands, EFFORT, stage=progress).save(SHIPPED_MODEL)


if __name__ == "__main__":
    main(*sys.argv[1:])
