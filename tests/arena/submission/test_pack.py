import json
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest

from arena.outside import sandbox, twin
from arena.outside.image import runs_linux_binaries
from arena.submission import libraries, system_libraries
from arena.submission.check import Trial, check
from arena.submission.imports import follow_imports
from arena.submission.pack import pack, packable
from bot.manifest import Manifest
from bot.player import FeltedPlayer
from bot.protocol import GuardedSession
from holdem.errors import FeltedError, UsageError
from strategy.config import Config, Think
from strategy.factory import make_strategy
from strategy.opponents.model import Model
from strategy.opponents.model_file import shipped_model, write_model
from tests.recorded import GAME

ONE_GAME = Trial(games=1, docker=False)
OWN_BOT = """
import ctypes, glob, numpy, treys
from pypokerengine.players import FishPlayer
import strategy

class Mine(FishPlayer):
    def declare_action(self, valid_actions, hole_card, round_state, clock):
        if clock["time_limit_bank"] < 0:
            import scipy
            from pypokerengine.players import ConsolePlayer
        for library in glob.glob("./*.so"):
            assert ctypes.CDLL(library).cores()
        return open("action.txt").read(), valid_actions[strategy.CHOICE]["amount"]
"""


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    Config(strategy="equity", bet_scale=1.25).save(folder / "tuned.json")
    write_model(folder / "field.npz", Model(shipped_model().weights))
    config = replace(packable(str(folder / "tuned.json")), model=str(folder / "field.npz"))
    return pack(config, folder / "submission.zip", think=Think.QUICK).path


def test_the_zip_carries_what_the_bot_needs_and_no_more(packed, tmp_path):
    with zipfile.ZipFile(packed) as archive:
        names = set(archive.namelist())
        for name in ("metadata.json", "felted.json", "config.json", "holdem/libfelted.so"):
            archive.extract(name, tmp_path)
        assert archive.read("model/field.npz") == packed.with_name("field.npz").read_bytes()
    assert json.loads((tmp_path / "metadata.json").read_text()) == {
        "image": f"python:{libraries.PYTHON}-slim-bookworm",
        "entry_point": "python -m bot",
    }
    assert {"strategy/data/model.npz", "strategy/search/planner.py"} <= names
    unused = ("arena/", "replays/", "felted/", "strategy/solver/", "strategy/data/realisation.json")
    assert not any(name.startswith(unused) for name in names)
    assert libraries.loads_in_image(tmp_path / libraries.LIBRARY)
    config = Config.load(tmp_path / Manifest.load(tmp_path).config)
    assert (config.bet_scale, Path(config.model)) == (1.25, tmp_path.resolve() / "model/field.npz")
    assert Manifest.load(tmp_path) == Manifest.load(Path(__file__).parent / "data")


def test_it_passes_with_one_thread_and_a_silent_stderr(packed):
    report = check(packed, Trial(games=3, docker=False))
    assert (report.failures, report.swallowed, report.log) == ([], 0, "")
    assert report.footprints[-1].threads == 1


def test_a_seed_makes_the_zip_repeat_itself(packed):
    with sandbox.sandboxed(packed, docker=False, seed=3) as box:
        launch, events = box.launch, b"".join(GAME.lines)
        played = subprocess.check_output(
            launch.command, cwd=launch.folder, env=launch.environment, input=events
        )
        player = FeltedPlayer(
            make_strategy(Config(strategy="equity", bet_scale=1.25), Think.QUICK, 3), seed=3
        )
        answers = filter(None, map(GuardedSession(player).hear, GAME.lines))
        expected = "".join(f"{action}\t{amount}\n" for action, amount in answers)
        assert played.decode() == expected


