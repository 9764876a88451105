"""Runs the tests on a build of the C library with AddressSanitizer and UBSan.

python -m scripts.sanitize [PYTEST ARGS]
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from holdem.system import compiler

FLAGS = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# pytest would swallow a report with the rest of stderr, and catch a crash before the sanitizer.
LEAVE_REPORTS_ALONE = ("--capture=sys", "-p", "no:faulthandler")


def asan_runtime() -> str:
    """It must be the first library of the process, and Python was not linked with it."""
    command = [*shlex.split(os.environ.get("CC", "cc")), "-print-file-name=libasan.so"]
    runtime = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    if not Path(runtime).is_absolute():
        sys.exit("The sanitizers need GCC and its libasan, on Linux. Name that compiler in $CC.")
    return runtime


def main() -> None:
    runtime = asan_runtime()
    with tempfile.TemporaryDirectory(prefix="felted-sanitize-") as scratch:
        library = Path(scratch, compiler.LIBRARY.name)
        compiler.build(library, flags=FLAGS)
        environment = os.environ | {
            "FELTED_LIBRARY": str(library),
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0",  # Python itself frees little as it exits
            "UBSAN_OPTIONS": "print_stacktrace=1",
            "PYTHONMALLOC": "malloc",  # so that small ctypes buffers are watched too
        }
        pytest = [sys.executable, "-m", "pytest", *LEAVE_REPORTS_ALONE, *sys.argv[1:]]
        sys.exit(subprocess.run(pytest, env=environment).returncode)


if __name__ == "__main__":
    main()
