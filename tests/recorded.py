"""Games recorded on the tester's engine: one seat's stdin, the replay, and the engine's judging."""

import json
import zipfile
from pathlib import Path
from typing import NamedTuple


class Recorded(NamedTuple):
    lines: list[bytes]
    replay: dict
    truth: dict

    def events(self, kind):
        head = kind.encode() + b"\t"
        return [json.loads(line[len(head) :]) for line in self.lines if line.startswith(head)]

    def eliminations(self):
        """Rows of round, victim, winners and cause, in the order that they happened."""
        rows, rounds = [], self.truth["rounds"]
        for played in rounds:
            number = str(played["round_count"])
            rows += [(number, out["player"], (), "blinds") for out in played["confiscated_before"]]
            rows += [
                (number, out["player"], (*sorted(out["by"]),), "pot")
                for out in played["eliminations"]
            ]
        closing = self.truth["confiscated_at_end"]
        return rows + [(str(len(rounds) + 1), out["player"], (), "blinds") for out in closing]


def read_recorded(path):
    with zipfile.ZipFile(path) as archive:
        stems = sorted(name[:-7] for name in archive.namelist() if name.endswith(".events"))
        return [
            Recorded(
                archive.read(f"{stem}.events").splitlines(keepends=True),
                json.loads(archive.read(f"{stem}.json")),
                json.loads(archive.read(f"{stem}.truth.json")),
            )
            for stem in stems
        ]


def rows_of(eliminations):
    return [(each.hand, each.victim, each.by, each.cause) for each in eliminations]


(GAME,) = read_recorded(Path(__file__).parent / "bot" / "data" / "recorded.zip")
