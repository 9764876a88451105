import json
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

    def write(answer="print('fold\\t0')", setup="", files=None, image=IMAGE):
        metadata = json.dumps({"image": image, "entry_point": "python bot.py"})
        members = {"metadata.json": metadata, "bot.py": BOT.format(setup=setup, answer=answer)}
        with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
            for name, content in (members | (files or {})).items():
                if content is not None:
                    archive.writestr(name, content)
        return tmp_path / "entry.zip"

    return write
