"""Bytes as text, in whichever encoding an editor or a poker client saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from charset_normalizer import from_bytes

BLOCK_BYTES = 1 << 20
SAMPLE_BYTES, LEAD_BYTES = 2560, 32
ONE_BYTE_ENCODINGS = {"cp1252": "Latin-1", "cp1251": "Windows-1251"}
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *ONE_BYTE_ENCODINGS]

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")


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
                self.encoding = _encoding(_sample(data))
                decoder = codecs.getincrementaldecoder(self.encoding)("backslashreplace")
            following = self._stream.read(BLOCK_BYTES)
            self.is_finished = not following
            text = decoder.decode(data, self.is_finished)
            yield lines.decode(text, self.is_finished).replace("\ufeff", "")
            data = following


def _encoding(sample: bytes) -> str:
    matches = from_bytes(sample, threshold=1, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    # The library ranks by how much like prose a reading is, and a `€` loses UTF-8 that race.
    sure = [each for each in matches if each.encoding == "utf_8" and each.multi_byte_usage]
    return next((each.encoding for each in (*sure, *matches)), "utf_8")


def _sample(data: bytes) -> bytes:
    """Whole words from where the text first leaves ASCII, which may be one name in a long file."""
    found = None if data.isascii() else _BEYOND_ASCII.search(data)
    start = max(found.start() - LEAD_BYTES, 0) // 4 * 4 if found else 0
    sample = data[start : start + SAMPLE_BYTES]
    end = max(map(sample.rfind, (b"\n", b" ", b'"')))
    return sample[: end + end % 2] if end > LEAD_BYTES + 4 else sample
