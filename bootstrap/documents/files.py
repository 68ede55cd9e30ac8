"""Open a file, undo its compression, and give it to the reader of its format."""

import bz2
import gzip
import io
import lzma
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from bootstrap.documents.decoding import text_of
from bootstrap.documents.formats.base import Input
from bootstrap.documents.locations import Location
from bootstrap.documents.raw import Drop, Raw
from bootstrap.documents.sandbox import Sandbox, SandboxDied

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Download = Callable[[str], Any]
"""Opens an HTTP URL as a binary file."""

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh": bz2.open,
}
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
        except SandboxDied as death:
            done, deaths = done + 1, deaths + 1
            if deaths == 1:
                yield death.drop(f"{location.url} record {done}")
    yield Drop("unreadable", location.url, f"nothing after record {done - deaths} can be read")


def read_file(
    location: Location, text_field: str | None, download: Download, start: int = 0
) -> Iterator[Raw | Drop]:
    try:
        with ExitStack() as stack:
            stream, path = _open(stack, location, download)
            if not stream.peek(1):
                yield Drop("no_text", location.url, "the file is empty")
            else:
                name = _format(location, stream.peek()[:2048], text_field)
                yield from _read_as(name, Input(location.url, stream, path, text_field, start))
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


def _open(
    stack: ExitStack, location: Location, download: Download
) -> tuple[io.BufferedReader, str | None]:
    """The decompressed stream, and the path of the same bytes if there is one."""
    stream = io.BufferedReader(stack.enter_context(_open_bytes(location, download)))
    for signature, decompressor in _DECOMPRESSORS.items():
        if stream.peek().startswith(signature):
            return io.BufferedReader(stack.enter_context(decompressor(stream))), None
    return stream, location.address if location.is_local else None


def _open_bytes(location: Location, download: Download) -> Any:
    if location.is_web:
        return download(location.address)
    if not location.is_local:
        import fsspec

        return fsspec.open(location.address)
    if not (location.named or Path(location.address).is_file()):
        raise OSError("not a regular file")
    return io.FileIO(location.address)


def _suffix(location: Location) -> str:
    return Path(_COMPRESSED.sub("", location.name)).suffix


def _format(location: Location, head: bytes, text_field: str | None) -> str | None:
    for signature, name in _BY_SIGNATURE.items():
        if head.startswith(signature):
            return name
    text = text_of(head)
    if "\0" in text or text.startswith("%PDF") or location.name == "robots.txt":
        return None
    by_suffix = _BY_SUFFIX.get(_suffix(location))
    if by_suffix and not (by_suffix == "text" and text_field):
        return by_suffix
    if _HTML.match(text):
        return "html"
    if text.lstrip().startswith('{"'):
        return "jsonl"
    if by_suffix or (location.named and text_field):
        return "csv" if location.named else "text"
    return "text" if location.named or not _suffix(location) else None
