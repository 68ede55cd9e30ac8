"""A table with a header, which may stand below a title or notes."""

import csv
from collections.abc import Iterator
from itertools import islice

from bootstrap.documents.decoding import lines, open_text
from bootstrap.documents.formats.base import Fields, Input, find_fields, no_text_field
from bootstrap.documents.raw import Drop, Raw
from bootstrap.documents.tables import SAMPLE_LINES, Table

# Stands in for a line that is too long to hold, and is counted as a broken row.
_BROKEN_LINE = '"\n'


def read(file: Input) -> Iterator[Raw | Drop]:
    table = Table(_BROKEN_LINE if line is None else line for line in lines(open_text(file.stream)))
    rows = iter(table)
    widest: tuple[str, ...] = ()
    for row in islice(rows, SAMPLE_LINES):
        header = () if isinstance(row, csv.Error) else tuple(row)
        if fields := find_fields(header, file.text_field):
            break
        widest = max(widest, header, key=len)
    else:
        yield no_text_field(file.url, widest, file.text_field)
        return
    for number, row in enumerate(rows, 1):
        if isinstance(row, csv.Error):
            yield Drop("malformed", f"{file.url} line {table.line}", str(row))
        else:
            yield _record(row, header, fields, table.separator, f"{file.url}#{number}")


def _record(
    row: list[str], header: tuple[str, ...], fields: Fields, separator: str, where: str
) -> Raw | Drop:
    if len(row) > len(header):
        if header[-1] != fields.text:
            return Drop("malformed", where, f"{len(row)} cells under {len(header)} headings")
        # Text that was typed without quotation marks.
        row = [*row[: len(header) - 1], f"{separator} ".join(row[len(header) - 1 :])]
    return fields.record(dict(zip(header, row, strict=False)), where)
