"""A source on this machine's disk, in one Tantivy index.

The index holds a record for each sentence and one for each page. Both are committed together, so
an interrupted `add` leaves only whole documents. Each field of a sentence costs about a tenth of
the time to index it, so the title is kept with the page, and version and position share a number.
"""

import copy
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import msgspec
import tantivy
from filelock import FileLock
from tantivy import DocAddress, FieldType, Filter, Occur, Order
from tantivy import Query as Native

from bootstrap.backends.base import Clause, Query, SourceInfo
from bootstrap.documents.records import Page, Sentence, SplitDocument, stable_hash
from bootstrap.errors import ConflictError

FORMAT_VERSION = 1
# Tantivy's buffer for each thread. It holds a commit, so that there are few segments to merge.
WRITER_BYTES = 450_000_000
# One Python thread cannot feed more than two.
WRITER_THREADS = 1 if (os.cpu_count() or 1) <= 2 else 2
# The most work that an interruption can cost, and a bound on the ids held in memory.
SENTENCES_PER_COMMIT = 1_500_000
SCAN_STEP = 5_000
# A stamp is a version, followed by this many bits of position.
POSITION_BITS = 22
LAST_POSITION = (1 << POSITION_BITS) - 1
CACHED_PAGES = 50_000
# Up to here a union of terms is quicker than a set, which fills a bitmap of the whole index.
MAX_UNION = 100

_ANALYZER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .build()
)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", stored=True, tokenizer_name="folded")
    builder.add_integer_field("hash", fast=True)
    builder.add_integer_field("page", indexed=True, fast=True)
    builder.add_unsigned_field("stamp", fast=True)
    builder.add_boolean_field("is_page", indexed=True)
    builder.add_integer_field("page_id", indexed=True, fast=True)
    builder.add_text_field("title", tokenizer_name="folded", index_option="basic")
    builder.add_bytes_field("page_record", stored=True)
    return builder.build()


_SCHEMA = _schema()
_PAGES = Native.term_query(_SCHEMA, "is_page", True, "basic")
_SENTENCES = Native.all_query().and_must_not_match(_PAGES)


