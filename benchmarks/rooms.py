"""Reading poker-room histories, beside PokerKit's parser.

PokerKit has no GGPoker parser, so the race is on PokerStars files. Each side is credited with the
hands that it returns. Ours come balanced, ordered and with their knockouts judged.
"""

import io
import warnings
from collections.abc import Sequence
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import Estimate, race, reference_data, report
from replays.read import read_games

RACED = ("NLHE-USD-MTT-1-KO.201008.txt", "NLHE-USD-STT-20-201006.DONturbo.txt")
PASSES = 20
"""Our side reads the files this often in a turn, which is otherwise too short to time."""


def felted(paths: Sequence[Path]) -> int:
    return sum(len(game.hands) for _ in range(PASSES) for game in read_games(paths))


def pokerkit(paths: Sequence[Path]) -> int:
    from pokerkit import HandHistory

    # Its parser knows only the newer spelling of the header.
    texts = (path.read_text("utf-8-sig").replace("Stars Game #", "Stars Hand #") for path in paths)
    # It prints a traceback for each hand that it gives up on.
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        return sum(1 for text in texts for _ in HandHistory.from_pokerstars(text))


def report_rate(label: str, hands: int, seconds: Sequence[float]) -> None:
    report(f"{label}, {hands:,} hands", Estimate.of([hands / each for each in seconds]), "hands/s")


def main() -> None:
    data = reference_data()
    if data is None:
        return
    exports = [data / "rooms" / "gg"]
    report_rate("felted, GGPoker", felted(exports), race({"gg": lambda: felted(exports)})["gg"])
    if find_spec("pokerkit") is None:
        print("Skipping the race: PokerKit is not installed.")
        return
    paths = [data / "rooms" / "pokerstars" / name for name in RACED]
    ours, theirs = felted(paths), pokerkit(paths)
    seconds = race({"felted": lambda: felted(paths), "PokerKit": lambda: pokerkit(paths)})
    report_rate("felted, PokerStars", ours, seconds["felted"])
    report_rate("PokerKit, PokerStars", theirs, seconds["PokerKit"])
    pairs = zip(seconds["felted"], seconds["PokerKit"], strict=True)
    report(
        "felted against PokerKit", Estimate.of([ours / a / (theirs / b) for a, b in pairs]), "times"
    )


if __name__ == "__main__":
    main()
