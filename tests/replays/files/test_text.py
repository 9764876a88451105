"""Every fixture, as the rooms and Notepad save it. The library was chosen by these tests."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest

from replays.files import text as text_module
from replays.files.text import Text
from replays.read import read_games
from replays.results.reckoning import results_of

DATA = Path(__file__).parent.parent / "data"
NAMES = ("Alder", "Саша", "Jörg Ñuñez")


def fixtures():
    for path in sorted(DATA.rglob("*")):
        if path.suffix in (".txt", ".xml", ".ots"):
            legacy = path.name.startswith("cp1251")
            text = path.read_text("cp1251" if legacy else "utf-8")
            yield from ((path.name, each) for each in {text.replace("Alder", n) for n in NAMES})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_unicode_and_western_files_are_read_letter_for_letter(encoding):
    for name, text in fixtures():
        with suppress(UnicodeEncodeError):
            assert "".join(Text(BytesIO(text.encode(encoding)))) == text, name


def money_and_chips(path):
    reading = read_games([path])
    games = list(reading)
    rows = [result.as_json() for game in games for result in results_of(game)]
    money = [{key: row[key] for key in row.keys() - {"player", "title"}} for row in rows]
    stacks = [hand.final_stacks for game in games for hand in game.hands]
    return money, stacks, len(reading.skipped)


def test_a_cyrillic_file_may_misspell_a_name_but_keeps_its_money_and_hands(save):
    for name, text in fixtures():
        with suppress(UnicodeEncodeError):
            legacy = money_and_chips(save(f"legacy/{name}", text.encode("cp1251")))
            assert legacy == money_and_chips(save(name, text)), name


def test_one_foreign_name_late_in_a_long_file(monkeypatch):
    monkeypatch.setattr(text_module, "BLOCK_BYTES", 1000)
    text = "Seat 1: Alder (1500 in chips)\n" * 200 + "Seat 2: Jörg (1500 in chips)\n"
    for encoding in ("utf-8", "cp1252"):
        assert "".join(Text(BytesIO(text.encode(encoding)))) == text


def test_a_guess_is_reported(save):
    text = (DATA / "stars.txt").read_text("utf-8").replace("Саша", "Jörg")
    reading = read_games([save("a.txt", text.encode("cp1252"))])
    assert len(list(reading)) == 2
    assert "read as Windows-1252" in reading.notices[0]
