"""The licence notices of what a submission bundles."""

from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution
from pathlib import Path

NAME = "NOTICES.txt"
MIT = Path(__file__).with_name("MIT.txt")
"""For a package that names this licence and ships no text of it, as PyPokerEngine does."""
COPYRIGHT_YEARS = {"pypokerengine": 2016}
"""Which the metadata of such a package does not give."""


def write_notices(root: Path, system_libraries: Sequence[str]) -> None:
    lines = ["This zip carries the work of others. Each notice is in the files named below.", ""]
    for folder in sorted(root.glob("*.dist-info")):
        lines += _about_package(root, folder)
    for library in system_libraries:
        notices = sorted(root.glob(f"{library}.LICENSE*"))
        lines.append(f"{Path(library).name}, copied from the system that packed the zip")
        lines += [f"    {notice.relative_to(root)}" for notice in notices]
    (root / NAME).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _about_package(root: Path, folder: Path) -> Iterator[str]:
    about = Distribution.at(folder).metadata
    stated = about.get_all("License-Expression") or about.get_all("License") or [""]
    licence = stated[0].strip().partition("\n")[0][:80]
    marks = ("LICEN", "COPYING", "NOTICE")
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and any(mark in str(file.relative_to(folder)).upper() for mark in marks)
    ]
    if not files and licence == "MIT":
        files = [folder / "LICENSE"]
        holder = (about.get_all("Author") or [about["Name"]])[0]
        if year := COPYRIGHT_YEARS.get(about["Name"].lower()):
            holder = f"{year} {holder}"
        files[0].write_text(MIT.read_text().format(holder=holder), encoding="utf-8")
    yield f"{about['Name']} {about['Version']}" + (f": {licence}" if licence else "")
    for file in files or [folder / "METADATA"]:
        yield f"    {file.relative_to(root)}"
