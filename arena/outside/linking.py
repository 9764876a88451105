"""The system libraries that a submission's binaries need, beyond those of the slim image."""

import re
from collections.abc import Iterator
from pathlib import Path

IN_SLIM_IMAGE = frozenset(
    """ld-linux-x86-64 libc libm libmvec libdl libpthread librt libutil libresolv libanl libnsl
    libcrypt libgcc_s libstdc++ libz libbz2 liblzma libzstd liblz4 libssl libcrypto libffi
    libsqlite3 libreadline libncursesw libpanelw libtinfo libuuid libgdbm libdb-5.3""".split()  # noqa: SIM905
)
"""Debian's base system, and what Python's own modules link to."""
_OPTIONAL = re.compile(r"numba/np/ufunc/(omp|tbb)pool")
"""Binaries that their package tries, and does without."""


def stem(library: str) -> str:
    """
    >>> stem("/usr/lib/libgomp.so.1.0.0")
    'libgomp'
    """
    return Path(library).name.partition(".so")[0]


def needed_by(binary: Path) -> list[str]:
    """The libraries outside the image that an ELF file names. Any other file names none."""
    from elftools.common.exceptions import ELFError
    from elftools.elf.dynamic import DynamicSegment
    from elftools.elf.elffile import ELFFile

    with binary.open("rb") as file:
        if file.read(4) != b"\x7fELF":
            return []
        try:
            segments = ELFFile(file).iter_segments()
            dynamic = [each for each in segments if isinstance(each, DynamicSegment)]
            names = [vars(tag)["needed"] for each in dynamic for tag in each.iter_tags("DT_NEEDED")]
        except (ELFError, ValueError, OverflowError, OSError, AssertionError):
            return []  # the loader will refuse it too, and say so
    return [name for name in names if stem(name) not in IN_SLIM_IMAGE and "libpython" not in name]


def needs(root: Path) -> dict[str, Path]:
    """Each such library, with a binary under `root` that needs it."""
    return {name: file.relative_to(root) for file in _files(root) for name in needed_by(file)}


def lacking(root: Path, needed: dict[str, Path]) -> dict[str, Path]:
    """Those of the needed libraries that `root` does not carry either."""
    carried = {file.name for file in _files(root)}
    return {name: binary for name, binary in needed.items() if Path(name).name not in carried}


def _files(root: Path) -> Iterator[Path]:
    for file in sorted(root.rglob("*")):
        if file.is_file() and not _OPTIONAL.search(file.as_posix()):
            yield file
