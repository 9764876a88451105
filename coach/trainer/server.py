"""The trainer's routes."""

from functools import partial
from typing import Annotated

from fastapi import Body, FastAPI

from coach.pages.render import trainer_page
from coach.serving import Json, app_serving, unless_closed
from coach.trainer.drills import Drill
from coach.trainer.session import TrainingSession
from coach.tutor import Tutor
from holdem.errors import UsageError

LONGEST_QUESTION = 2000


def make_app(session: TrainingSession, tutor: Tutor | None = None) -> FastAPI:
    app = app_serving(trainer_page())

    def state() -> Json:
        return {**session.as_json(), "tutor": tutor and tutor.name}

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

    @app.get("/api/decisions/{number}/opponents")
    def show_opponents(number: int) -> Json:
        return {"opponents": session.answered(number).opponents}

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
