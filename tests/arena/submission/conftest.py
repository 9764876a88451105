import json
import subprocess
import zipfile

import pytest

from arena.outside.image import IMAGE

BOT = """
import json, os, sys, time
{setup}
for line in sys.stdin:
    event, body = line.split("\\t")
    if event == "declare_action":
        _, call, raises = (action["amount"] for action in json.loads(body)["valid_actions"])
        {answer}
        sys.stdout.flush()
"""


@pytest.fixture
def contest_zip(tmp_path):
    """Writes another entrant's submission, whose bot runs `answer` when it is asked."""

    def write(answer="print('fold\\t0')", setup="", files=None, image=IMAGE, run="python bot.py"):
        metadata = json.dumps({"image": image, "entry_point": run})
        members = {"metadata.json": metadata, "bot.py": BOT.format(setup=setup, answer=answer)}
        with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
            for name, content in (members | (files or {})).items():
                if content is not None:
                    archive.writestr(name, content)
        return tmp_path / "entry.zip"

    return write


@pytest.fixture(scope="session")
def needy_library(tmp_path_factory):
    """A shared library that needs libgomp, as LightGBM's does."""
    path = tmp_path_factory.mktemp("needy") / "needy.so"
    source = "int omp_get_num_procs(void); int cores(void) { return omp_get_num_procs(); }"
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-l:libgomp.so.1", "-o", path]
    if subprocess.run(command, input=source, text=True, capture_output=True).returncode:
        pytest.skip("this system has no libgomp")
    return path
