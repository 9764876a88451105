"""The `felted` command. A command's module is imported only when it is named or listed."""

import importlib
import io
import os
import sys
from collections.abc import Iterable
from typing import Annotated, Any, NoReturn

from holdem.errors import INTERRUPTED, FeltedError, UsageError, missing_openmp
from holdem.system.signals import stops_as_interrupts

COMMANDS = (
    *("simulate", "tournament", "compare", "tune"),
    *("play", "pack", "check"),
    *("knockouts", "analyse", "model"),
    *("equity", "solve", "preflop", "push-fold"),
    *("grade", "train", "table"),
)
HELP = """A no-limit hold'em tournament bot, and the tools to test, submit and study it.

Example: felted simulate --field final --games 100
"""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"felted {version('felted')}")
        except PackageNotFoundError:
            print("felted, from a checkout that is not installed")
        sys.exit(0)


def _run(names: Iterable[str]) -> None:
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback(help=HELP)
    def options(
        version: Annotated[
            bool,
            typer.Option("--version", callback=_show_version, help="Print the version."),
        ] = False,
    ) -> None:
        pass

    for name in names:
        command = importlib.import_module(f"felted.commands.{name.replace('-', '_')}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    root = typer.main.get_command(app)
    _show_flags_as_flags(root)
    root(prog_name="felted")


def _show_flags_as_flags(command: Any) -> None:
    """Typer's help gives every option's type, and `--json <bool>` seems to want a value."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _show_flags_as_flags(subcommand)


def _fail(message: str, status: int) -> NoReturn:
    from felted.terminal import printable

    print("felted:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    sys.exit(status)


@stops_as_interrupts()
def main() -> None:
    # Work is spread over processes, and the tester allows few threads.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            _run([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Python flushes stdout once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        cause = f"{error.filename or 'output'}: {error.strerror or error}"
        _fail(missing_openmp(error) or cause, 1)
    except FeltedError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
