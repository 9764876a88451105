"""The tester's image, and how this system stands in for it."""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from holdem.errors import FeltedError
from holdem.system import compiler

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""The image's Python is the packer's, so that the same interpreter can check the zip."""
IMAGE = f"python:{PYTHON}-slim-bookworm"
IMAGE_GLIBC = (2, 36)
LIBRARY = Path("holdem", compiler.LIBRARY.name)
UNUSED = shutil.ignore_patterns(".DS_Store", "__pycache__", "tests", "*.pyi", "*.[ach]")


def runs_linux_binaries() -> bool:
    return (sys.platform, platform.machine(), platform.libc_ver()[0]) == (
        "linux",
        "x86_64",
        "glibc",
    )


def copy_installed(name: str, root: Path) -> None:
    """Copy an installed package, with the shared libraries and the licence of its wheel."""
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise FeltedError(f"{name} is not installed")
    package = Path(spec.origin).parent
    records = package.parent.glob("*.dist-info")
    beside = [each for each in records if each.name.lower().startswith(f"{name}-")]
    beside += package.parent.glob(f"{name}.libs")
    for folder in (package, *beside):
        shutil.copytree(folder, root / folder.name, ignore=UNUSED, dirs_exist_ok=True)


def install(requirements: Sequence[str], target: Path, *options: str) -> None:
    """Fetch wheels with pip, and unpack them into `target`."""
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *options]
    command += ["--target", str(target), "--only-binary", ":all:", "--", *requirements]
    environment = {**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or ["pip failed"])[-1]
        raise FeltedError(f"no wheels could be had for {', '.join(requirements)}: {reason}")
