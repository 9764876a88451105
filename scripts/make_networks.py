"""Trains the action models, the rollout policy and the value of the table.

python -m scripts.make_networks FINAL ZOO FOLDER

It needs the `train` extra, about two hours of one core, and 10 GB of memory and of disk.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from arena.training.stages import digest_of
from arena.training.training import GENERATIONS, Training
from holdem.errors import FeltedError
from holdem.system.atomic import write_atomically
from strategy.opponents.members import SHIPPED_MEMBERS, write_members
from strategy.opponents.model_file import SHIPPED_MODEL, write_model
from strategy.search.policy import SHIPPED_POLICY

STAMP = "networks.json"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("final", type=Path, help="the published games of the final")
    parser.add_argument("zoo", type=Path, help="games of felted against public bots")
    parser.add_argument("folder", type=Path, help="where finished stages are kept, to go on from")
    parser.add_argument("--effort", type=float, default=1, help="scales every stage")
    parser.add_argument("--out", type=Path, default=SHIPPED_MODEL.parent, help="a folder")
    given = parser.parse_args(arguments)
    training = Training(given.folder, given.final, given.zoo, given.effort)
    model, policy = training.model(GENERATIONS), training.policy(GENERATIONS)
    write_members(members_file := given.out / SHIPPED_MEMBERS.name, training.members())
    write_model(model_file := given.out / SHIPPED_MODEL.name, model)
    policy.save(policy_file := given.out / SHIPPED_POLICY.name)
    made = {path.name: digest_of([path]) for path in (model_file, members_file, policy_file)}
    stamp = {**training.recipe, "made": made}
    write_atomically(given.out / STAMP, json.dumps(stamp, indent=2) + "\n")
    print(f"Written to {given.out}")


if __name__ == "__main__":
    try:
        main()
    except FeltedError as error:
        sys.exit(str(error))
