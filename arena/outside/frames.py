"""What passes between the arena and a class's process: plain Python values, after their length."""

import marshal
from typing import Any

LENGTH_BYTES = 4


def frame(value: Any) -> bytes:
    body = marshal.dumps(value)
    return len(body).to_bytes(LENGTH_BYTES) + body


def is_whole_frame(read: bytes) -> bool:
    return len(read) >= LENGTH_BYTES + int.from_bytes(read[:LENGTH_BYTES])
