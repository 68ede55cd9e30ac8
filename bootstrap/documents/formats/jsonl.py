"""JSON Lines, and a JSON array that is small enough to hold."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from bootstrap.documents.decoding import lines, open_text, text_of
from bootstrap.documents.formats.base import Input, find_fields, no_text_field
from bootstrap.documents.raw import Drop, Raw, too_large

MAX_WHOLE_CHARS = 200_000_000

# An array of objects, or an object that is laid out over several lines.
_ONE_VALUE = re.compile(r'\s*(?:\[\s*\{|\{\s*\n\s*")')
_fields = lru_cache(maxsize=64)(find_fields)


def read(file: Input) -> Iterator[Raw | Drop]:
    whole = _ONE_VALUE.match(text_of(file.stream.peek()[:256]))
    text = open_text(file.stream)
    if whole:
        yield from _read_whole(text.read(MAX_WHOLE_CHARS + 1), file)
        return
    for number, line in enumerate(lines(text), 1):
        where = f"{file.url}#{number}"
        if line is None:
            yield too_large(where)
        elif not line.isspace():
            yield from _records(line, where, file.text_field)


def _read_whole(text: str, file: Input) -> list[Raw | Drop]:
    if len(text) > MAX_WHOLE_CHARS:
        return [Drop("too_large", file.url, "one JSON value; save it as JSON Lines")]
    return _records(text, file.url, file.text_field)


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
