"""Damaged files give skips with reasons, and whatever is read can be analysed and shown."""

import gzip
import json
import os
import random
import re
import zipfile

import pytest

from replays.analysis import Analysis
from replays.pages.report import render_report
from replays.read import read_games
from replays.reports.knockout_review import KnockoutReview
from replays.store.store import open_store

TRIALS = int(os.environ.get("FELTED_FUZZ_TRIALS", "300"))
ODD_VALUES = [None, -1, 0, 7, 1.5, 10**30, float("nan"), True, "", "x", "\ud800", "SA", [], [1], {}]
ODD_TEXT = ["0", "9" * 40, ",", ".", ": ", "[", "]", "(", "#", "\n", "\0", "²", "٣", "*** FLOP ***"]
ODD_TEXT += ["$", "€", "+", "-", " ", "<", '"', "You won ", " Entry", ".5"]


def digest(folder):
    reading, review = read_games([folder], cash=True), KnockoutReview()
    games = list(reading)
    for game in games:
        review.add(game)
        for hand in game.hands:
            assert 0 <= sum(hand.contributions) - sum(hand.payouts) < 100
            assert min(hand.final_stacks) >= 0
    with open_store() as store:
        store.add(games)
        analysis = Analysis.of(store)
        render_report(analysis, store, reading.skipped).encode()
    json.dumps([review.as_json(), analysis.as_json()], allow_nan=False)
    assert games
    assert reading.skipped
    assert all(skip.reason for skip in reading.skipped)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_replays_with_wrong_values(save, replay, tmp_path):
    rng = random.Random(1)
    for trial in range(TRIALS):
        first = rng.randrange(len(replay["rounds"]))
        game = json.loads(json.dumps({**replay, "rounds": replay["rounds"][first : first + 2]}))
        game |= {"series": {"id": "s", "game": 0}, "timestamp": 1.5e9, "label": "x"}
        holder, key = rng.choice(list(places(game)))
        if rng.random() < 0.3:
            del holder[key]
        else:
            holder[key] = rng.choice(ODD_VALUES)
        save(f"{trial}.json", game)
    digest(tmp_path)


def test_dumps_and_json_summaries_with_wrong_values(save, data, tmp_path):
    rng = random.Random(4)
    (summary,) = data.glob("money/acr-summary/*.ots")
    for trial in range(TRIALS):
        original = rng.choice([summary, data / "round-results.jsonl"])
        value = json.loads(original.read_text().replace("T#", f"T#{trial}"))
        holder, key = rng.choice(list(places(value)))
        holder[key] = rng.choice(ODD_VALUES)
        save(f"{trial} {original.name}", value)
    digest(tmp_path)


SAMPLES = {
    "GGPoker": ["gg.txt", "summary.txt", "cases/gg-summary-day2-reentry.txt", "gg-cash.txt"],
    "PokerStars": [
        "stars.txt",
        "cases/ps-summary/hand.txt",
        "cases/ps-summary/summary.txt",
        "money/ps-emailed-summary.txt",
        "money/ps-wins-ticket.txt",
    ],
    "Winamax": ["cases/winamax-ko.txt", "cases/winamax-summary.txt"],
    "ACR and 888": ["cases/acr-ko.txt", "cases/888-ko.txt", "money/888-summary.txt"],
    "iPoker": ["cases/ipoker-ko.xml", "money/ipoker-half-chips.xml"],
}


@pytest.mark.parametrize("room", SAMPLES)
def test_histories_with_wrong_text(save, data, tmp_path, room):
    rng = random.Random(2)
    original = "\n".join((data / name).read_text("utf-8") for name in SAMPLES[room])
    for trial in range(TRIALS):
        text = re.sub(r"Tournament #|LANTERN\(|<tournamentcode>", rf"\g<0>{trial}0", original)
        for _ in range(3):
            lines, at = text.split("\n"), rng.randrange(len(text))
            lines[rng.randrange(len(lines))] = rng.choice(lines)
            typo = text[:at] + rng.choice(ODD_TEXT) + text[at + rng.randrange(4) :]
            text = rng.choice(["\n".join(lines), typo, typo, text[:at] + text[at + 300 :]])
        save(f"{trial}.txt", text)
    digest(tmp_path)


def test_archives_with_wrong_bytes(save, data, tmp_path):
    rng = random.Random(3)
    with zipfile.ZipFile(tmp_path / "whole.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(data / "gg.txt", "gg.txt")
        archive.writestr("more.gz", gzip.compress((data / "stars.txt").read_bytes(), mtime=0))
    for trial in range(TRIALS):
        damaged = bytearray((tmp_path / "whole.zip").read_bytes())
        for _ in range(2):
            damaged[rng.randrange(-200, 100)] = rng.randrange(256)
        save(f"{trial}.zip", bytes(damaged))
    digest(tmp_path)
