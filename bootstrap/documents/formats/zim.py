"""ZIM files, as Kiwix publishes them."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from libzim.reader import Archive

from bootstrap.documents.formats.base import Input
from bootstrap.documents.raw import MAX_RECORD_BYTES, Drop, Raw, too_large


def read(file: Input) -> Iterator[Raw | Drop]:
    with file.on_disk() as path:
        archive = Archive(path)
        for number in range(file.start, archive.all_entry_count):
            try:
                yield _read_entry(archive._get_entry_by_id(number), file.url)
            except RuntimeError as error:
                yield Drop("malformed", f"{file.url}#{number}", str(error))


def _read_entry(entry: Any, archive: str) -> Raw | Drop:
    url = f"{archive}#{quote(entry.path)}"
    if entry.is_redirect:
        return Drop("not_a_page", url, "redirect")
    item = entry.get_item()
    if not item.mimetype.startswith("text/html"):
        return Drop("not_text", url, item.mimetype)
    if item.size > MAX_RECORD_BYTES:
        return too_large(url)
    return Raw(url, bytes(item.content), is_html=True, title=entry.title)
