import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# As the command line does. On a busy machine, threads make small products twenty times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A background job starts with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's games, which are not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside reference data is not beside this checkout")
    return folder


@pytest.fixture
def felted(tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and returns the finished process."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-P", "-m", "felted", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
