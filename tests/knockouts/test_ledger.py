import resource
from pathlib import Path

import pytest

from holdem.errors import FeltedError
from knockouts.ledger import Entry, Ledger, read_ledger
from knockouts.rule import Cause, Elimination

STORED = Path(__file__).parent / "data" / "ledger-v1.jsonl"
ENTRIES = [
    Entry(Elimination("1-abc", "6", "Alder", ("Nutmeg", "Oak")), own=True),
    Entry(Elimination("1-abc", "8", "Ginkgo", (), Cause.BLINDS), own=False),
]


def test_version_one_is_read_and_written_by_runs_that_append(tmp_path):
    assert read_ledger(STORED) == ENTRIES
    for entry in ENTRIES:
        Ledger(tmp_path / "new" / "ledger").add(entry)
    assert (tmp_path / "new" / "ledger").read_bytes() == STORED.read_bytes()


def test_any_name_stays_on_its_line(tmp_path):
    entry = Entry(Elimination("g", "1", 'Ж\n"\u2028\ud800', ("\t",)), own=False)
    Ledger(tmp_path / "ledger").add(entry)
    assert read_ledger(tmp_path / "ledger") == [entry]


def test_a_full_disk_leaves_whole_lines_and_the_entry_is_written_later(tmp_path):
    ledger = Ledger(tmp_path / "ledger")
    ledger.add(ENTRIES[0])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ledger.path.stat().st_size + 20, limits[1]))
    try:
        ledger.add(ENTRIES[1])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "cannot be written" in ledger.problem
    assert read_ledger(ledger.path) == ENTRIES[:1]
    ledger.add(ENTRIES[0])
    assert read_ledger(ledger.path) == [*ENTRIES, ENTRIES[0]]


def test_an_entry_never_joins_an_unfinished_line(tmp_path):
    path = tmp_path / "ledger"
    path.write_bytes(STORED.read_bytes().rstrip())
    Ledger(path).add(ENTRIES[0])
    assert read_ledger(path) == [*ENTRIES, ENTRIES[0]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"format": "felted-ledger", "version": 2}', "needs a newer felted"),
        ('{"victim": "A"}', "not a ledger entry"),
        ("{", "Expecting"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "ledger").write_text(STORED.read_text() + line)
    with pytest.raises(FeltedError, match=f"ledger: line 3: .*{cause}"):
        read_ledger(tmp_path / "ledger")
