"""The set-up that ./run does, with a stand-in for Python that only keeps a log."""

import os
import shutil
import subprocess
import sys

import pytest

from holdem.system.compiler import ROOT

PYTHON = """#!/bin/sh
echo "$*" >>"$LOG"
if [ "$2" = venv ]; then
    mkdir -p "$3/bin"
    for program in python pip felted; do cp "$0" "$3/bin/$program"; done
fi
case "$*" in *needs_cross_compiler*) exit "${CROSS_STATUS:-1}" ;; esac
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "check out").mkdir()
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / "check out")
    python, log = tmp_path / "python", tmp_path / "log"
    python.write_text(PYTHON)
    python.chmod(0o755)

    def call(command, folder="check out", **variables):
        log.write_text("")
        environment = os.environ | {"PYTHON": str(python), "LOG": str(log), "CC": "sh"} | variables
        script = tmp_path / folder / "run"
        done = subprocess.run([script, command], env=environment, capture_output=True, text=True)
        return log.read_text() if done.returncode == 0 else done.stderr

    return call


def test_it_installs_once_and_again_after_a_move(run, tmp_path):
    assert "pip install" in run("simulate")
    assert "pip install" not in run("simulate")
    (tmp_path / "check out").rename(tmp_path / "moved")
    log = run("simulate", "moved")
    assert "-m venv" in log
    assert "pip install" in log


def test_an_environment_that_the_user_made_is_kept(run, tmp_path):
    theirs = tmp_path / "check out" / ".venv" / "theirs"
    theirs.mkdir(parents=True)
    assert "pip install" in run("simulate")
    assert theirs.exists()


def python_that_says(folder, name, version):
    """This interpreter where ./run asks for its version, and otherwise the stand-in."""
    script = f"""#!/bin/sh
[ "$1" = -c ] || exec "{folder.parent}/python" "$@" --as {name}
exec "{sys.executable}" -c "import ensurepip, platform, sys; sys.version_info = {version}
$2" "$@"
"""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(script)
    (folder / name).chmod(0o755)


def test_a_python_without_wheels_is_passed_over_or_explained(run, tmp_path):
    folder = tmp_path / "bin"
    python_that_says(folder, "python3", (3, 99))
    for program in ("bash", "sh", "dirname", "mkdir", "cp", "cat", "cksum"):
        (folder / program).symlink_to(shutil.which(program))
    said = run("simulate", PYTHON="", PATH=str(folder))
    assert "python3 is passed over: it is 3.99" in said
    assert "have wheels for 64-bit CPython 3.11" in said
    python_that_says(folder, "python3.13", (3, 13))
    assert "--as python3.13" in run("simulate", PYTHON="", PATH=str(folder))


def test_a_missing_compiler_is_named(run):
    assert "needs a C compiler" in run("simulate", CC="no-such-compiler")


def test_the_cross_compiler_is_fetched_only_where_it_is_needed(run):
    assert "[cross]" not in run("pack")
    assert "[cross]" in run("pack", CROSS_STATUS="0")
