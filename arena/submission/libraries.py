"""The libraries that a submission carries, built for the tester whatever system packs it."""

import importlib.metadata
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from holdem.errors import FeltedError
from holdem.system import compiler

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""The image's Python is the packer's, so that the same interpreter can check the zip."""
IMAGE = f"python:{PYTHON}-slim-bookworm"
IMAGE_GLIBC = (2, 36)
LIBRARY = Path("holdem", compiler.LIBRARY.name)
C_PACKAGES = ("holdem", "strategy")
PURE_PYTHON = ("treys", "pypokerengine")
UNUSED = shutil.ignore_patterns(".DS_Store", "__pycache__", "tests", "*.pyi", "*.[ach]")


def runs_linux_binaries() -> bool:
    return (sys.platform, platform.machine(), platform.libc_ver()[0]) == (
        "linux",
        "x86_64",
        "glibc",
    )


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
        try:
            compiler.build(target, packages=packages)
        except (OSError, subprocess.CalledProcessError):
            # Someone who installed a wheel may have no compiler.
            with suppress(OSError):
                shutil.copy(compiler.LIBRARY, target)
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


def copy_installed(name: str, root: Path) -> None:
    """Copy an installed package, with the shared libraries and the licence of its wheel."""
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise FeltedError(f"{name} is not installed")
    package = Path(spec.origin).parent
    beside = (*package.parent.glob(f"{name}.libs"), *package.parent.glob(f"{name}-*.dist-info"))
    for folder in (package, *beside):
        shutil.copytree(folder, root / folder.name, ignore=UNUSED, dirs_exist_ok=True)


def _download(root: Path, requirements: Sequence[str]) -> None:
    glibcs = [f"_2_{minor}" for minor in range(IMAGE_GLIBC[1], 16, -1)] + ["2014"]
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
    command += ["--target", str(root), "--python-version", PYTHON, "--only-binary", ":all:"]
    command += [f"--platform=manylinux{glibc}_x86_64" for glibc in glibcs]
    environment = {**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    done = subprocess.run(
        [*command, "--", *requirements], capture_output=True, text=True, env=environment
    )
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or ["pip failed"])[-1]
        raise FeltedError(f"no Linux wheels could be had for {', '.join(requirements)}: {reason}")
    for tests in list((root / "numpy").rglob("tests")):
        shutil.rmtree(tests, ignore_errors=True)


def make_twin(root: Path) -> None:
    """Swap an unpacked submission's binaries for this system's."""
    for folder in (root / "numpy", root / "numpy.libs", *root.glob("numpy-*.dist-info")):
        shutil.rmtree(folder, ignore_errors=True)
    copy_installed("numpy", root)
    if not runs_linux_binaries():
        shutil.copy(compiler.LIBRARY, root / LIBRARY)
