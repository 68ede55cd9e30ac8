"""One HTML page."""

from collections.abc import Iterator

from bootstrap.documents.formats.base import Input
from bootstrap.documents.raw import MAX_RECORD_BYTES, Drop, Raw, typed_record


def read(file: Input) -> Iterator[Raw | Drop]:
    yield typed_record(file.url, file.stream.read(MAX_RECORD_BYTES + 1), "text/html")
