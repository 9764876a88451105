"""The options by which `grade` and `train` name a language model for follow-up questions."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from coach.tutor import Tutor

Endpoint = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="An OpenAI-compatible server for follow-up questions, such as "
        "http://localhost:11434/v1. A key is read from FELTED_API_KEY.",
    ),
]
LanguageModel = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The endpoint's model; by default, its first for chat."),
]


def tutor_at(endpoint: str | None, model: str | None) -> "Tutor | None":
    if endpoint is None:
        return None
    from coach.tutor import Tutor

    return Tutor(endpoint, model, os.environ.get("FELTED_API_KEY", "").strip() or None)
