"""The libraries that a submission carries, built for the tester whatever system packs it."""

import importlib.metadata
import importlib.util
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.outside.image import (
    IMAGE_GLIBC,
    LIBRARY,
    PYTHON,
    copy_installed,
    install,
    runs_linux_binaries,
)
from holdem.errors import FeltedError
from holdem.system import compiler

C_PACKAGES = ("holdem", "strategy")
PURE_PYTHON = ("treys", "pypokerengine")


def loads_in_image(library: Path) -> bool:
    """Whether this is an x86-64 ELF file that asks for no newer a glibc than the image has."""
    binary = library.read_bytes()
    is_x86_64 = binary[:5] == b"\x7fELF\x02" and binary[18:20] == b"\x3e\x00"
    wanted = [tuple(map(int, each)) for each in re.findall(rb"GLIBC_(\d+)\.(\d+)", binary)]
    return is_x86_64 and bool(wanted) and max(wanted) <= IMAGE_GLIBC


def needs_cross_compiler() -> bool:
    return not (runs_linux_binaries() and loads_in_image(compiler.LIBRARY))


def add_c_library(root: Path, packages: Sequence[str] = C_PACKAGES) -> None:
    """Use this system's own build where it suits the image, and cross-compile where it does not."""
    target = root / LIBRARY
    if runs_linux_binaries():
        with suppress(OSError):
            shutil.copy(compiler.LIBRARY, target)
        if compiler.is_stale():
            # Someone who installed a wheel may have no compiler, and dates that mean nothing.
            with suppress(OSError, subprocess.CalledProcessError):
                compiler.build(target, packages=packages)
        if target.exists() and loads_in_image(target):
            return
    if importlib.util.find_spec("ziglang") is None:
        raise FeltedError("packing here needs a cross-compiler: pip install 'felted[cross]'")
    zig = (sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-linux-gnu.2.17")
    try:
        compiler.build(target, compiler=zig, flags=("-s",), packages=packages)
    except subprocess.CalledProcessError as error:
        raise FeltedError("the C library could not be cross-compiled for the tester") from error


def add_python_libraries(root: Path, requirements: Sequence[str] = ()) -> None:
    """numpy, treys, PyPokerEngine and any other `requirements`, which must have wheels."""
    numpy = importlib.metadata.distribution("numpy")
    if requirements or not _suits_image(numpy.read_text("WHEEL") or ""):
        _download(root, [f"numpy=={numpy.version}", *requirements])
    else:
        copy_installed("numpy", root)
    for name in PURE_PYTHON:  # PyPokerEngine has no wheel to download
        copy_installed(name, root)


def _suits_image(wheel: str) -> bool:
    abi = "cp" + PYTHON.replace(".", "")
    glibcs = re.findall(rf"^Tag: {abi}-{abi}-manylinux_(\d+)_(\d+)_x86_64$", wheel, re.MULTILINE)
    return any((int(major), int(minor)) <= IMAGE_GLIBC for major, minor in glibcs)


def _download(root: Path, requirements: Sequence[str]) -> None:
    glibcs = [f"_2_{minor}" for minor in range(IMAGE_GLIBC[1], 16, -1)] + ["2014"]
    platforms = (f"--platform=manylinux{glibc}_x86_64" for glibc in glibcs)
    install(requirements, root, "--python-version", PYTHON, *platforms)
    for tests in list((root / "numpy").rglob("tests")):
        shutil.rmtree(tests, ignore_errors=True)
