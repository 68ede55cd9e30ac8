"""Bytes become text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from resiliparse.parse.encoding import detect_encoding, map_encoding_to_html5

from bootstrap.documents.raw import MAX_RECORD_BYTES

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# A stream cannot be judged by its start: the first accent may come after a gigabyte of ASCII.
codecs.register_error("as_windows", _as_windows)


def decode(data: bytes, charset: str = "") -> str:
    """A whole page. Servers often name the wrong charset, so valid UTF-8 is read as UTF-8."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    name = map_encoding_to_html5(charset) if charset else detect_encoding(data, from_html_meta=True)
    return text_of(data) if name in (None, "utf-8", "cp1252") else data.decode(str(name), "replace")


def open_text(stream: io.BufferedReader) -> IO[str]:
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", "as_windows")


def text_of(data: bytes) -> str:
    return open_text(io.BufferedReader(io.BytesIO(data))).read()


def is_binary(text: str) -> bool:
    """A stray NUL, as fixed-width exports leave, does not make it so."""
    controls = len(_CONTROL.findall(text))
    return text.startswith(("%PDF", "PK\x03")) or controls > max(len(text) * 0.02, 2)


def lines(text: IO[str]) -> Iterator[str | None]:
    """Each line, or None for one that is too long to hold."""
    while line := text.readline(MAX_RECORD_BYTES):
        if len(line) < MAX_RECORD_BYTES:
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(MAX_RECORD_BYTES)
        yield None
