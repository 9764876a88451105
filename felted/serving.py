"""What `train` and `table` have in common: their options, and serving a page until Ctrl-C."""

import os
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.terminal import messages

if TYPE_CHECKING:
    from fastapi import FastAPI

PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="By default 8765, or else any free one.")
]
OpenFlag = Annotated[bool, typer.Option("--open", help="Open it in the browser.")]


def data_folder() -> Path:
    """Where the trainer's progress and the table's games are kept by default."""
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share", "felted")


def serve(
    name: str, app: "FastAPI", listener: socket.socket, closed: threading.Event, open_page: bool
) -> None:
    from coach.serving import HOST, server_for

    address = f"http://{HOST}:{listener.getsockname()[1]}/"
    with suppress(KeyboardInterrupt):
        print(f"The {name} is at {address}", flush=True)
        messages.print("Ctrl-C stops it.")
        if open_page:
            typer.launch(address)
        server_for(app, closed).run([listener])
