"""A source on this machine's disk, in one Tantivy index.

The index holds a record for each sentence and one for each page. Both are committed together, so
an interrupted `add` leaves only whole documents.
"""

import copy
import shutil
import time
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import msgspec
import tantivy
from filelock import FileLock
from tantivy import FieldType, Filter, Occur
from tantivy import Query as Native

from bootstrap.documents.records import Page, Sentence, SplitDocument, stable_hash
from bootstrap.errors import ConflictError
from bootstrap.sources.base import Clause, Query, SourceInfo

FORMAT_VERSION = 1
# Tantivy's buffer. A larger one indexes no faster.
WRITER_BYTES = 400_000_000
# The most work that an interruption can cost, and a bound on the ids held in memory.
DOCUMENTS_PER_COMMIT = 100_000
SCAN_STEP = 5_000

_ANALYZER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .build()
)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", stored=True, tokenizer_name="folded")
    builder.add_text_field("title", tokenizer_name="folded", index_option="basic")
    builder.add_integer_field("hash", fast=True)
    builder.add_integer_field("page", indexed=True, fast=True)
    builder.add_integer_field("position", fast=True)
    builder.add_integer_field("version", fast=True)
    builder.add_integer_field("page_id", indexed=True)
    builder.add_bytes_field("page_record", stored=True)
    return builder.build()


_SCHEMA = _schema()


class LocalSource:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self._folder = folder
        self._index = _open_index(folder)
        self._pinned: tantivy.Searcher | None = None
        self._limits: list[Native] = []

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / "meta.json").exists()

    def info(self) -> SourceInfo:
        searcher = self._searcher()
        sentences = self.count(Query())
        pages = _count(searcher, _all([Native.all_query(), *self._limits])) - sentences
        return SourceInfo(self.name, "local", pages, sentences)

    def version(self) -> int:
        return _latest_version(self._searcher())

    def at(self, version: int) -> "LocalSource":
        view = copy.copy(self)
        view._pinned = self._searcher()
        if _latest_version(view._pinned) > version:
            view._limits = [Native.range_query(_SCHEMA, "version", FieldType.Integer, 0, version)]
        return view

    def sample(self, query: Query, limit: int, after: int = -1) -> list[Sentence]:
        searcher = self._searcher()
        pages: dict[int, Page] = {}
        groups = islice(_by_hash(searcher, self._native(query), after, limit + 8), limit)
        return [_read(searcher, [_first(searcher, group)], pages)[0] for group in groups]

    def scan(self, query: Query) -> Iterator[Sentence]:
        searcher = self._searcher()
        for group in _by_hash(searcher, self._native(query), -1, SCAN_STEP):
            distinct = {sentence.page.id: sentence for sentence in _read(searcher, group, {})}
            yield from (distinct[page] for page in sorted(distinct))

    def count(self, query: Query) -> int:
        return _count(self._searcher(), self._native(query))

    def pages(self, query: Query) -> set[int]:
        searcher = self._searcher()
        return set(_numbers(searcher, "page", _addresses(searcher, self._native(query))))

    def document(self, page_id: int) -> SplitDocument | None:
        searcher = self._searcher()
        query = _all([Native.term_query(_SCHEMA, "page", page_id), *self._limits])
        found = sorted(_read(searcher, _addresses(searcher, query), {}), key=lambda s: s.position)
        return SplitDocument(found[0].page, tuple(s.text for s in found)) if found else None

    def add(self, documents: Iterable[SplitDocument]) -> int:
        added = 0
        with FileLock(self._folder / "writer.lock"):
            writer = self._index.writer(WRITER_BYTES)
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
        searcher = self._searcher()
        # From the clock, so that a source that is deleted and made again never repeats a version.
        version = max(_latest_version(searcher) + 1, time.time_ns() // 1_000_000)
        written: set[int] = set()
        for document in documents:
            page_id = document.page.id
            if page_id in written or searcher.doc_freq("page_id", page_id):
                continue
            _write(writer, document, version)
            written.add(page_id)
            if len(written) == DOCUMENTS_PER_COMMIT:
                break
        if written:
            writer.commit()
        return len(written)

    def _searcher(self) -> tantivy.Searcher:
        if self._pinned is not None:
            return self._pinned
        self._index.reload()
        return self._index.searcher()

    def _native(self, query: Query) -> Native:
        clauses = [_clause(clause) for clause in query.clauses] or [Native.exists_query("hash")]
        return _all([*clauses, *self._limits])


def _open_index(folder: Path) -> tantivy.Index:
    stamp = folder / "format"
    if not LocalSource.exists(folder):
        folder.mkdir(parents=True, exist_ok=True)
        stamp.write_text(str(FORMAT_VERSION))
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
    page = document.page
    record = tantivy.Document()
    record.add_integer("page_id", page.id)
    record.add_integer("version", version)
    record.add_bytes("page_record", msgspec.json.encode(page))
    writer.add_document(record)
    for position, text in enumerate(document.sentences):
        record = tantivy.Document()
        record.add_text("text", text)
        record.add_text("title", page.title)
        record.add_integer("hash", stable_hash(text))
        record.add_integer("page", page.id)
        record.add_integer("position", position)
        record.add_integer("version", version)
        writer.add_document(record)


def _all(queries: list[Native]) -> Native:
    if len(queries) == 1:
        return queries[0]
    return Native.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: list[Native]) -> Native:
    if len(queries) == 1:
        return queries[0]
    return Native.boolean_query([(Occur.Should, query) for query in queries])


