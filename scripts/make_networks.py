"""Trains the action model and the rollout policy, in about 80 minutes of one core and 8 GB.

python -m scripts.make_networks FINAL ZOO FOLDER

It needs the `train` extra. Each stage is kept in FOLDER: delete one to make it again.
"""

import argparse
from functools import cache, partial
from pathlib import Path

from arena.training.course import Course
from benchmarks.strength import MODEL_WITHOUT_FINALISTS, POLICY_WITHOUT_FINALISTS
from learning.fitting import fit_profiles
from replays.game import Game
from replays.read import read_games
from strategy.opponents.model import Model
from strategy.opponents.model_file import SHIPPED_MODEL, write_model
from strategy.search.policy import SHIPPED_POLICY, Policy


@cache
def games_in(archive: Path) -> list[Game]:
    reading = read_games([archive])
    games = list(reading)
    reading.require_readable()
    return games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("final", type=Path, help="the published games of the final")
    parser.add_argument("zoo", type=Path, help="games of felted against public bots")
    parser.add_argument("folder", type=Path, help="where the stages are kept")
    given = parser.parse_args()
    course = Course(given.folder, partial(games_in, given.zoo), partial(games_in, given.final))
    Policy(course.honed_policy).save(POLICY_WITHOUT_FINALISTS)
    write_model(MODEL_WITHOUT_FINALISTS, Model(course.model_without_finalists))
    finalists = fit_profiles(Model(course.model), games_in(given.final))
    write_model(SHIPPED_MODEL, Model(course.model, finalists=finalists))
    Policy(course.final_policy).save(SHIPPED_POLICY)
    print(f"Written to {SHIPPED_MODEL.parent} and {MODEL_WITHOUT_FINALISTS.parent}")


if __name__ == "__main__":
    main()
