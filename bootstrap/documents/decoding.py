"""Bytes become text."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from bootstrap.documents.raw import MAX_RECORD_BYTES


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# A stream cannot be judged by its start: the first accent may come after a gigabyte of ASCII.
codecs.register_error("as_windows", _as_windows)


def decode(data: bytes, charset: str = "") -> str:
    """A whole page. Servers often name the wrong charset, so valid UTF-8 is read as UTF-8."""
    return bytes_to_str(data, "utf-8", "replace", _other_encodings(data, charset))


def _other_encodings(data: bytes, charset: str) -> list[str]:
    return [charset or detect_encoding(data, 2048, from_html_meta=True) or "cp1252", "cp1252"]


def open_text(stream: io.BufferedReader) -> IO[str]:
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", "as_windows")


def text_of(data: bytes) -> str:
    return open_text(io.BufferedReader(io.BytesIO(data))).read()


def lines(text: IO[str]) -> Iterator[str | None]:
    """Each line, or None for one that is too long to hold."""
    while line := text.readline(MAX_RECORD_BYTES):
        if len(line) < MAX_RECORD_BYTES:
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(MAX_RECORD_BYTES)
        yield None
