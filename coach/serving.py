"""The web server of the trainer and the table. It listens on the loopback address, and answers
only its own page."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from types import FrameType
from typing import TypeVar

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from holdem.errors import FeltedError

HOST, USUAL_PORT = "127.0.0.1", 8765
LOCAL_NAMES = (HOST, "localhost")
POLL_SECONDS = 0.05
HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}

Json = dict[str, object]
Result = TypeVar("Result")


def listen(port: int | None = None) -> socket.socket:
    """A listening socket. With no port named, it takes the usual one or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise FeltedError(f"cannot listen on port {port}: {cause}") from error


def app_serving(page: str) -> FastAPI:
    """Add the page's routes to it. A `FeltedError` from one reaches the page as its message."""
    app = FastAPI(openapi_url=None)

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if not is_from_own_page(request):
            return JSONResponse({"error": "felted answers only its own page"}, 403)
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    @app.exception_handler(FeltedError)
    def refuse(_: Request, error: FeltedError) -> Response:
        return JSONResponse({"error": str(error)}, 409)

    @app.get("/")
    def show_page() -> HTMLResponse:
        return HTMLResponse(page)

    return app


def is_from_own_page(request: Request) -> bool:
    """Another site gives itself away by its Origin, or by its Host if it has rebound its name."""
    host = request.headers.get("host", "")
    origin = request.headers.get("origin", f"http://{host}")
    return host.partition(":")[0] in LOCAL_NAMES and origin == f"http://{host}"


def server_for(app: FastAPI, closed: threading.Event) -> uvicorn.Server:
    """Start it with `run([listen()])`. Ctrl-C sets `closed`, so that no request holds it up."""

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            closed.set()
            super().handle_exit(sig, frame)

    return Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))


async def unless_closed(work: Callable[[], Result], closed: threading.Event) -> Result:
    """Do slow work on a thread that neither the server nor the interpreter waits for at exit."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not outcome.done():
        if closed.is_set():
            raise FeltedError("the server has stopped")
        await asyncio.sleep(POLL_SECONDS)
    return outcome.result()
