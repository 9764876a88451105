"""Bytes as text, in whichever encoding an editor or a poker client saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

BLOCK_BYTES = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_CYRILLIC_PAIR = re.compile(rb"(?=[\xc0-\xff\xa8\xb8]{2})")
_LATIN_PAIR = re.compile(rb"(?=[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z])")
_LEGACY_NAMES = {"cp1251": "Windows-1251", "cp1252": "Latin-1"}


class Text:
    """Iterates over a stream as blocks of text, with LF line ends and no byte-order marks."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._legacy: str | None = None

    @property
    def guessed_encoding(self) -> str | None:
        """The one-byte encoding that was assumed, if the text so far was not Unicode."""
        return self._legacy and _LEGACY_NAMES[self._legacy]

    def __iter__(self) -> Iterator[str]:
        data = self._stream.read(BLOCK_BYTES)
        encoding = _unicode_encoding(data)
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(encoding)(errors), translate=True
        )
        while data:
            following = self._stream.read(BLOCK_BYTES)
            text = decoder.decode(data, final=not following).replace("\ufeff", "")
            yield text if text.isascii() else self._mend(text, data)
            data = following

    def _mend(self, text: str, data: bytes) -> str:
        """Decode word by word what was not UTF-8, since joined files may mix encodings."""
        with suppress(UnicodeEncodeError):
            text.encode()
            return text
        self._legacy = encoding = self._legacy or _legacy_encoding(data)

        def decode(word: re.Match[str]) -> str:
            if not _NOT_UTF8.search(word[0]):
                return word[0]
            return word[0].encode(errors="surrogateescape").decode(encoding, "replace")

        return _NOT_ASCII.sub(decode, text)


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero beside each ASCII character.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    """Russian words are high bytes throughout, whereas accents stand among ASCII letters."""
    cyrillic, latin = len(_CYRILLIC_PAIR.findall(data)), len(_LATIN_PAIR.findall(data))
    return "cp1251" if cyrillic > latin else "cp1252"
