"""What every command does with the files that it is asked to write."""

import resource
import shutil
from pathlib import Path

import pytest

from felted.outputs import check_output
from holdem.errors import UsageError

REPLAY = Path(__file__).parent.parent / "arena" / "data" / "replay-1.json"
READERS = [
    "analyse game.json --html",
    "grade game.json --player felted --html",
    "model fit game.json --out",
    "model clone game.json --out",
]


@pytest.fixture
def game(tmp_path):
    return Path(shutil.copy(REPLAY, tmp_path / "game.json"))


@pytest.mark.parametrize("command", READERS)
def test_an_input_is_never_overwritten(felted, game, command):
    (game.parent / "alias").symlink_to(game.parent)
    assert "would overwrite" in felted(*command.split(), "alias/game.json", status=2).stderr
    assert game.read_bytes() == REPLAY.read_bytes()


@pytest.mark.parametrize("command", READERS)
def test_nor_is_a_file_in_a_folder_that_is_read(felted, game, command):
    arguments = command.replace("game.json", ".").split()
    assert "would overwrite" in felted(*arguments, "game.json", status=2).stderr
    assert game.read_bytes() == REPLAY.read_bytes()


def test_a_folder_may_hold_an_earlier_report_but_no_games_under_such_a_name(felted, game):
    for _ in range(2):
        felted("analyse", ".", "--html", "report.html", "--csv", ".")
    game = game.rename(game.with_name("hands.csv"))
    assert "would overwrite" in felted("analyse", ".", "--csv", ".", status=2).stderr
    assert game.read_bytes() == REPLAY.read_bytes()


def test_a_folder_may_hold_the_trainers_progress(tmp_path):
    (progress := tmp_path / "progress.json").write_text('{"format":"felted-progress"}')
    check_output(progress, tmp_path)
    progress.write_bytes(REPLAY.read_bytes())
    with pytest.raises(UsageError, match="would overwrite"):
        check_output(progress, tmp_path)


@pytest.mark.parametrize(
    "bot", ["bots/mine.py:Mine", "me=bots/mine.py", "me=bots/mine.py:M", "bots"]
)
def test_a_bot_is_an_input_however_it_is_named(tmp_path, monkeypatch, bot):
    monkeypatch.chdir(tmp_path)
    (source := Path("bots/mine.py")).parent.mkdir()
    source.write_text("class Mine: ...")
    with pytest.raises(UsageError, match="would overwrite"):
        check_output(source, bot)


@pytest.mark.parametrize(
    "arguments", ["--bot mine.json", "--model mine.npz", "--bot mine.py:Mine"], ids=str
)
def test_pack_never_overwrites_what_it_packs(felted, tmp_path, arguments):
    source = tmp_path / arguments.split()[1].removesuffix(":Mine")
    source.write_text("{}")
    assert "would overwrite" in felted("pack", *arguments.split(), "--out", source, status=2).stderr
    assert source.read_text() == "{}"


@pytest.mark.parametrize(
    "command",
    [
        *READERS,
        "analyse game.json --csv",
        "simulate --games 99999 --out",
        "tune --out",
        "pack --out",
    ],
)
def test_a_place_that_cannot_be_written_is_refused_before_the_work(felted, game, command):
    done = felted(*command.split(), "game.json/inside", status=1)
    assert done.stdout == ""
    assert done.stderr == "felted: game.json/inside: cannot be written: Not a directory\n"


def test_a_page_can_go_to_stdout(felted, game):
    assert "</html>" in felted("analyse", "game.json", "--html", "/dev/stdout").stdout


@pytest.mark.parametrize("command", ["analyse game.json --html", "pack --out"])
def test_running_out_of_room_is_one_line_and_leaves_the_earlier_file(felted, game, command):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    output = game.with_name("output")
    output.write_text("earlier")
    done = felted(*command.split(), output.name, status=1, preexec_fn=little_room)
    assert done.stderr.startswith("felted: output: cannot be")
    assert done.stderr.count("File too large") == 1
    assert output.read_text() == "earlier"
    assert sorted(game.parent.iterdir()) == [game, output]


@pytest.mark.parametrize(
    "command",
    [
        "pack --bot mine.py --out charts/opening.py",
        "tournament mine.py fish --html charts/opening.py",
        "play --config settings.json --ledger rivals.npz",
    ],
)
def test_what_a_bot_reads_in_its_turn_is_an_input_too(felted, tmp_path, command):
    (tmp_path / "charts").mkdir()
    files = {
        "mine.py": "import charts.opening\nfrom bot.player import FeltedPlayer\n"
        "class Mine(FeltedPlayer): pass",
        "charts/opening.py": "WIDTH = 0.2",
        "settings.json": '{"model": "rivals.npz"}',
        "rivals.npz": "a model",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert "would overwrite" in felted(*command.split(), status=2).stderr
    assert {name: (tmp_path / name).read_text() for name in files} == files
