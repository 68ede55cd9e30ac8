"""Formats for records. Each is a module with the members of `Format`."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, Protocol, cast

from bootstrap.errors import AnchorlineError

FORMATS = ("table", "jsonl", "csv")
"""Those that suit records of any kind."""


class Format(Protocol):
    MEDIA_TYPE: str

    def write(self, records: Iterable[Any]) -> Iterator[bytes]: ...


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise AnchorlineError(f"There is no format {name!r}. Use one of: {', '.join(FORMATS)}.")
    return cast(Format, import_module(f"{__name__}.{name}"))