def test_a_library_that_will_not_load_is_played_through_and_fails_the_check(packed, tmp_path):
    with zipfile.ZipFile(packed) as whole, zipfile.ZipFile(tmp_path / "broken.zip", "w") as broken:
        for name in whole.namelist():
            if not name.startswith(("numpy", "holdem/libfelted")):
                broken.writestr(name, whole.read(name))
    report = check(tmp_path / "broken.zip", ONE_GAME)
    (failure,) = report.failures
    assert "played the fallback" in failure
    assert (len(report.chips), report.swallowed) == (1, 0)


def test_where_linux_binaries_cannot_run_a_twin_is_checked(packed, monkeypatch):
    for module in (libraries, sandbox, twin):
        monkeypatch.setattr(module, "runs_linux_binaries", lambda: False)
    report = check(packed, ONE_GAME)
    assert report.passed
    assert "rebuilt for this system" in report.where


def test_the_twin_swaps_every_package_that_has_binaries(tmp_path, monkeypatch):
    def fetch(requirements, target, *options):
        target.mkdir()
        (target / "fetched").write_text(" ".join(requirements))

    root = tmp_path / "root"
    packages = [
        ("msgspec", version("msgspec"), "manylinux"),
        ("rare", "2", "manylinux"),
        ("pure", "1", "any"),
    ]
    for name, release, platform in packages:
        (about := root / f"{name}-{release}.dist-info").mkdir(parents=True)
        (about / "METADATA").write_text(f"Name: {name}\nVersion: {release}")
        (about / "WHEEL").write_text(f"Tag: py3-none-{platform}")
        (about / "RECORD").write_text(f"{name}.bin,,")
        (root / f"{name}.bin").touch()
    monkeypatch.setattr(twin, "install", fetch)
    (root / "holdem").mkdir()
    twin.make_twin(root)
    assert [path.name for path in root.glob("*.bin")] == ["pure.bin"]
    assert list(root.glob("msgspec/*.so"))
    assert (root / "fetched").read_text() == "rare==2"


def test_the_zip_carries_each_licence_notice(packed):
    with zipfile.ZipFile(packed) as archive:
        notices = archive.read("NOTICES.txt").decode()
        for package in ("numpy", "treys", "PyPokerEngine"):
            file = re.search(rf"^{package} .*\n +(\S+)", notices, re.M)[1]
            assert re.search(rb"Copyright \(c\) 20\d\d", archive.read(file))


def test_a_system_library_that_cannot_be_bundled_is_named(needy_library, tmp_path, monkeypatch):
    shutil.copy(needy_library, tmp_path)
    monkeypatch.setattr(system_libraries, "PLACES", ())
    with pytest.raises(FeltedError, match=r"needy\.so needs libgomp\.so\.1, which python:.* lacks"):
        system_libraries.add_system_libraries(tmp_path)


@pytest.mark.skipif(not runs_linux_binaries(), reason="the binaries are for Linux")
def test_a_bot_py_written_for_the_fork_is_packed_with_what_it_needs(
    felted, tmp_path, needy_library
):
    (tmp_path / "bot.py").write_text(OWN_BOT)
    (tmp_path / "strategy.py").write_text("CHOICE = 1")
    (tmp_path / "action.txt").write_text("call")
    done = felted(
        "pack", "--bot", "bot.py:Mine", "--include", "action.txt", "--include", needy_library
    )
    assert "the zip lacks scipy," in done.stderr
    assert "imports pypokerengine.players.ConsolePlayer, which is not in PyPI's" in done.stderr
    assert "FishPlayer, which" not in done.stderr
    report = check(tmp_path / "dist" / "submission.zip", ONE_GAME)
    assert (report.failures, report.swallowed, report.log) == ([], 0, "")


