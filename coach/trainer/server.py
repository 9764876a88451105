"""The trainer's web server. It listens on the loopback address, and answers only its own page."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from types import FrameType
from typing import Annotated

import uvicorn
from fastapi import Body, FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from coach.pages.render import trainer_page
from coach.trainer.drills import Drill
from coach.trainer.session import Session
from coach.tutor import Tutor, TutorError
from holdem.errors import FeltedError, UsageError

HOST, USUAL_PORT = "127.0.0.1", 8765
LOCAL_NAMES = (HOST, "localhost")
LONGEST_QUESTION = 2000
POLL_SECONDS = 0.05
HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}

Json = dict[str, object]


def listen(port: int | None = None) -> socket.socket:
    """A listening socket. With no port named, it takes the usual one or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise FeltedError(f"cannot listen on port {port}: {cause}") from error


def server_for(session: Session, tutor: Tutor | None = None) -> uvicorn.Server:
    """Start it with `run([listen()])`."""

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            session.closed.set()
            super().handle_exit(sig, frame)

    app = make_app(session, tutor)
    return Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))


async def unless_closed(work: Callable[[], str], closed: threading.Event) -> str:
    """Do slow work on a thread that neither the server nor the interpreter waits for at exit."""
    outcome: Future[str] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not outcome.done():
        if closed.is_set():
            raise TutorError("the trainer has stopped")
        await asyncio.sleep(POLL_SECONDS)
    return outcome.result()


def is_from_own_page(request: Request) -> bool:
    """Another site gives itself away by its Origin, or by its Host if it has rebound its name."""
    host = request.headers.get("host", "")
    origin = request.headers.get("origin", f"http://{host}")
    return host.partition(":")[0] in LOCAL_NAMES and origin == f"http://{host}"


def make_app(session: Session, tutor: Tutor | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    page = trainer_page()

    def state() -> Json:
        return {**session.as_json(), "tutor": tutor and tutor.name}

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if not is_from_own_page(request):
            return JSONResponse({"error": "the trainer answers only its own page"}, 403)
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    @app.exception_handler(FeltedError)
    def refuse(_: Request, error: FeltedError) -> Response:
        return JSONResponse({"error": str(error)}, 502 if isinstance(error, TutorError) else 409)

    @app.get("/")
    def show_page() -> HTMLResponse:
        return HTMLResponse(page)

    @app.get("/api/state")
    def show_state() -> Json:
        return state()

    @app.get("/api/progress")
    def show_progress() -> Json:
        return session.progress_json()

    @app.post("/api/deal")
    def deal(drill: Annotated[Drill, Body(embed=True)]) -> Json:
        session.deal(drill)
        return state()

    @app.post("/api/act")
    def act(turn: Annotated[int, Body()], choice: Annotated[int, Body()]) -> Json:
        session.act(turn, choice)
        return state()

    @app.post("/api/play-on")
    def play_on() -> Json:
        session.play_on()
        return state()

    @app.get("/api/decisions/{number}/range")
    def show_range(number: int) -> Json:
        return session.answered(number).range_view

    @app.get("/api/decisions/{number}/why")
    def show_why(number: int) -> Json:
        answered = session.answered(number)
        return {
            "why": [reason._asdict() for reason in answered.why],
            "exchanges": [exchange._asdict() for exchange in answered.exchanges],
        }

    @app.post("/api/decisions/{number}/ask")
    async def ask(
        number: int,
        question: Annotated[str, Body(embed=True, min_length=1, max_length=LONGEST_QUESTION)],
    ) -> Json:
        if tutor is None:
            raise UsageError("for follow-up questions, start with: felted train --endpoint URL")
        asking = partial(session.answered(number).ask, tutor, question)
        return {"answer": await unless_closed(asking, session.closed)}

    return app
