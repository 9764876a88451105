"""`./run bench [NAME]...` runs the named benchmarks, or all of them, each in a fresh process."""

import pkgutil
import subprocess
import sys
from pathlib import Path

SUPPORT = {"__main__", "cheap_players", "measure", "play_out"}


def main(names: list[str]) -> int:
    found = {each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])} - SUPPORT
    if not found.issuperset(names):
        print(f"The benchmarks are: {', '.join(sorted(found))}", file=sys.stderr)
        return 2
    failed = False
    for name in names or sorted(found):
        print(f"\n== {name}", flush=True)
        program = f"from benchmarks.{name} import main; main()"
        failed |= subprocess.run([sys.executable, "-c", program], check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
