import json
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.recorded import GAME


class Endpoint(BaseHTTPRequestHandler):
    """Keeps each request. Answers as a chat server does, unless `server.reply` is set."""

    def do_GET(self):
        self.answer(None, {"data": [{"id": "first-model"}]})

    def do_POST(self):
        chat = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        content = f"<b>On</b> {chat['messages'][-1]['content']}"
        self.answer(chat, {"choices": [{"message": {"role": "assistant", "content": content}}]})

    def answer(self, chat, usual):
        self.server.requests.append((self.path, self.headers["Authorization"], chat))
        self.server.may_answer.wait()
        status, text = self.server.reply or (200, json.dumps(usual))
        self.send_response(status)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def own_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.requests, server.reply = [], None
        server.may_answer = threading.Event()
        server.may_answer.set()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


@pytest.fixture
def dead_endpoint():
    """A port that we hold, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(GAME.replay))
    return path


@pytest.fixture
def history(tmp_path):
    """A GGPoker hand in which Hero folds aces to a player whose name is markup."""
    return shutil.copy(Path(__file__).parent / "data" / "folded-aces.txt", tmp_path / "gg.txt")
