"""A source on this machine's disk, in one Tantivy index.

A page and its sentences are committed together, so an interrupted `add` leaves only whole
documents.
"""

import copy
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path

import tantivy
from more_itertools import chunked
from tantivy import Query as Native

from bootstrap.backends import local_files
from bootstrap.backends.base import WHOLE, Query, SourceInfo
from bootstrap.backends.local_schema import (
    ADDRESSED,
    PAGES,
    SCHEMA,
    SENTENCES,
    address_word,
    all_of,
    term,
    up_to,
    write_document,
)
from bootstrap.backends.local_snapshot import SCAN_STEP, Snapshot
from bootstrap.cores import usable_cores
from bootstrap.documents.records import Page, Sentence, SplitDocument, address_key
from bootstrap.errors import UnavailableError

# Tantivy's buffer for each thread. It holds a commit, so that there are few segments to merge.
WRITER_BYTES = 450_000_000
# One Python thread cannot feed more than two.
WRITER_THREADS = 1 if usable_cores() <= 2 else 2
# The most work that an interruption can cost, and a bound on the ids held in memory.
SENTENCES_PER_COMMIT = 1_500_000
KEYS_PER_QUERY = 50_000


class LocalSource:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self._folder = folder
        self._index = local_files.open_index(folder)
        self._latest: tuple[bytes, Snapshot] | None = None
        self._pinned: Snapshot | None = None
        self._limits: list[Native] = []

    def info(self) -> SourceInfo:
        snapshot, limits = self._snapshot(), self._limits
        pages = snapshot.count(all_of([PAGES, *limits]))
        records = snapshot.count(all_of(limits)) if limits else snapshot.searcher.num_docs
        return SourceInfo(self.name, "local", pages, records - pages)

    def identity(self) -> str:
        # A source from before identities has none, and every source made since has another.
        stamp = self._folder / "identity"
        return stamp.read_text() if stamp.exists() else "first"

    def version(self) -> int:
        removed = self._folder / "removed"
        return max(self._snapshot().version, int(removed.read_text()) if removed.exists() else 0)

    def at(self, version: int) -> "LocalSource":
        view = copy.copy(self)
        view._pinned = self._snapshot()
        if view._pinned.version > version:
            view._limits = [up_to(version)]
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

    def document(self, page_id: int, places: slice = WHOLE) -> SplitDocument | None:
        snapshot = self._snapshot()
        hits = snapshot.find(all_of([term("page", page_id), *self._limits]), "stamp")
        found = snapshot.read([address for _, address in hits[places]])
        return SplitDocument(found[0].page, tuple(s.text for s in found)) if found else None

    def pages_at(self, keys: Collection[int]) -> Iterator[Page]:
        snapshot = self._snapshot()
        for some in chunked(keys, KEYS_PER_QUERY):
            words = Native.term_set_query(SCHEMA, "title", list(map(address_word, some)))
            yield from snapshot.pages(all_of([words, *self._limits]))
        older = all_of([PAGES.and_must_not_match(term("title", ADDRESSED)), *self._limits])
        yield from (page for page in snapshot.pages(older) if address_key(page.url) in keys)

    def add(self, documents: Iterable[SplitDocument]) -> int:
        added, remaining = 0, iter(documents)
        with self._writer() as writer:
            while count := self._commit(writer, remaining):
                added += count
        return added

    def remove(self, page_ids: Collection[int]) -> None:
        if not page_ids:
            return
        with self._writer() as writer:
            # No record is left to carry the new version.
            (draft := self._folder / ".tmp-removed").write_text(str(self._next_version()))
            for field in ("page", "page_id"):
                writer.delete_documents_by_query(Native.term_set_query(SCHEMA, field, [*page_ids]))
            writer.commit()
            draft.replace(self._folder / "removed")

    def delete(self) -> None:
        local_files.delete(self._folder)

    @contextmanager
    def _writer(self) -> Iterator[tantivy.IndexWriter]:
        with local_files.writer_lock(self._folder):
            local_files.remove_orphans(self._folder)
            try:
                writer = self._index.writer(WRITER_BYTES * WRITER_THREADS, WRITER_THREADS)
                try:
                    yield writer
                finally:
                    writer.wait_merging_threads()
            except (OSError, ValueError) as error:
                raise _cannot_write(self._folder, error) from error
            finally:
                local_files.remove_orphans(self._folder)

    def _next_version(self) -> int:
        # From the clock, so that a source that is deleted and made again never repeats a version.
        return max(self.version() + 1, time.time_ns() // 1_000_000)

    def _commit(self, writer: tantivy.IndexWriter, documents: Iterator[SplitDocument]) -> int:
        snapshot, version = self._newest(), self._next_version()
        written: set[int] = set()
        sentences = 0
        for document in documents:
            page_id = document.page.id
            if page_id in written or snapshot.holds(page_id):
                continue
            write_document(writer, document, version)
            written.add(page_id)
            sentences += len(document.sentences)
            if sentences >= SENTENCES_PER_COMMIT:
                break
        if written:
            writer.commit()
        return len(written)

    def _snapshot(self) -> Snapshot:
        return self._pinned or self._newest()

    def _newest(self) -> Snapshot:
        # Reloading opens every segment again, so it waits until the list of segments changes.
        with local_files.reading(self._folder):
            segments = (self._folder / "meta.json").read_bytes()
            if self._latest is None or self._latest[0] != segments:
                self._index.reload()
                self._latest = segments, Snapshot(self._index.searcher())
        return self._latest[1]

    def _native(self, snapshot: Snapshot, query: Query) -> Native:
        clauses = [snapshot.clause(clause) for clause in query.clauses] or [SENTENCES]
        return all_of([*clauses, *self._limits])


def _cannot_write(folder: Path, error: Exception) -> UnavailableError:
    """When a thread of Tantivy's meets a full disk, it often says only that the thread ended."""
    free = shutil.disk_usage(folder).free // 1_000_000
    return UnavailableError(
        f"Cannot write the source {folder.name!r}, whose disk has {free:,} MB free: {error}. "
        "Free some disk space, then try again. The documents that it held are kept."
    )
