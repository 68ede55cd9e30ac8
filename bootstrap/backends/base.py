"""The one interface that every backend offers."""

from collections.abc import Collection, Iterable, Iterator
from typing import Protocol

from msgspec import Struct

from bootstrap.documents.records import Page, Sentence, SplitDocument

WHOLE = slice(None)


class Clause(Struct, frozen=True, omit_defaults=True):
    """Holds if the sentence has any of `phrases`, whatever their case, accents and punctuation.

    It also holds on a page with `title` in its title, if the sentence has one of `stand_ins`.
    """

    phrases: tuple[str, ...]
    slop: int = 0
    """How many other words may stand inside a phrase."""
    title: str = ""
    stand_ins: tuple[str, ...] = ()


class Query(Struct, frozen=True, omit_defaults=True):
    """Sentences in which every clause holds. With no clause, all sentences."""

    clauses: tuple[Clause, ...] = ()

    @classmethod
    def of(cls, *phrases: str) -> "Query":
        return cls(tuple(Clause((phrase,)) for phrase in phrases))


class SourceInfo(Struct, frozen=True, omit_defaults=True):
    name: str
    backend: str
    documents: int
    sentences: int
    error: str = ""
    """Why it cannot be read, if it cannot."""


class Source(Protocol):
    name: str

    def info(self) -> SourceInfo: ...

    def identity(self) -> str:
        """The same for as long as the source lives, and different if it is made again."""

    def version(self) -> int:
        """A number that grows whenever documents are added or removed."""

    def at(self, version: int) -> "Source":
        """A view that never shows what was added after `version`."""

    def sample(self, query: Query, limit: int, after: int = -1) -> list[Sentence]:
        """The distinct matches with the lowest hashes above `after`, in that order."""

    def scan(self, query: Query) -> Iterator[Sentence]:
        """Every match in the order of hashes, a repeated sentence once for each of its pages."""

    def count(self, query: Query) -> int:
        """The number of matching sentences, repeats included."""

    def pages(self, query: Query) -> set[int]:
        """The ids of the pages that hold a match."""

    def document(self, page_id: int, places: slice = WHOLE) -> SplitDocument | None:
        """A page, with its sentences at these positions."""

    def add(self, documents: Iterable[SplitDocument]) -> int:
        """Store those that are not here yet, each whole or not at all, and say how many."""

    def pages_at(self, keys: Collection[int]) -> Iterator[Page]:
        """The pages whose URLs have one of these values of `address_key`."""

    def remove(self, page_ids: Collection[int]) -> None:
        """Take these pages out, with their sentences. The caller holds `catalog.writing`."""

    def delete(self) -> None: ...
