"""The `felted` command. A command's module is imported only when it is named or listed."""

import importlib
import os
import sys
from collections.abc import Iterable

from holdem.errors import FeltedError, UsageError

COMMANDS = (
    *("simulate", "compare", "tune"),
    *("play", "pack", "check"),
    *("knockouts", "analyse", "model"),
    *("equity", "solve", "push-fold"),
    *("grade", "train"),
)
HELP = """A no-limit hold'em tournament bot, and the tools to test, submit and study it.

Example: felted simulate --field final --games 100
"""


def _run(names: Iterable[str]) -> None:
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help=HELP)(lambda: None)
    for name in names:
        command = importlib.import_module(f"felted.commands.{name.replace('-', '_')}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    app(prog_name="felted")


def main() -> None:
    # Work is spread over processes, and the tester allows few threads.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    try:
        try:
            _run([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes stdout once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        sys.exit(f"felted: {error.filename or 'output'}: {error.strerror or error}")
    except FeltedError as error:
        print(f"felted: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
