"""SIGTERM and SIGHUP leave no bot running and no scratch folder."""

import json
import signal
import subprocess
import sys
import time
import zipfile

import pytest

from arena.outside.image import IMAGE
from tests.arena.test_simulate import running, users_bot

HANGS = "import os, time; open({!r} + f'/{{os.getpid()}}.pid', 'w'); time.sleep(600)"


def stop_once_a_bot_hangs(folder, arguments, stop, monkeypatch):
    (scratch := folder / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    command = [sys.executable, "-P", "-m", "felted", *map(str, arguments)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        while not list(folder.glob("*.pid")) and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(stop)
        try:
            _, warned = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, "Traceback" in warned) == (128 + stop, False)
    assert running(folder) == list(scratch.iterdir()) == []


@pytest.mark.usefixtures("felted")
@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGTERM, 1), (signal.SIGHUP, 2)])
def test_a_stopped_simulation(tmp_path, monkeypatch, stop, jobs):
    arguments = ["simulate", "--bot", users_bot(tmp_path, "time.sleep(600)"), "--jobs", jobs]
    stop_once_a_bot_hangs(tmp_path, arguments, stop, monkeypatch)


@pytest.mark.usefixtures("felted")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_check(tmp_path, monkeypatch, stop):
    with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
        archive.writestr(
            "metadata.json", json.dumps({"image": IMAGE, "entry_point": "python b.py"})
        )
        archive.writestr("b.py", HANGS.format(str(tmp_path)))
    arguments = ["check", tmp_path / "entry.zip", "--no-docker"]
    stop_once_a_bot_hangs(tmp_path, arguments, stop, monkeypatch)
