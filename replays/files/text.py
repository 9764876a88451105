"""Bytes as text, in whichever encoding an editor or a poker client saved them."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

import chardet

BLOCK_BYTES = 1 << 20
ONE_BYTE_ENCODINGS = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *ONE_BYTE_ENCODINGS,
]


class Text:
    """Iterates over a stream as blocks of text, with LF line ends and no byte-order marks."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.encoding = "ascii"
        """As far as the text has been read."""
        self.is_finished = False
        """Whether the last block has been given."""

    def __iter__(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        lines = io.IncrementalNewlineDecoder(None, translate=True)
        data = self._stream.read(BLOCK_BYTES)
        while data:
            if self.encoding == "ascii":
                found = chardet.detect(
                    data, max_bytes=BLOCK_BYTES, include_encodings=ENCODINGS, compat_names=False
                )
                self.encoding = found["encoding"] or "utf-8"
                decoder = codecs.getincrementaldecoder(self.encoding)("backslashreplace")
            following = self._stream.read(BLOCK_BYTES)
            self.is_finished = not following
            text = decoder.decode(data, self.is_finished)
            yield lines.decode(text, self.is_finished).replace("\ufeff", "")
            data = following
