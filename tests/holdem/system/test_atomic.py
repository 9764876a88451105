import subprocess
import sys

import pytest

from holdem.errors import FeltedError
from holdem.system.atomic import replacing, write_atomically

FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_atomically(path, "x" * 1000)
"""
KILLED = """
import os
with replacing(path) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def earlier(tmp_path):
    write_atomically(tmp_path / "file", "whole")
    return tmp_path / "file"


def test_ctrl_c_leaves_the_earlier_file_and_no_draft(earlier):
    with pytest.raises(KeyboardInterrupt), replacing(earlier) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in earlier.parent.iterdir()] == ["whole"]


@pytest.mark.parametrize(("mishap", "said"), [(FULL_DISK, "cannot be written"), (KILLED, "")])
def test_a_full_disk_or_a_kill_leaves_the_earlier_file(earlier, mishap, said):
    program = f"from holdem.system.atomic import *\npath = Path({str(earlier)!r})\n{mishap}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode != 0
    assert said in done.stderr
    assert earlier.read_text() == "whole"


def test_an_impossible_path_is_named(earlier):
    with pytest.raises(FeltedError, match="file/inside: cannot be written"):
        write_atomically(earlier / "inside", "")
