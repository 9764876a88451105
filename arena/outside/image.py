"""The tester's image, and how this system stands in for it."""

import importlib.metadata
import importlib.util
import platform
import shutil
import sys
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
    beside = (*package.parent.glob(f"{name}.libs"), *package.parent.glob(f"{name}-*.dist-info"))
    for folder in (package, *beside):
        shutil.copytree(folder, root / folder.name, ignore=UNUSED, dirs_exist_ok=True)


def make_twin(root: Path) -> None:
    """Swap an unpacked submission's binaries for this system's."""
    for folder in (root / "numpy", root / "numpy.libs", *root.glob("numpy-*.dist-info")):
        shutil.rmtree(folder, ignore_errors=True)
    copy_installed("numpy", root)
    if not runs_linux_binaries():
        shutil.copy(compiler.LIBRARY, root / LIBRARY)