class LocalSource:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self._folder = folder
        self._index = _open_index(folder)
        self._latest: tuple[bytes, _Snapshot] | None = None
        self._pinned: _Snapshot | None = None
        self._limits: list[Native] = []

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / "meta.json").exists()

    def info(self) -> SourceInfo:
        snapshot = self._snapshot()
        pages = snapshot.count(_all([_PAGES, *self._limits]))
        records = snapshot.count(_all(self._limits)) if self._limits else snapshot.searcher.num_docs
        return SourceInfo(self.name, "local", pages, records - pages)

    def version(self) -> int:
        return self._snapshot().version

    def at(self, version: int) -> "LocalSource":
        view = copy.copy(self)
        view._pinned = self._snapshot()
        if view._pinned.version > version:
            last = version << POSITION_BITS | LAST_POSITION
            view._limits = [Native.range_query(_SCHEMA, "stamp", FieldType.Unsigned, 0, last)]
        return view

    def sample(self, query: Query, limit: int, after: int = -1) -> list[Sentence]:
        snapshot = self._snapshot()
        groups = snapshot.by_hash(self._native(snapshot, query), after, limit + 8)
        return snapshot.read([snapshot.first(group) for group in islice(groups, limit)])

    def scan(self, query: Query) -> Iterator[Sentence]:
        snapshot = self._snapshot()
        groups = snapshot.by_hash(self._native(snapshot, query), -1, SCAN_STEP)
        while hits := [hit for group in islice(groups, 500) for hit in group]:
            found = sorted(snapshot.read(hits), key=lambda s: (s.hash, s.page.id, s.position))
            yield from (next(copies) for _, copies in groupby(found, lambda s: (s.hash, s.page.id)))

    def count(self, query: Query) -> int:
        if not query.clauses:
            return self.info().sentences
        snapshot = self._snapshot()
        return snapshot.count(self._native(snapshot, query))

    def pages(self, query: Query) -> set[int]:
        snapshot = self._snapshot()
        return {page_id for page_id, _ in snapshot.find(self._native(snapshot, query), "page")}

    def document(self, page_id: int) -> SplitDocument | None:
        snapshot = self._snapshot()
        hits = snapshot.find(_all([_term("page", page_id), *self._limits]), "stamp")
        found = snapshot.read([address for _, address in hits])
        return SplitDocument(found[0].page, tuple(s.text for s in found)) if found else None

    def add(self, documents: Iterable[SplitDocument]) -> int:
        added = 0
        with FileLock(self._folder / "writer.lock"):
            writer = self._index.writer(WRITER_BYTES * WRITER_THREADS, WRITER_THREADS)
            remaining = iter(documents)
            try:
                while count := self._commit(writer, remaining):
                    added += count
            finally:
                writer.wait_merging_threads()
        return added

    def delete(self) -> None:
        with FileLock(self._folder / "writer.lock"):
            shutil.rmtree(self._folder)

    def _commit(self, writer: tantivy.IndexWriter, documents: Iterator[SplitDocument]) -> int:
        snapshot = self._newest()
        # From the clock, so that a source that is deleted and made again never repeats a version.
        version = max(snapshot.version + 1, time.time_ns() // 1_000_000)
        written: set[int] = set()
        sentences = 0
        for document in documents:
            page_id = document.page.id
            if page_id in written or snapshot.searcher.doc_freq("page_id", page_id):
                continue
            _write(writer, document, version)
            written.add(page_id)
            sentences += len(document.sentences)
            if sentences >= SENTENCES_PER_COMMIT:
                break
        if written:
            writer.commit()
        return len(written)

    def _snapshot(self) -> "_Snapshot":
        return self._pinned or self._newest()

    def _newest(self) -> "_Snapshot":
        # Reloading opens every segment again, so it waits until the list of segments changes.
        segments = (self._folder / "meta.json").read_bytes()
        if self._latest is None or self._latest[0] != segments:
            self._index.reload()
            self._latest = segments, _Snapshot(self._index.searcher())
        return self._latest[1]

    def _native(self, snapshot: "_Snapshot", query: Query) -> Native:
        clauses = [_clause(snapshot, clause) for clause in query.clauses] or [_SENTENCES]
        return _all([*clauses, *self._limits])


class _Snapshot:
    """The index as one commit left it."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self.searcher = searcher
        self._pages: dict[int, Page] = {}

    @cached_property
    def version(self) -> int:
        latest = self.searcher.search(_PAGES, 1, False, "stamp").hits
        return int(latest[0][0]) >> POSITION_BITS if latest else 0

    def count(self, query: Native) -> int:
        result: Any = self.searcher.search(Native.const_score_query(query, 1.0), 1, True)
        return int(result.count)

    def find(self, query: Native, field: str) -> list[tuple[int, DocAddress]]:
        """Every match with its value of `field`, lowest first."""
        result: Any = self.searcher.search(query, MAX_UNION, True, field, order=Order.Asc)
        if result.count > MAX_UNION:
            result = self.searcher.search(query, result.count, False, field, order=Order.Asc)
        return list(result.hits)

    def by_hash(self, query: Native, after: int, step: int) -> Iterator[list[DocAddress]]:
        """The copies of each matching sentence, lowest hash first."""
        while True:
            rest = query if after < 0 else _all([query, _hashes_above(after)])
            hits = self.searcher.search(rest, step, False, "hash", order=Order.Asc).hits
            groups = [(key, [h[1] for h in group]) for key, group in groupby(hits, lambda h: h[0])]
            finished = len(hits) < step
            # The limit may have cut the last group short, so the next search reads it again.
            for after, group in groups if finished else groups[:-1]:  # noqa: B007
                yield group
            if finished:
                return
            step = min(step * 2, SCAN_STEP) if len(groups) > 1 else step * 4

    def first(self, copies: list[DocAddress]) -> DocAddress:
        """The same copy, in whatever order the documents were added."""
        if len(copies) == 1:
            return copies[0]
        places = self._places(copies)
        return copies[places.index(min(places))]

    def read(self, hits: list[DocAddress]) -> list[Sentence]:
        if len(self._pages) > CACHED_PAGES:
            self._pages = {}
        sentences = []
        for hit, (page_id, position) in zip(hits, self._places(hits), strict=True):
            text = self.searcher.doc(hit)["text"][0]
            sentences.append(Sentence(stable_hash(text), text, position, self._page(page_id)))
        return sentences

    def _places(self, hits: list[DocAddress]) -> list[tuple[int, int]]:
        pages, stamps = (self._numbers(field, hits) for field in ("page", "stamp"))
        return [(page, stamp & LAST_POSITION) for page, stamp in zip(pages, stamps, strict=True)]

    def _numbers(self, field: str, hits: list[DocAddress]) -> list[Any]:
        return self.searcher.fast_field_values(field, hits) if hits else []

    def _page(self, page_id: int) -> Page:
        if (page := self._pages.get(page_id)) is None:
            _, address = self.searcher.search(_term("page_id", page_id), 1, False).hits[0]
            record = self.searcher.doc(address)["page_record"][0]
            page = self._pages[page_id] = msgspec.json.decode(record, type=Page)
        return page


def _open_index(folder: Path) -> tantivy.Index:
    stamp = folder / "format"
    if not LocalSource.exists(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "create.lock"):
            if not LocalSource.exists(folder):
                stamp.write_text(str(FORMAT_VERSION))
                tantivy.Index(_SCHEMA, str(folder))
    if (found := int(stamp.read_text())) > FORMAT_VERSION:
        raise ConflictError(
            f"The source {folder.name!r} has format {found}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade Anchorline to open it."
        )
    index = tantivy.Index(_SCHEMA, str(folder))
    index.register_tokenizer("folded", _ANALYZER)
    index.config_reader("manual")
    return index


def _write(writer: tantivy.IndexWriter, document: SplitDocument, version: int) -> None:
    page_id, stamp = document.page.id, version << POSITION_BITS
    writer.add_document(_page_record(document.page, stamp))
    for position, text in enumerate(document.sentences[: LAST_POSITION + 1]):
        record = tantivy.Document()
        record.add_text("text", text)
        record.add_integer("hash", stable_hash(text))
        record.add_integer("page", page_id)
        record.add_unsigned("stamp", stamp + position)
        writer.add_document(record)


def _page_record(page: Page, stamp: int) -> tantivy.Document:
    record = tantivy.Document()
    record.add_boolean("is_page", True)
    record.add_integer("page_id", page.id)
    record.add_text("title", page.title)
    record.add_bytes("page_record", msgspec.json.encode(page))
    record.add_unsigned("stamp", stamp)
    # Values that no sentence has. A column without gaps is quicker to write and to sort by.
    record.add_integer("hash", -1)
    record.add_integer("page", -1)
    return record


def _all(queries: list[Native]) -> Native:
    if len(queries) == 1:
        return queries[0]
    return Native.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: list[Native]) -> Native:
    if len(queries) == 1:
        return queries[0]
    return Native.boolean_query([(Occur.Should, query) for query in queries])


def _term(field: str, value: str | int) -> Native:
    return Native.term_query(_SCHEMA, field, value, "basic")


def _hashes_above(after: int) -> Native:
    return Native.range_query(_SCHEMA, "hash", FieldType.Integer, after, include_lower=False)


@lru_cache(maxsize=10_000)
def _phrase(text: str, slop: int = 0) -> Native:
    words: list[Any] = _ANALYZER.analyze(text)
    if len(words) > 1:
        return Native.phrase_query(_SCHEMA, "text", words, slop)
    return _term("text", words[0]) if words else Native.empty_query()


def _clause(snapshot: _Snapshot, clause: Clause) -> Native:
    options = [_phrase(phrase, clause.slop) for phrase in clause.phrases]
    if clause.title and (on_pages := _on_pages_titled(snapshot, clause.title)):
        stand_ins = [_any([_phrase(word) for word in clause.stand_ins])] if clause.stand_ins else []
        options.append(_all([on_pages, *stand_ins]))
    return _any(options)


def _on_pages_titled(snapshot: _Snapshot, title: str) -> Native | None:
    words = [_term("title", word) for word in _ANALYZER.analyze(title)]
    ids = [page_id for page_id, _ in snapshot.find(_all(words), "page_id")]
    if len(ids) > MAX_UNION:
        return Native.term_set_query(_SCHEMA, "page", ids)
    return _any([_term("page", page_id) for page_id in ids]) if ids else None
