"""JSON Lines."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

MEDIA_TYPE = "application/x-ndjson"
SUFFIX = "jsonl"


def write(records: Iterable[Any]) -> Iterator[bytes]:
    return (msgspec.json.encode(record) + b"\n" for record in records)
