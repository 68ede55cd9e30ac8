"""What every reader is given."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from bootstrap.documents.raw import Drop, Raw
from bootstrap.documents.sandbox import keep_alive

TEXT_FIELDS = ("text", "content", "body", "article", "raw_content", "sentence", "html")
URL_FIELDS = ("url", "uri", "link", "id")
TITLE_FIELDS = ("title", "headline")


class Input(Struct, frozen=True):
    url: str
    stream: io.BufferedReader
    path: str | None = None
    """Where the same bytes lie on this machine, if they do."""
    text_field: str | None = None
    start: int = 0
    """How many records to pass over, when reading goes on after a crash."""

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """For a format that is not read from front to back."""
        if self.path:
            yield Path(self.path)
            return
        with tempfile.NamedTemporaryFile(prefix="anchorline-") as copy:
            while chunk := self.stream.read(1 << 20):
                copy.write(chunk)
                keep_alive()
            copy.flush()
            yield Path(copy.name)


class Fields(Struct, frozen=True):
    """Which of a table's columns, or an object's keys, hold what."""

    text: str
    url: str | None
    title: str | None

    def record(self, row: dict[Any, Any], where: str) -> Raw | Drop:
        text = row.get(self.text)
        if isinstance(text, list) and all(isinstance(part, str) for part in text):
            text = "\n\n".join(text)
        if not isinstance(text, str | bytes):
            return Drop("no_text", where, f"{self.text!r} holds {text!r:.40}")
        url, title = row.get(self.url), row.get(self.title)
        is_html = self.text.lower() == "html"
        return Raw(where if url in (None, "") else str(url), text, is_html, str(title or ""))


def find_fields(names: tuple[str, ...], text_field: str | None) -> Fields | None:
    by_key = {name.strip().lower(): name for name in reversed(names)}

    def first(wanted: tuple[str, ...]) -> str | None:
        return next((by_key[key] for key in wanted if key in by_key), None)

    text = first((text_field.strip().lower(),) if text_field else TEXT_FIELDS)
    return None if text is None else Fields(text, first(URL_FIELDS), first(TITLE_FIELDS))


def no_text_field(where: str, names: tuple[str, ...], text_field: str | None) -> Drop:
    found = ", ".join(names[:20])
    detail = f"no field {text_field or 'text'!r} among {found:.200}; name one with --text-field"
    return Drop("no_text_field", where, detail)
