"""Follow-up questions, answered from a decision's facts by an OpenAI-compatible endpoint."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx

from holdem.errors import FeltedError, UsageError

INSTRUCTIONS = (
    "You are a poker coach. Answer the player's questions about the decision below in a few plain "
    "sentences. Use only these facts, and never invent a number. If they do not settle a question, "
    "say so. Call the reference an equilibrium or GTO only if the facts do.\n\n"
)
TIMEOUT = httpx.Timeout(120, connect=5)
LONGEST_COMPLAINT = 200
NOT_FOR_CHAT = re.compile(
    r"embed|rerank|minilm|mpnet|paraphrase|whisper|moderation|dall-e|transcribe"
    r"|(?<![a-z])(bge|gte|e5|bert|clip|tts|image|audio|realtime)(?![a-z])",
    re.IGNORECASE,
)
"""Endpoints list every kind of model together, and few say which is which."""


class TutorError(FeltedError):
    """The endpoint gave no answer. The message never holds the key."""


class Exchange(NamedTuple):
    question: str
    answer: str


@dataclass(frozen=True)
class Tutor:
    endpoint: str
    """The base address, such as `http://localhost:11434/v1`."""
    model: str | None = None
    """By default, the first that the endpoint lists which is not for embeddings or the like."""
    key: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        try:
            url = httpx.URL(self.endpoint)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise UsageError("an endpoint is an address such as http://localhost:11434/v1")
        if self.key and not re.fullmatch(r"[!-~]+", self.key):
            raise UsageError("the API key holds a space or a character that is not ASCII")

    @property
    def name(self) -> str:
        """The host and port, without any secret that the address holds."""
        return httpx.URL(self.endpoint).netloc.decode()

    def ask(self, briefing: str, question: str, earlier: Sequence[Exchange] = ()) -> str:
        messages = [{"role": "system", "content": INSTRUCTIONS + briefing}]
        for asked, answered in earlier:
            messages += [
                {"role": "user", "content": asked},
                {"role": "assistant", "content": answered},
            ]
        messages.append({"role": "user", "content": question})
        model = self.model or self._chat_model()
        chat = {"model": model, "messages": messages}
        return self._text("chat/completions", chat, "choices", 0, "message", "content")

    def _chat_model(self) -> str:
        try:
            models = [
                (str(each["id"]), str(each.get("type")))
                for each in self._send("models", None).json()["data"] or ()
            ]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TutorError(f"{self.name} gave no usable reply to /models") from None
        for name, kind in models:
            if not NOT_FOR_CHAT.search(f"{name} {kind}"):
                return name
        raise TutorError(f"{self.name} lists no model for chat; name one with --llm")

    def _text(self, route: str, body: object, *place: str | int) -> str:
        """The text at `place` in the endpoint's JSON reply."""
        reply = self._send(route, body)
        try:
            found: Any = reply.json()
            for step in place:
                found = found[step]
        except (ValueError, LookupError, TypeError, RecursionError):
            found = None
        if not isinstance(found, str) or not found.strip():
            raise TutorError(f"{self.name} gave no usable reply to /{route}")
        return self._without_key(found.strip())

    def _send(self, route: str, body: object) -> httpx.Response:
        base = httpx.URL(self.endpoint)
        folder = base.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        try:
            reply = httpx.request(
                "GET" if body is None else "POST",
                base.copy_with(path=f"{folder}/{route}"),
                json=body,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=TIMEOUT,
                # A proxy from the environment must not see a local server's traffic.
                trust_env=base.host not in ("localhost", "127.0.0.1", "::1"),
            )
        except httpx.TimeoutException:
            raise TutorError(f"{self.name} did not answer in time") from None
        except (httpx.HTTPError, UnicodeError) as error:
            cause = self._without_key(str(error))
            raise TutorError(f"{self.name} cannot be reached ({cause}); is it running?") from None
        if not reply.is_success:
            complaint = " ".join(self._without_key(reply.text).split())[:LONGEST_COMPLAINT]
            if reply.status_code in (401, 403):
                # A service may quote part of the key when it refuses it.
                complaint = "check the key in FELTED_API_KEY"
            raise TutorError(f"{self.name} answered {reply.status_code} to /{route}: {complaint}")
        return reply

    def _without_key(self, text: str) -> str:
        return text.replace(self.key, "[key]") if self.key else text
