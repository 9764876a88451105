"""docs/api.md is the list of promises, so it is what the code is held to."""

import importlib
import inspect
import re
from functools import reduce

import pytest

from tests.conftest import ROOT

PAGE = (ROOT / "docs" / "api.md").read_text()
PROMISES = [
    (module, entry)
    for module, table in re.findall(r"^### (\S+)\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S)
    for cell in re.findall(r"^\| (`.*?) \|", table, re.M)
    for entry in re.findall(r"`(.*?)`", cell)
]


def written(function):
    """The parameters, in the page's notation."""
    words = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        star, optional = each.kind is each.VAR_POSITIONAL, each.default is not each.empty
        words.append("*" * star + each.name + "=" * optional)
    return words[1:] if words[:1] == ["self"] else words


def keeps(promised, actual):
    """After `...`, more optional parameters may follow, and keywords may come in any order."""
    if promised[-1:] != ["..."]:
        return promised == actual
    listed = promised[:-1]
    places = listed.index("*") + 1 if "*" in listed else len(listed)
    rest = actual[places:]
    return (
        listed[:places] == actual[:places]
        and set(listed[places:]) <= set(rest)
        and all(word == "*" or word.endswith("=") for word in rest)
    )


@pytest.mark.parametrize(("module", "entry"), PROMISES)
def test_a_public_name_exists_with_its_parameters(module, entry):
    path, called, parameters = entry.removesuffix(")").partition("(")
    *owners, name = path.split(".")
    owner = reduce(getattr, owners, importlib.import_module(module))
    if called:
        assert keeps(re.findall(r"[^, ]+", parameters), written(getattr(owner, name)))
    else:
        assert hasattr(owner, name) or name in inspect.get_annotations(owner)


def test_no_row_of_the_page_goes_unchecked():
    rows = re.findall(r"^\| (?!Name \|)(.*?) \|", PAGE, re.M)
    assert sum(len(re.findall(r"`.*?`", row)) or 1 for row in rows) == len(PROMISES) > 100


@pytest.mark.parametrize(
    "actual", [["b", "*", "c="], ["a", "c="], ["a", "*", "d="], ["a", "*", "c=", "d"]]
)
def test_a_broken_promise_is_noticed(actual):
    assert keeps(["a", "*", "c=", "..."], ["a", "*", "d=", "c="])
    assert not keeps(["a", "*", "c=", "..."], actual)
