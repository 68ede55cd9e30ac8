"""Open a file, undo its compression, and give it to the reader of its format."""

import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import Any

from bootstrap.documents.decoding import is_binary, text_of
from bootstrap.documents.formats.base import Input, find_fields
from bootstrap.documents.locations import Location
from bootstrap.documents.raw import Drop, DropError, Raw
from bootstrap.documents.sandbox import Sandbox
from bootstrap.documents.streams import decompressed, stream_of

Download = Callable[[str], Generator[bytes]]
"""Gives the body of an HTTP URL."""

_COMPRESSED = re.compile(r"\.(gz|zstd?|bz2|xz)$")
_BY_SIGNATURE = {b"WARC/": "warc", b"ZIM\x04": "zim", b"PAR1": "parquet"}
_RESUMABLE = ("warc", "zim")
_BY_SUFFIX = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".txt", ".text", ".md", ".rst"], "text"),
}
_HTML = re.compile(r"\s*<.*?(?:doctype html|<html|<body|<head|html>)", re.IGNORECASE | re.DOTALL)
# Deaths in a row, with no record between them, after which the rest of a file is given up.
MAX_DEATHS = 3


def read_files(
    locations: Iterable[Location], text_field: str | None, download: Download
) -> Generator[Raw | Drop]:
    with Sandbox() as sandbox:
        for location in locations:
            if location.is_local and _suffix(location) in _BY_SUFFIX:
                yield from read_file(location, text_field, download)
            else:
                yield from _read_apart(sandbox, location, text_field, download)


def _read_apart(sandbox: Sandbox, location: Location, *options: Any) -> Iterator[Raw | Drop]:
    """Archives have native readers. If one dies, go on from the record after."""
    done = deaths = 0
    while deaths < MAX_DEATHS:
        sandbox.start(read_file, location, *options, done)
        try:
            for record in sandbox.results():
                done, deaths = done + 1, 0
                yield record
            return
        except DropError as death:
            done, deaths = done + 1, deaths + 1
            if deaths == 1:
                yield death.drop(f"{location.url} record {done}")
    yield Drop("unreadable", location.url, f"nothing after record {done - deaths} can be read")


def read_file(
    location: Location, text_field: str | None, download: Download, start: int = 0
) -> Iterator[Raw | Drop]:
    try:
        with ExitStack() as stack:
            stored = _open(stack, location, download)
            stream = decompressed(stored)
            path = location.address if location.is_local and stream is stored else None
            if not stream.peek(1):
                yield Drop("no_text", location.url, "the file is empty")
            else:
                name = _format(location, stream.peek()[:2048], text_field)
                yield from _read_as(name, Input(location.url, stream, path, text_field, start))
    except DropError as error:
        yield error.drop(location.url)
    except EOFError as error:
        yield Drop("truncated", location.url, str(error))
    except Exception as error:  # Each decompressor and reader has error types of its own.
        yield Drop("unreadable", location.url, str(error) or type(error).__name__)


def _read_as(name: str | None, file: Input) -> Iterable[Raw | Drop]:
    if name is None:
        return [Drop("unknown_format", file.url)]
    if file.start and name not in _RESUMABLE:
        return [Drop("unreadable", file.url, f"nothing after record {file.start} can be read")]
    records: Iterator[Raw | Drop] = import_module(f"bootstrap.documents.formats.{name}").read(file)
    return records


def _open(stack: ExitStack, location: Location, download: Download) -> io.BufferedReader:
    if location.is_web:
        return stream_of(stack.enter_context(closing(download(location.address))))
    if not location.is_local:
        import fsspec

        return io.BufferedReader(stack.enter_context(fsspec.open(location.address)))
    if not (location.named or Path(location.address).is_file()):
        raise OSError("not a regular file")
    return stack.enter_context(Path(location.address).open("rb"))


def _suffix(location: Location) -> str:
    return Path(_COMPRESSED.sub("", location.name)).suffix


def _format(location: Location, head: bytes, text_field: str | None) -> str | None:
    for signature, name in _BY_SIGNATURE.items():
        if head.startswith(signature):
            return name
    text = text_of(head)
    if is_binary(text) or location.name == "robots.txt":
        return None
    by_suffix = _BY_SUFFIX.get(_suffix(location))
    if by_suffix and by_suffix != "text":
        return by_suffix
    if _HTML.match(text):
        return "html"
    if text.lstrip().startswith('{"'):
        return "jsonl"
    if _has_header(text, text_field):
        return "csv"
    return "text" if by_suffix or location.named or not _suffix(location) else None


def _has_header(text: str, text_field: str | None) -> bool:
    """Spreadsheets save tables as .txt too. Prose has commas, so only tabs are taken as a sign."""
    separators = "[\t;,]" if text_field else "\t"
    rows = [re.split(separators, line.replace('"', "")) for line in text.split("\n")[:5]]
    return any(len(row) > 1 and find_fields(tuple(row), text_field) for row in rows)
