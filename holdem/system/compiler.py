"""Builds the one C library from the `.c` files of every package.

The package build runs this file on its own, so it imports only the standard library.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("holdem", "strategy", "learning", "arena")
LIBRARY = ROOT / "holdem" / "libfelted.so"
# Without fused multiply-adds of the compiler's choosing, every vector path rounds alike.
FLAGS = ("-std=c11", "-O3", "-shared", "-fPIC", "-ffp-contract=off", "-fno-math-errno", "-Wall")


def sources(pattern: str = "*.c", packages: Sequence[str] = PACKAGES) -> list[Path]:
    return sorted(path for package in packages for path in (ROOT / package).rglob(pattern))


def build(
    target: Path = LIBRARY,
    *,
    compiler: Sequence[str] = (),
    flags: Sequence[str] = (),
    packages: Sequence[str] = PACKAGES,
) -> None:
    """Compile to `target`, with `compiler` or else `$CC`. The file is replaced atomically."""
    compiler = compiler or shlex.split(os.environ.get("CC", "cc"))
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        built = Path(scratch, target.name)
        files = map(str, sources(packages=packages))
        command = [*compiler, *FLAGS, *flags, f"-I{ROOT}", *files, "-o", str(built), "-lm"]
        subprocess.run(command, check=True)
        built.replace(target)


def is_stale() -> bool:
    built = LIBRARY.stat().st_mtime if LIBRARY.exists() else 0
    return any(source.stat().st_mtime > built for source in sources("*.[ch]"))


if __name__ == "__main__" and is_stale():
    try:
        build()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not compile the C library; is a C compiler installed? ({error})")
