"""Parquet, written one row group at a time."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from bootstrap.records import Anchor, Template

MEDIA_TYPE = "application/vnd.apache.parquet"
SUFFIX = "parquet"

# A few megabytes of evidence: large enough to compress well, and a bound on memory.
ROWS_PER_GROUP = 5_000

_TEXT, _SPAN = pa.string(), pa.list_(pa.int32())
_EVIDENCE = dict.fromkeys(["sentence", "url", "x", "y"], _TEXT) | {"x_span": _SPAN, "y_span": _SPAN}
_COLUMNS_NOT_TEXT = {
    "seed": pa.list_(_TEXT),
    "score": pa.float64(),
    "anchors": pa.int32(),
    "round": pa.int32(),
    "evidence": pa.list_(pa.struct(_EVIDENCE)),
}


def write(records: Iterable[Template | Anchor]) -> Iterator[bytes]:
    rest = iter(records)
    if first := next(rest, None):
        yield from _row_groups(type(first), chain([first], rest))


def empty(record_type: type[msgspec.Struct]) -> bytes:
    return b"".join(_row_groups(record_type, iter(())))


def _row_groups(record_type: type[msgspec.Struct], records: Iterator[Any]) -> Iterator[bytes]:
    names = record_type.__struct_fields__
    schema = pa.schema({name: _COLUMNS_NOT_TEXT.get(name, _TEXT) for name in names})
    sink = io.BytesIO()
    with pq.ParquetWriter(sink, schema, compression="zstd") as writer:
        while rows := msgspec.to_builtins(list(islice(records, ROWS_PER_GROUP))):
            writer.write_table(pa.Table.from_pylist(rows, schema))
            yield sink.getvalue()
            # Arrow counts its own offsets, so the buffer can start again.
            sink.seek(0)
            sink.truncate()
    yield sink.getvalue()
