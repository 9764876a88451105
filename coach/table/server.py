"""The table's routes."""

from typing import Annotated, Literal

from fastapi import Body, FastAPI

from coach.pages.render import table_page
from coach.serving import Json, app_serving, unless_closed
from coach.table.live import LiveTable
from coach.table.view import review_json, state_json
from holdem.hand import Kind
from holdem.rules import Move
from replays.pages.viewer import hand_json


def make_app(table: LiveTable) -> FastAPI:
    app = app_serving(table_page())

    @app.get("/api/state")
    async def show_state() -> Json:
        return await unless_closed(lambda: state_json(table), table.closed)

    @app.get("/api/hands/{number}")
    async def show_hand(number: int) -> Json:
        return await unless_closed(lambda: review_json(table, number), table.closed)

    @app.post("/api/act")
    def act(
        step: Annotated[int, Body()],
        action: Annotated[Literal["fold", "call", "raise"], Body()],
        amount: Annotated[int, Body()] = 0,
    ) -> Json:
        return hand_json(table.act(step, Move(Kind[action.upper()], amount)))

    @app.post("/api/deal")
    def deal(step: Annotated[int, Body()], hurry: Annotated[bool, Body()] = False) -> Json:
        table.deal_on(step, hurry=hurry)
        return {}

    return app
