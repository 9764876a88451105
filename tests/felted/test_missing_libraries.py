import pytest

from tests.conftest import ROOT

REPLAY = ROOT / "tests" / "arena" / "data" / "replay-1.json"


@pytest.mark.parametrize(
    ("complaint", "cure"),
    [
        ("libgomp.so.1: cannot open shared object file", "apt install libgomp1"),
        ("dlopen(lib_lightgbm.dylib): Library not loaded: @rpath/libomp.dylib", "brew install"),
    ],
)
def test_a_missing_openmp_is_named_with_its_cure(felted, tmp_path, monkeypatch, complaint, cure):
    (tmp_path / "lightgbm.py").write_text(f"raise OSError({complaint!r})")
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}:{tmp_path}")
    assert cure in felted("model", "clone", REPLAY, "--out", "x.field", status=1).stderr