def _phrase(text: str, slop: int = 0) -> Native:
    words: list[Any] = _ANALYZER.analyze(text)
    if len(words) > 1:
        return Native.phrase_query(_SCHEMA, "text", words, slop)
    return Native.term_query(_SCHEMA, "text", words[0], "basic") if words else Native.empty_query()


def _clause(clause: Clause) -> Native:
    options = [_phrase(phrase, clause.slop) for phrase in clause.phrases]
    if words := _ANALYZER.analyze(clause.title):
        needed = [Native.term_query(_SCHEMA, "title", word, "basic") for word in words]
        if clause.stand_ins:
            needed.append(_any([_phrase(word) for word in clause.stand_ins]))
        options.append(_all(needed))
    return _any(options)


def _count(searcher: tantivy.Searcher, query: Native) -> int:
    result: Any = searcher.search(query, 1, count=True, order_by_field="version")
    return int(result.count)


def _latest_version(searcher: tantivy.Searcher) -> int:
    latest = searcher.aggregate(Native.all_query(), {"latest": {"max": {"field": "version"}}})
    return int(latest["latest"]["value"] or 0)


def _addresses(searcher: tantivy.Searcher, query: Native) -> list[tantivy.DocAddress]:
    hits = searcher.search(query, _count(searcher, query) + 1, False, "position").hits
    return [address for _, address in hits]


def _numbers(searcher: tantivy.Searcher, field: str, hits: list[tantivy.DocAddress]) -> list[Any]:
    return searcher.fast_field_values(field, hits)


def _by_hash(
    searcher: tantivy.Searcher, query: Native, after: int, step: int
) -> Iterator[list[tantivy.DocAddress]]:
    """The copies of each matching sentence, lowest hash first."""
    while True:
        rest = query
        if after >= 0:
            rest = _all([query, Native.range_query(_SCHEMA, "hash", FieldType.Integer, after + 1)])
        hits = searcher.search(rest, step, False, "hash", order=tantivy.Order.Asc).hits
        groups = [(key, [hit[1] for hit in group]) for key, group in groupby(hits, lambda h: h[0])]
        finished = len(hits) < step
        # The limit may have cut the last group short, so the next search reads it again.
        for after, group in groups if finished else groups[:-1]:  # noqa: B007
            yield group
        if finished:
            return
        step = min(step * 2, SCAN_STEP) if len(groups) > 1 else step * 4


def _first(searcher: tantivy.Searcher, copies: list[tantivy.DocAddress]) -> tantivy.DocAddress:
    """The same copy, in whatever order the documents were added."""
    if len(copies) == 1:
        return copies[0]
    places = list(
        zip(_numbers(searcher, "page", copies), _numbers(searcher, "position", copies), strict=True)
    )
    return copies[places.index(min(places))]


def _read(
    searcher: tantivy.Searcher, hits: list[tantivy.DocAddress], pages: dict[int, Page]
) -> list[Sentence]:
    sentences = []
    page_ids, positions = _numbers(searcher, "page", hits), _numbers(searcher, "position", hits)
    for hit, page_id, position in zip(hits, page_ids, positions, strict=True):
        if page_id not in pages:
            found = searcher.search(Native.term_query(_SCHEMA, "page_id", page_id), 1, False)
            record = searcher.doc(found.hits[0][1])["page_record"][0]
            pages[page_id] = msgspec.json.decode(record, type=Page)
        text = searcher.doc(hit)["text"][0]
        sentences.append(Sentence(stable_hash(text), text, position, pages[page_id]))
    return sentences
