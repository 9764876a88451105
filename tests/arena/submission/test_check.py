import json
import os
import random
import stat
import sys
import zipfile

import pytest

from arena.outside.archive import unpack
from arena.outside.image import PYTHON, runs_linux_binaries
from arena.outside.process import Clock
from arena.submission import check as checking
from arena.submission.check import Trial, check
from holdem.errors import FeltedError

ONE_GAME = Trial(games=1, docker=False)
STAND_IN_DOCKER = """#!{python}
import os, sys
words = sys.argv[1:]
print(*words, file=open({log!r}, "a"))
if words[0] == "info":
    print("27.0")
elif words[0] == "image":
    print(os.environ.get("STORED_FOR", ""))
elif words[0] == "pull" and "absent" in words[-1]:
    sys.exit("no such image")
elif words[0] == "exec":
    print(40 << 20, 50 << 20)
elif words[0] == "run":
    os.chdir(words[words.index("--volume") + 1].rpartition(":")[0])
    (start,) = (place for place, word in enumerate(words) if word.startswith("--entrypoint="))
    program = words[start].partition("=")[2]
    os.execvp(program, [program, *words[start + 2 :]])
"""


def write(text):
    return f"os.write(1, f{text!r}.encode())"


def test_a_lawful_bot_passes_a_whole_series(contest_zip, felted):
    path = contest_zip(write("call\t{call} \r\n"), setup="ballast = b'x' * (50 << 20)")
    result = json.loads(felted("check", path, "--json", "--no-docker").stdout)
    assert (result["passed"], result["failures"], result["games"]) == (True, [], 10)
    assert 50 < result["peak_memory_mb"] < 90
    assert result["slowest_action_s"] > 0
    assert "sees no installed package" in result["ran"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (write("call\t0\n"), r"'call\t0\n' is not on offer"),
        (write("call\t{call + 1}\n"), "is not on offer"),
        (write("fold\t30\n"), r"'fold\t30\n' is not on offer"),
        (write("raise\t59\n"), "is not on offer"),
        (write("raise\t1501\n"), "is not on offer"),
        (write("raise\t-1\n"), r"'raise\t-1\n' is not on offer"),
        (write("raise\t60.0\n"), r"'raise\t60.0\n' is not one line"),
        (write("CALL\t{call}\n"), "'CALL"),
        (write("check\t0\n"), "'check"),
        (write("call {call}\n"), "'call "),
        (write("fold\n"), r"'fold\n' is not one line"),
        ("print('thinking'); print('fold\\t0')", "'thinking"),
        (
            write("fold\t0") + "; time.sleep(0.5); print(flush=True); time.sleep(0.5)",
            "in one write",
        ),
        ("raise KeyError('lost')", "exited with status 1: KeyError: 'lost'"),
        ("import numpy", "No module named 'numpy'"),
    ],
)
def test_a_bot_is_failed_with_the_offending_line(contest_zip, answer, cause):
    (failure,) = check(contest_zip(answer), ONE_GAME).failures
    assert failure.startswith("game 1: ")
    assert cause in failure


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("sys.stderr.write('x' * 100_000); print('fold\\t0')", "to stderr, which nobody drains"),
        ("time.sleep(0.6); print('fold\\t0')", "timed out"),
    ],
)
def test_a_bot_is_failed_on_time(contest_zip, answer, cause):
    report = check(contest_zip(answer), Trial(games=1, clock=Clock(bank=1), docker=False))
    assert cause in report.failures[0]
    assert report.bank_used == 1
    assert report.peak_memory_mb > 1


def test_the_testers_limits_hold_outside_docker_too(contest_zip, monkeypatch):
    monkeypatch.setattr(checking, "MOST_MEMORY_MB", 1)
    monkeypatch.setattr(checking, "MOST_THREADS", 0)
    memory, threads = check(contest_zip(), ONE_GAME).failures
    assert "MB, over" in memory
    assert "threads, over" in threads


@pytest.mark.parametrize(
    ("entry_point", "cause"),
    [
        ("cd . && python bot.py", "with no shell"),
        ("A=1 python bot.py", "with no shell"),
        ("python -c pass; python bot.py", "with no shell"),
        ("$PYTHON bot.py", "with no shell"),
        ("absent bot.py", "absent bot.py cannot be started"),
        ("python 'bot.py", "No closing quotation"),
    ],
)
def test_an_entry_point_gets_no_shell(contest_zip, entry_point, cause):
    (failure,) = check(contest_zip(run=entry_point), ONE_GAME).failures
    assert cause in failure


def test_an_entry_point_may_start_a_shell_of_its_own(contest_zip):
    assert check(contest_zip(run="sh -c 'cd . && python \"bot.py\"'"), ONE_GAME).passed


