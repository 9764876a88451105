import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdem.errors import FeltedError
from strategy.opponents.model import Model, shipped_model
from strategy.search.planner import Planner
from strategy.search.tree import SHIPPED_INSTINCT
from tests.spots import play_as_hero, rule_bots

VERSION_1 = Path(__file__).with_name("data") / "model-1.npz"


def test_a_version_1_file_opens_and_plays():
    model = Model.load(VERSION_1)
    assert "fish" in model.names
    assert model.traits[model.profile_of("fish"), 0] > 0.8
    play_as_hero(Planner(model=model, seed=1), rule_bots("fish", "tight"))


def test_a_model_survives_saving_and_pickling(tmp_path):
    shipped_model().save(tmp_path / "any.name")
    for copy in (Model.load(tmp_path / "any.name"), pickle.loads(pickle.dumps(shipped_model()))):
        assert copy.names == shipped_model().names
        assert np.array_equal(copy.network.third, shipped_model().network.third)
        assert copy.network.address != shipped_model().network.address


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2 needs a newer felted"),
        ({"hands": np.zeros((3, 12))}, "hands must be"),
        ({"second": np.full((64, 48), np.nan)}, "second must be"),
        ({"first": np.zeros((41, 64))}, "do not fit"),
        ({"prior": np.ones(2)}, "do not fit"),
        ({"names": np.array([object()])}, "allow_pickle"),
    ],
)
def test_a_damaged_model_is_refused_by_name(tmp_path, change, cause):
    np.savez(tmp_path / "bad.npz", **dict(np.load(VERSION_1)) | change)
    with pytest.raises(FeltedError, match=f"bad.npz.*{cause}"):
        Model.load(tmp_path / "bad.npz")


def test_other_files_are_refused(tmp_path):
    for path in (tmp_path / "absent", tmp_path, Path(__file__), SHIPPED_INSTINCT):
        with pytest.raises(FeltedError, match=path.name):
            Model.load(path)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(place=st.integers(-1200, 300), junk=st.binary(min_size=1, max_size=4))
def test_a_corrupted_file_loads_whole_or_is_refused(tmp_path_factory, place, junk):
    content = bytearray(VERSION_1.read_bytes())
    content[place : place + len(junk)] = junk
    (path := tmp_path_factory.mktemp("model") / "model.npz").write_bytes(content)
    try:
        assert Model.load(path).names == Model.load(VERSION_1).names
    except FeltedError as error:
        assert "model.npz" in str(error)
