import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from felted.cli import COMMANDS

MODEL_COMMANDS = [f"model {name}" for name in ("fit", "score", "clone", "trace")]
EQUITY = [sys.executable, "-m", "felted", "equity", "AA", "KK"]


@pytest.mark.parametrize("command", ["", *COMMANDS, *MODEL_COMMANDS])
def test_every_command_has_help_with_an_example(felted, command):
    text = felted(*command.split(), "--help").stdout
    assert f"felted {command}" in text[text.index("Example") :]
    assert "<bool>" not in text
    assert not re.search(r"\.\.\.[}\]]\.\.\.", text)


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "felted", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "typer" in modules
    assert not modules & {"scipy", "duckdb", "lightgbm", "fastapi", "dask", "optuna"}


def test_an_unknown_command_is_wrong_usage(felted):
    assert "simulate" in felted("simulat", status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(flags):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*EQUITY, *flags], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_is_reported(flags):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*EQUITY, *flags], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "felted: output: No space left on device\n")


def test_the_version_is_printed(felted):
    assert felted("--version").stdout.startswith("felted")


def test_a_stdout_that_knows_only_ascii_gets_escapes(felted, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = felted("simulate", "--bot", "fish", "--games", 2, "--jobs", 1)
    assert r"\xb1 is a 95% interval" in done.stdout
    assert done.stderr == ""


def test_an_error_cannot_steer_the_terminal(felted):
    assert r"gone\x1b[2J" in felted("knockouts", "gone\x1b[2J", status=1).stderr


def test_the_users_own_modules_do_not_hide_ours(felted, tmp_path):
    for name in ("bot", "strategy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported by mistake')")
    done = subprocess.run(EQUITY, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