@pytest.mark.skipif(not runs_linux_binaries(), reason="the binaries are for Linux")
def test_a_system_library_that_the_image_lacks_fails_if_it_is_loaded(contest_zip, needy_library):
    files, loads = (
        {"needy.so": needy_library.read_bytes()},
        "import ctypes; ctypes.CDLL('./needy.so')",
    )
    (failure,) = check(contest_zip(setup=loads, files=files), ONE_GAME).failures
    assert failure == "needy.so needs the system library libgomp.so.1, which the image lacks"
    assert check(contest_zip(files=files), ONE_GAME).passed
    assert check(contest_zip(setup=loads, files=files, image=f"python:{PYTHON}"), ONE_GAME).passed


def test_the_command_prints_the_failure(contest_zip, felted):
    done = felted("check", contest_zip(write("call\t0\n")), "--no-docker", status=1)
    assert r"FAIL: game 1: round 1: 'call\t0\n'" in done.stdout
    assert "absent.zip" in felted("check", "absent.zip", status=1).stderr


@pytest.mark.parametrize("name", ["../out.py", "/out.py", "a/../../out.py", "..\\out", "C:out"])
def test_a_path_outside_the_root_is_refused_before_anything_is_written(contest_zip, tmp_path, name):
    (tmp_path / "root").mkdir()
    with pytest.raises(FeltedError, match="outside the zip's root"):
        unpack(contest_zip(files={name: ""}), tmp_path / "root")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["entry.zip", "root"]


def test_a_link_out_of_the_root_is_refused(contest_zip):
    link = zipfile.ZipInfo("data/link")
    link.external_attr = stat.S_IFLNK << 16
    assert "links to" in check(contest_zip(files={link: "../../x"}), ONE_GAME).failures[0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"metadata.json": None, "bot/metadata.json": "{}"}, "zip the folder's contents"),
        ({"metadata.json": "{"}, "is not JSON"),
        ({"metadata.json": "[]"}, "must give 'image'"),
        ({"metadata.json": '{"image": "python"}'}, "must give 'entry_point'"),
        ({"metadata.json": '{"image": "--help", "entry_point": "x"}'}, "not an image's name"),
    ],
)
def test_bad_metadata_is_refused(contest_zip, files, cause):
    assert cause in check(contest_zip(files=files), ONE_GAME).failures[0]


def test_a_damaged_zip_gets_a_clear_error(contest_zip, tmp_path):
    path, rng, refused = contest_zip(), random.Random(0), 0
    whole = path.read_bytes()
    for attempt in range(400):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        path.write_bytes(damaged)
        (tmp_path / str(attempt)).mkdir()
        try:
            unpack(path, tmp_path / str(attempt))
        except FeltedError as error:
            refused += str(error).startswith(str(path))
    assert refused > 200


@pytest.fixture
def docker_calls(tmp_path, monkeypatch):
    """Puts a stand-in `docker` first on the path, and returns the file of its calls."""
    program, log = tmp_path / "bin" / "docker", tmp_path / "calls"
    program.parent.mkdir()
    program.write_text(STAND_IN_DOCKER.format(python=sys.executable, log=str(log)))
    program.chmod(0o755)
    folders = [str(program.parent), str(sys.executable.rpartition("/")[0]), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    return log


def test_docker_is_used_with_the_contests_limits(contest_zip, docker_calls):
    report = check(contest_zip(image="python:3.6"), Trial(games=1))
    assert (report.passed, report.where) == (True, "in Docker, on python:3.6")
    assert report.peak_memory_mb == 50
    calls = docker_calls.read_text().splitlines()
    assert [call.split()[0] for call in calls] == ["info", "image", "pull", "run", "exec", "rm"]
    assert "--network none --cpus 1 --memory 2048m --pids-limit 128" in calls[3]
    assert calls[3].endswith("--entrypoint=python python:3.6 bot.py")


@pytest.mark.parametrize(("stored", "pulls"), [("linux/amd64", 0), ("linux/arm64", 1)])
def test_the_image_is_pulled_for_the_tester_first(
    contest_zip, docker_calls, monkeypatch, stored, pulls
):
    monkeypatch.setenv("STORED_FOR", stored)
    assert check(contest_zip(), Trial(games=1)).passed
    before_the_run = docker_calls.read_text().partition("run --rm")[0]
    assert before_the_run.count("pull --quiet --platform linux/amd64") == pulls


def test_an_image_that_cannot_be_pulled_fails(contest_zip, docker_calls):
    assert "no such image" in check(contest_zip(image="absent"), Trial(games=1)).failures[0]
