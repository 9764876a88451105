import gzip
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.sparring.clones import clone_bot
from arena.table import play_game
from holdem.errors import FeltedError
from holdem.hand import Kind
from holdem.rules import Rules
from learning.clones.field_file import read_clones, write_clones
from learning.forest import NODE
from strategy.features import feature_names

# One clone, which folds hands of strength up to 0.5 and otherwise raises the pot.
VERSION_1 = Path(__file__).with_name("data") / "version-1.field"
CONTENT = gzip.decompress(VERSION_1.read_bytes())


def saved(folder, content):
    path = folder / "edited.field"
    path.write_bytes(gzip.compress(content))
    return path


def edited(folder, edit):
    field = msgspec.msgpack.decode(CONTENT)
    edit(field)
    return saved(folder, msgspec.msgpack.encode(field))


def test_version_1_still_plays():
    (clone,) = read_clones(VERSION_1)
    rows = np.ones((2, len(feature_names())))
    rows[:, feature_names().index("strength")] = 0.4, 0.6
    assert clone.name == "Zoë"
    assert clone_bot(clone).chances(rows).argmax(axis=1).tolist() == [Kind.FOLD, Kind.RAISE]


def test_clones_read_back_the_same(tmp_path):
    write_clones(tmp_path / "copy.field", read_clones(VERSION_1))
    assert repr(read_clones(tmp_path / "copy.field")) == repr(read_clones(VERSION_1))


def test_columns_are_matched_by_name(tmp_path):
    def swap(field):
        columns = field["columns"]
        columns[columns.index("strength")], columns[0] = columns[0], "strength"

    (clone,) = read_clones(edited(tmp_path, swap))
    assert feature_names()[clone.preflop[0].forest["column"][0]] == "street"


def first_choice(**changes):
    return lambda field: field["clones"][0]["preflop"][0].update(changes)


def nodes(*rows):
    return first_choice(nodes=np.array(list(rows), NODE).tobytes())


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda field: field.update(version=3), "version 3 needs a newer felted"),
        (lambda field: field.update(format="model"), "not a field file"),
        (lambda field: field.update(clones=[]), "length >= 1"),
        (lambda field: field.update(clones=field["clones"] * 2), "share a name"),
        (lambda field: field["columns"].append("luck"), "lacks: luck"),
        (lambda field: field["clones"][0].update(trials=10**9), "trials"),
        (first_choice(kind=4), "kind"),
        (first_choice(unit=9), "unit"),
        (first_choice(least=float("nan")), "least"),
        (first_choice(nodes=b"12345"), "damaged"),
        (nodes((0, 0, 1)), "backward"),
        (nodes((0, 2, 1)), "out of its forest"),
        (nodes((500, 1, 1)), "column"),
        (nodes((-2, 1, 1)), "column"),
        (nodes((-1, 1, np.inf)), "not a number"),
    ],
)
def test_damage_is_named(tmp_path, edit, cause):
    with pytest.raises(FeltedError, match=f"edited.field: .*{cause}"):
        read_clones(edited(tmp_path, edit))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "not a field"), (b"{}", "not a field"), (VERSION_1.read_bytes()[:-9], "damaged")],
)
def test_other_files_are_refused(tmp_path, content, cause):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(FeltedError, match=cause):
        read_clones(tmp_path / "other")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(FeltedError, match="cannot be read"):
        read_clones(tmp_path)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.dictionaries(st.integers(0, len(CONTENT) - 1), st.integers(0, 255), max_size=3))
def test_any_damage_is_refused_or_harmless(tmp_path_factory, changes):
    content = bytes(changes.get(place, byte) for place, byte in enumerate(CONTENT))
    try:
        (clone,) = read_clones(saved(tmp_path_factory.getbasetemp(), content))
    except FeltedError as error:
        assert "edited.field" in str(error)
    else:
        game = play_game([clone_bot(clone)] * 2, "ab", seed=0, rules=Rules(rounds=3))
        assert 2990 < sum(game.final_stacks) <= 3000
