"""Plain text. A long file becomes several documents, so that it streams."""

from collections.abc import Iterator

from bootstrap.documents.decoding import lines, open_text
from bootstrap.documents.formats.base import Input
from bootstrap.documents.raw import Drop, Raw, too_large

# A document ends at the first blank line after this, or at any line end after twice this.
DOCUMENT_CHARS = 100_000


def read(file: Input) -> Iterator[Raw | Drop]:
    part: list[str] = []
    size, url = 0, file.url
    for number, line in enumerate(lines(open_text(file.stream)), 1):
        if line is None:
            yield too_large(f"{file.url}#{number}")
            continue
        part.append(line)
        size += len(line)
        if size > DOCUMENT_CHARS * (1 if line.isspace() else 2):
            yield Raw(url, "".join(part))
            part, size, url = [], 0, f"{file.url}#{number + 1}"
    if part:
        yield Raw(url, "".join(part))
