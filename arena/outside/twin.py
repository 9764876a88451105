"""A twin: an unpacked submission with its Linux binaries swapped for this system's."""

import shutil
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from arena.outside.image import LIBRARY, install, runs_linux_binaries
from holdem.system import compiler


def make_twin(root: Path) -> None:
    absent = []
    for folder in sorted(root.glob("*.dist-info")):
        packed = Distribution.at(folder)
        if "linux" not in (packed.read_text("WHEEL") or ""):
            continue
        name, version = packed.name, packed.version
        for file in _files(packed):
            (root / file).unlink(missing_ok=True)
        if not _copy_installed(name, version, root):
            absent.append(f"{name}=={version}")
    if absent:
        fetched = root.with_name("fetched")
        install(absent, fetched, "--no-deps")
        shutil.copytree(fetched, root, dirs_exist_ok=True)
    if not runs_linux_binaries():
        shutil.copy(compiler.LIBRARY, root / LIBRARY)


def _files(package: Distribution) -> list[Path]:
    """Those that stand in the folder that it is installed into."""
    files = map(Path, package.files or ())
    return [file for file in files if not file.is_absolute() and ".." not in file.parts]


def _copy_installed(name: str, version: str, root: Path) -> bool:
    """Any numpy will do, so that a zip of felted itself is checked without a network."""
    with suppress(PackageNotFoundError):
        installed = distribution(name)
        if installed.version == version or name == "numpy":
            for file in _files(installed):
                if not {"tests", "__pycache__"} & {*file.parts}:
                    (root / file).parent.mkdir(parents=True, exist_ok=True)
                    with suppress(FileNotFoundError):  # some installers leave out what they list
                        shutil.copy(str(installed.locate_file(file)), root / file)
            return True
    return False
