"""The manual's links lead somewhere, and its table of formats is true."""

import re

import pytest

from arena.tuning import journal
from bot import manifest
from coach.trainer import progress
from knockouts import ledger
from learning.clones import field_file
from replays.contest import reader as contest
from replays.store import store
from strategy import config
from strategy.opponents import weights_file
from strategy.solver import spotfile
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = "|".join(path.parent.name for path in ROOT.glob("*/__init__.py"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_named_file_exists(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    for file in re.findall(rf"`((?:{PACKAGES})/[\w/.]*)`", prose(page)):
        assert (ROOT / file).exists(), file


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []


def test_the_formats_listed_are_those_written():
    page = (ROOT / "docs" / "formats.md").read_text()
    listed = re.findall(r"\| `?(felted.\w+|none)`? \| (\d+) \|", page)
    named = (ledger, config, field_file, store, contest, journal, manifest, progress)
    written = {module.FORMAT: module.VERSION for module in named}
    written |= {"felted-model": weights_file.VERSION, "none": spotfile.VERSION}
    assert {name: int(version) for name, version in listed} == written
