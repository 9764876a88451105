"""Trains strategy/data/instinct.npz against the shipped model, in about twenty-five minutes:
`python -m scripts.make_instinct`."""

from felted.terminal import progress
from learning.practice import practice_gains, train_instinct
from strategy.opponents.model import shipped_model
from strategy.opponents.weights_file import write_arrays
from strategy.search.tree import SHIPPED_INSTINCT

ROUNDS = 2400


def main() -> None:
    with progress("Practising", 2 * ROUNDS) as advance:
        instinct = train_instinct(shipped_model(), ROUNDS, 0, advance)
        instinct = train_instinct(shipped_model(), ROUNDS, 1, advance, start=instinct)
    write_arrays(SHIPPED_INSTINCT, "instinct", instinct.arrays)
    gain = practice_gains(shipped_model(), instinct).mean()
    print(f"It gains {gain:.1f} chips a hand in practice.")


if __name__ == "__main__":
    main()
