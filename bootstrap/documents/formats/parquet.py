"""Parquet, a few rows at a time, and only the columns that are needed."""

from collections.abc import Iterator

from pyarrow.parquet import ParquetFile

from bootstrap.documents.formats.base import Input, find_fields, no_text_field
from bootstrap.documents.raw import MAX_RECORD_BYTES, Drop, Raw, too_large

ROWS_PER_BATCH = 256
# Without a buffer, Arrow reads a whole column of a row group at once.
BUFFER_BYTES = 1 << 20


def read(file: Input) -> Iterator[Raw | Drop]:
    with file.on_disk() as path:
        yield from _read_table(ParquetFile(path, buffer_size=BUFFER_BYTES, pre_buffer=False), file)


def _read_table(table: ParquetFile, file: Input) -> Iterator[Raw | Drop]:
    names = tuple(table.schema_arrow.names)
    fields = find_fields(names, file.text_field)
    if fields is None:
        yield no_text_field(file.url, names, file.text_field)
        return
    columns = list({name for name in (fields.text, fields.url, fields.title) if name})
    batches = table.iter_batches(ROWS_PER_BATCH, columns=columns, use_threads=False)
    for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        record = fields.record(row, f"{file.url}#{number}")
        fits = isinstance(record, Drop) or len(record.body) <= MAX_RECORD_BYTES
        yield record if fits else too_large(f"{file.url}#{number}")
