import copy
import json
from pathlib import Path

import pytest

from tests.recorded import GAME


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture
def replay():
    """A recorded game that a test may alter."""
    return copy.deepcopy(GAME.replay)


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text or JSON to a file in the test's folder, and returns its path."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
