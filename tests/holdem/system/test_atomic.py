import os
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


def test_a_link_stays_and_its_file_keeps_its_permissions(earlier):
    earlier.chmod(0o600)
    for target in ("file", "new/file"):
        link = earlier.with_name(f"to {len(target)}")
        link.symlink_to(target)
        write_atomically(link, "later")
        assert (link.is_symlink(), (earlier.parent / target).read_text()) == (True, "later")
    assert earlier.stat().st_mode & 0o777 == 0o600


def test_a_loop_of_links_is_named(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FeltedError, match="loop: cannot be written: Too many levels"):
        write_atomically(tmp_path / "loop", "")


def test_a_fifo_is_written_to_and_gets_nothing_of_a_failed_write(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with pytest.raises(KeyError), replacing(fifo) as draft:
            draft.write_text("half")
            raise KeyError
        write_atomically(fifo, "whole")
        assert (reader.read(), fifo.is_fifo()) == (b"whole", True)


def test_an_impossible_path_is_named(earlier):
    with pytest.raises(FeltedError, match="file/inside: cannot be written"):
        write_atomically(earlier / "inside", "")
