"""JSON Lines, and a JSON array that is small enough to hold."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from bootstrap.documents.decoding import lines, open_text, text_of
from bootstrap.documents.formats.base import Input, find_fields, no_text_field
from bootstrap.documents.raw import MAX_RECORD_BYTES, Drop, Raw, too_large

_fields = lru_cache(maxsize=64)(find_fields)


def read(file: Input) -> Iterator[Raw | Drop]:
    if text_of(file.stream.peek()[:64]).lstrip().startswith(("[", "{\n")):
        yield from _read_whole(file)
        return
    for number, line in enumerate(lines(open_text(file.stream)), 1):
        where = f"{file.url}#{number}"
        if line is None:
            yield too_large(where)
        elif not line.isspace():
            yield from _records(line, where, file.text_field)


def _read_whole(file: Input) -> Iterator[Raw | Drop]:
    text = open_text(file.stream).read(MAX_RECORD_BYTES + 1)
    if len(text) > MAX_RECORD_BYTES:
        yield Drop("too_large", file.url, "one JSON value; save it as JSON Lines")
    else:
        yield from _records(text, file.url, file.text_field)


def _records(text: str, where: str, text_field: str | None) -> list[Raw | Drop]:
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        return [Drop("malformed", where, str(error))]
    if isinstance(value, list):
        return [_record(row, f"{where}#{n}", text_field) for n, row in enumerate(value, 1)]
    return [_record(value, where, text_field)]


def _record(row: Any, where: str, text_field: str | None) -> Raw | Drop:
    if not isinstance(row, dict):
        return Drop("malformed", where, "not a JSON object")
    fields = _fields(tuple(row), text_field)
    return fields.record(row, where) if fields else no_text_field(where, tuple(row), text_field)