@pytest.mark.parametrize(
    ("importing", "is_whole"),
    [
        ("from strategy.push_fold import equilibrium", False),
        ("equilibrium = __import__('strategy.push_fold.' + 'equilibrium', fromlist=['*'])", True),
    ],
)
def test_a_class_that_imports_a_solver_gets_it_with_its_data(tmp_path, importing, is_whole):
    (tmp_path / "mine.py").write_text(
        f"from pypokerengine.players import FishPlayer\n{importing}\n"
        "assert equilibrium.solve_push_fold([10, 10, 10], target=0.1).decision(0).range"
    )
    packed = pack(packable(f"{tmp_path}/mine.py:FishPlayer"), tmp_path / "mine.zip").path
    report = check(packed, ONE_GAME)
    assert (report.failures, report.swallowed, report.log) == ([], 0, "")
    with zipfile.ZipFile(packed) as archive:
        assert ("strategy/solver/subgame.py" in archive.namelist()) == is_whole


def test_a_model_is_refused_for_a_class_that_would_not_use_it(tmp_path):
    (tmp_path / "mine.py").write_text("from pypokerengine.players import FishPlayer")
    with pytest.raises(UsageError, match="built on FeltedPlayer"):
        pack(packable(f"{tmp_path}/mine.py:FishPlayer"), tmp_path / "out.zip", model=Path("m.npz"))


def test_imports_are_followed_through_the_users_folder(tmp_path):
    (tmp_path / "charts").mkdir()
    files = {"a.py": "import b, os", "b.py": "from charts.x import y; import a", "unused.py": ""}
    for name, text in (files | {"charts/x.py": "import torch.nn"}).items():
        (tmp_path / name).write_text(text)
    own, outside, _ = follow_imports(tmp_path / "a.py")
    assert ({path.name for path in own}, outside) == ({"a.py", "b.py", "charts"}, {"torch"})


@pytest.mark.parametrize(
    ("source", "cause"),
    [("def (", "not valid Python"), ("x = 1", "has no BasePokerPlayer called Mine")],
)
def test_a_broken_class_leaves_the_earlier_zip_alone(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    (tmp_path / "out.zip").write_text("earlier")
    with pytest.raises(FeltedError, match=cause):
        pack(packable(f"{tmp_path}/mine.py:Mine"), tmp_path / "out.zip")
    assert (tmp_path / "out.zip").read_text() == "earlier"


def test_what_cannot_be_packed(tmp_path):
    with pytest.raises(UsageError, match="cannot be packed"):
        packable("cmd:./bot")
    with pytest.raises(FeltedError, match=r"absent\.npz"):
        pack(packable("felted"), tmp_path / "out.zip", model=tmp_path / "absent.npz")


@pytest.mark.parametrize(
    ("machine", "glibc", "loads"), [(62, "2.17", True), (62, "2.38", False), (183, "2.17", False)]
)
def test_a_library_must_suit_the_images_processor_and_glibc(tmp_path, machine, glibc, loads):
    header = b"\x7fELF\x02".ljust(18, b"\0") + machine.to_bytes(2, "little")
    (tmp_path / "library").write_bytes(header + f"GLIBC_2.2.5\0GLIBC_{glibc}\0".encode())
    assert libraries.loads_in_image(tmp_path / "library") == loads


def test_a_sparring_bot_can_be_packed(tmp_path):
    report = check(pack(packable("limper"), tmp_path / "limper.zip").path, ONE_GAME)
    assert (report.failures, report.swallowed) == ([], 0)
    with pytest.raises(UsageError, match="already packed"):
        packable(str(tmp_path / "limper.zip"))


def test_a_bot_whose_decisions_crash_fails_the_check_with_the_first_traceback(tmp_path):
    source = """from pypokerengine.players import FishPlayer
class Mine(FishPlayer):
    def declare_action(self, valid_actions, hole_card, round_state):
        return {}["lost"]
"""
    (tmp_path / "mine.py").write_text(source)
    packed = pack(packable(str(tmp_path / "mine.py")), tmp_path / "mine.zip")
    report = check(packed.path, ONE_GAME)
    (failure,) = report.failures
    assert (
        f"swallowed {len(report.seconds)} exceptions in {len(report.seconds)} decisions" in failure
    )
    assert 'mine.py", line 4, in declare_action' in failure
    assert failure.endswith("KeyError: 'lost'")
