"""Text on its way into a source, and out again."""

from msgspec import Struct
from xxhash import xxh3_64_intdigest


def stable_hash(text: str) -> int:
    """The same on every machine, and small enough for a signed 64-bit column."""
    return xxh3_64_intdigest(text.encode(errors="replace")) >> 1


class Document(Struct, frozen=True):
    """Text as a reader gives it. Each line is a paragraph."""

    url: str
    title: str
    text: str


class Page(Struct, frozen=True):
    """What a source keeps of a document, beside its sentences."""

    id: int
    url: str
    title: str
    fingerprint: tuple[int, ...] = ()
    """Near-copies share at least half of these values."""
    stand_ins: tuple[str, ...] = ()
    """Words that stand for the title in this document: ("she",), or ("it", "company")."""


class SplitDocument(Struct, frozen=True):
    page: Page
    sentences: tuple[str, ...]


class Sentence(Struct, frozen=True):
    hash: int
    text: str
    position: int
    page: Page
