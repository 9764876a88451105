"""Where a submission runs: in Docker if there is an engine, else in a bare interpreter."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from arena.outside import footprint, linking
from arena.outside.archive import NO_SHELL, Metadata, RefusedError, unpack
from arena.outside.footprint import Footprint, output_of
from arena.outside.image import PYTHON, runs_linux_binaries
from arena.outside.process import Launch
from arena.outside.twin import make_twin
from bot import manifest
from holdem.errors import FeltedError

MOST_MEMORY_MB = 2048
MOST_THREADS = 128
PLATFORM = "linux/amd64"
SHELL_SYNTAX = re.compile(r"[;&|<>`$]")
KEPT_VARIABLES = ("LANG", "LC_ALL", "TMPDIR")


@dataclass(frozen=True)
class Sandbox:
    launch: Launch
    description: str
    """Where the bot runs, in words for the user."""
    container: str | None = None
    needs: dict[str, Path] = field(default_factory=dict)
    """Libraries that the image lacks and this system may lend, each with a binary that names it."""
    lacks: dict[str, Path] = field(default_factory=dict)
    """Those that the zip lacks too, where running it here would not show whether they matter."""

    def borrowed(self, loaded: Iterable[str]) -> dict[str, Path]:
        """The libraries that the bot could not have in the tester, given the files it loaded."""
        root = Path(self.launch.folder or "").resolve()
        lent = {linking.stem(file) for file in loaded if not Path(file).is_relative_to(root)}
        return self.lacks | {
            name: binary for name, binary in self.needs.items() if linking.stem(name) in lent
        }

    @property
    def advice(self) -> str:
        """For a bot that would not start, if its command was written for a shell."""
        words = self.launch.command
        is_shell = any(Path(word).name in ("sh", "bash") for word in words)
        return f"; {NO_SHELL}" if not is_shell and SHELL_SYNTAX.search(" ".join(words)) else ""

    def footprint(self, pid: int) -> Footprint:
        if self.container:
            return footprint.of_container(self.container)
        return footprint.of_process_group(pid)


@contextmanager
def sandboxed(path: Path, *, docker: bool = True, seed: int | None = None) -> Iterator[Sandbox]:
    """Unpack a submission, ready for one process at a time.

    Only Docker confines the bot. The bare interpreter hides installed packages, and no more.
    A seed makes a zip that felted packed play repeatably.
    """
    variables = {}
    if seed is not None:
        variables = {manifest.SEED_VARIABLE: str(seed), "PYTHONHASHSEED": str(seed % 2**32)}
    with tempfile.TemporaryDirectory(prefix="felted-run-", ignore_cleanup_errors=True) as scratch:
        root = Path(scratch, "submission")
        root.mkdir()
        metadata = unpack(path, root)
        if not (docker and output_of("docker", "info", "--format", "{{.ServerVersion}}").strip()):
            yield _bare_interpreter(metadata, root, variables)
            return
        _pull(path, metadata.image)
        name = f"felted-{secrets.token_hex(6)}"
        try:
            yield _container(metadata, root, name, variables)
        finally:
            output_of("docker", "rm", "--force", name)


def _pull(path: Path, image: str) -> None:
    """Fetch the image before any clock starts. A copy for another processor is of no use."""
    platform = "{{.Os}}/{{.Architecture}}"
    if output_of("docker", "image", "inspect", "--format", platform, image).strip() == PLATFORM:
        return
    command = ["docker", "pull", "--quiet", "--platform", PLATFORM, image]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise RefusedError(f"{path}: Docker could not pull {image}: {done.stderr.strip()[-300:]}")


def _container(metadata: Metadata, root: Path, name: str, variables: dict[str, str]) -> Sandbox:
    command = (
        *("docker", "run", "--rm", "--interactive", "--name", name),
        *("--platform", PLATFORM, "--network", "none", "--cpus", "1"),
        *("--memory", f"{MOST_MEMORY_MB}m", "--pids-limit", str(MOST_THREADS)),
        *("--volume", f"{root}:/workspace", "--workdir", "/workspace"),
        *(f"--env={variable}={value}" for variable, value in variables.items()),
        *(f"--entrypoint={metadata.command[0]}", metadata.image, *metadata.command[1:]),
    )
    return Sandbox(Launch(command), f"in Docker, on {metadata.image}", name)


def _bare_interpreter(metadata: Metadata, root: Path, variables: dict[str, str]) -> Sandbox:
    """A new, empty virtual environment, of the image's Python if this system has it."""
    python, version = _interpreter(metadata.python)
    faithful = version == metadata.python and runs_linux_binaries()
    needs = linking.needs(root) if metadata.is_slim else {}
    lacks = {} if faithful else linking.lacking(root, needs)
    caveat = ""
    if not faithful and (root / manifest.NAME).exists():
        python, version = sys.executable, PYTHON
        make_twin(root)
        caveat = "; the zip's binaries cannot run here, so it was rebuilt for this system"
    elif not faithful:
        caveat = f"; {metadata.image} may differ, and whatever it has installed is absent here"
    home = root.parent / "environment"
    made = subprocess.run([python, "-I", "-m", "venv", "--without-pip", home], capture_output=True)
    if made.returncode:
        raise FeltedError(f"{python} could not make an empty environment: {made.stderr[-300:]!r}")
    environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    environment["HOME"] = str(home)
    environment["PATH"] = os.pathsep.join([str(home / "bin"), *os.get_exec_path()])
    launch = Launch(metadata.command, root, environment | variables)
    place = f"without Docker, in a Python {version} interpreter that sees no installed package"
    return Sandbox(launch, place + caveat, needs=needs if faithful else {}, lacks=lacks)


def _interpreter(version: str | None) -> tuple[str, str]:
    """That version's interpreter if one works here, else this one; and its version."""
    other = shutil.which(f"python{version}") if version not in (None, PYTHON) else None
    if version and other and output_of(other, "-I", "-c", "import venv; print('works')"):
        return other, version
    return sys.executable, PYTHON
