"""Bundling the system libraries, such as libgomp, that wheels expect and the image lacks."""

import shutil
import sys
from pathlib import Path

from arena.outside.footprint import output_of
from arena.outside.image import IMAGE, runs_linux_binaries
from arena.outside.linking import lacking, needed_by, needs
from arena.submission.libraries import loads_in_image
from holdem.errors import FeltedError, missing_openmp

FOLDER = "system"
PLACES = (
    *("/usr/lib/x86_64-linux-gnu", "/lib/x86_64-linux-gnu", "/usr/lib64", "/lib64", "/usr/lib"),
    f"{sys.base_prefix}/lib",
)


def add_system_libraries(root: Path) -> list[str]:
    """Copy them from this system. Their paths in `root` come in an order that they can load in."""
    added: list[str] = []

    def add(name: str, binary: Path) -> None:
        if (copy := root / FOLDER / Path(name).name).exists():
            return
        found = _find(name, binary)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(found, copy)
        for number, licence in enumerate(_licences(found), 1):
            shutil.copyfile(licence, f"{copy}.LICENSE{number}")
        for further in needed_by(copy):
            add(further, binary)
        added.append(f"{FOLDER}/{copy.name}")

    for name, binary in lacking(root, needs(root)).items():
        add(name, binary)
    return added


def _find(name: str, binary: Path) -> Path:
    present = [path for place in PLACES if (path := Path(place, name)).is_file()]
    if suitable := next(filter(loads_in_image, present), None):
        return suitable
    if present or not runs_linux_binaries():
        cure = "this system has no copy that would load there: pack on Debian 12 for x86-64"
    else:
        cure = missing_openmp(OSError(f"{name}: ")) or "install it here, and it will be bundled"
    raise FeltedError(f"{binary} needs {name}, which {IMAGE} lacks; {cure}")


def _licences(library: Path) -> list[Path]:
    """The notices of the Debian or RPM package that installed a library."""
    real = library.resolve()
    owner = output_of("dpkg-query", "--search", f"*/{real.name}").partition(":")[0]
    files = [f"/usr/share/doc/{owner}/copyright"] if owner else []
    files = files or output_of("rpm", "--query", "--licensefiles", "--file", str(real)).splitlines()
    notices = [path for path in map(Path, files) if path.is_file()]
    # Debian's notices refer to a folder of common licences for their full text.
    cited = "".join(path.read_text(errors="replace") for path in notices)
    common = sorted(Path("/usr/share/common-licenses").glob("*"))
    return notices + [path for path in common if str(path) in cited]
