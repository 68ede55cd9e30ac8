"""Tables, as spreadsheets and editors save them."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from bootstrap.documents.decoding import is_binary, text_of
from bootstrap.documents.raw import MAX_RECORD_BYTES
from bootstrap.errors import AnchorlineError

# In a tie the first wins, since it is the less likely to be part of a cell.
SEPARATORS = "\t;,|"
# Enough to get past a title and notes, and to see the shape of the rows below.
SAMPLE_LINES = 50

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))


class Table:
    """Rows of stripped cells, without trailing empty ones. A broken row comes as its error."""

    def __init__(self, lines: Iterable[str]) -> None:
        rest = iter(lines)
        sample = list(islice(rest, SAMPLE_LINES))
        if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
            self.separator, sample[0] = hint[1], "\n"
        else:
            self.separator = max(SEPARATORS, key=lambda mark: _regular_rows(sample, mark))
        self._ahead = deque(sample)
        self._rest = rest
        self.line = 0

    def __iter__(self) -> Iterator[list[str] | csv.Error]:
        while self._ahead or self._read_ahead():
            try:
                cells = [cell.strip() for cell in self._cells()]
            except csv.Error as error:
                yield error
                continue
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield cells

    def _cells(self) -> list[str]:
        taken: list[str] = []
        try:
            return next(_reader(self._take(taken), self.separator, strict=True), [])
        except csv.Error:
            # A stray quotation mark must not swallow the rows below it.
            self._ahead.extendleft(reversed(taken[1:]))
            self.line -= len(taken) - 1
        if self.separator == "\t":
            # Programs write tab-separated text with no quoting at all.
            return taken[0].split("\t")
        if taken[0].count('"') % 2:
            raise csv.Error("a quotation mark is not closed")
        return next(_reader(taken[:1], self.separator))

    def _take(self, taken: list[str]) -> Iterator[str]:
        while self._ahead or self._read_ahead():
            self.line += 1
            taken.append(self._ahead.popleft())
            yield taken[-1]

    def _read_ahead(self) -> bool:
        self._ahead.extend(islice(self._rest, 1))
        return bool(self._ahead)


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regular_rows(sample: list[str], separator: str) -> int:
    """How many rows share the commonest width of two or more cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for row in _reader(sample, separator) if len(row) > 1)
    return max(widths.values(), default=0)


def read_rows(data: bytes) -> list[list[str]]:
    """All the rows of a small table."""
    text = text_of(data)
    if is_binary(text):
        raise AnchorlineError(
            "The file is not a text table: it may be a workbook. Save it as CSV and try again."
        )
    table = Table(io.StringIO(text.replace("\0", "")))
    rows = []
    for row in table:
        if isinstance(row, csv.Error):
            raise AnchorlineError(f"Cannot read line {table.line}: {row}. Mend that line.")
        rows.append(row)
    return rows
