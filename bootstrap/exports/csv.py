"""CSV that is safe in a spreadsheet. A list is a cell of JSON."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

MEDIA_TYPE = "text/csv; charset=utf-8"
SUFFIX = "csv"


def write(records: Iterable[Any]) -> Iterator[bytes]:
    for place, record in enumerate(records):
        fields = msgspec.structs.asdict(record)
        if not place:
            yield _row(fields)
        yield _row(map(_cell, fields.values()))


def empty(record_type: type[msgspec.Struct]) -> bytes:
    return _row(record_type.__struct_fields__)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
        return f"'{value}" if is_formula else value
    return "" if value is None else msgspec.json.encode(value).decode()


def _row(cells: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
