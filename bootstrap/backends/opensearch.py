"""A source in one OpenSearch index, which many workers can write and query at once.

The index holds a record for each sentence and one for each page. Their ids come from the text, so
writing a document twice, from any worker, stores it once. Records are stamped with the version
after the current one, and so stay out of every view until `publish`.
"""

import copy
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec
from more_itertools import chunked

from bootstrap.backends.base import WHOLE, Clause, Query, SourceInfo
from bootstrap.backends.opensearch_api import (
    PAUSE_SECONDS,
    ExistsError,
    api_at,
    unavailable,
    wait_turn,
)
from bootstrap.backends.opensearch_lock import locked
from bootstrap.documents.records import Page, Sentence, SplitDocument, address_key, stable_hash
from bootstrap.errors import check_format

Json = dict[str, Any]

FORMAT_VERSION = 1
PREFIX = "anchorline-"
# About 4 MB, within the range that OpenSearch advises for a bulk request.
SENTENCES_PER_BULK = 15_000
# Half of what one search may return by default.
SCAN_STEP = 5_000
CACHED_PAGES = 50_000

# Words break and fold as they do in the local index.
_ANALYSIS = {
    "tokenizer": {
        "words": {
            "type": "char_group",
            "tokenize_on_chars": ["whitespace", "punctuation", "symbol"],
        }
    },
    "analyzer": {"default": {"tokenizer": "words", "filter": ["lowercase", "asciifolding"]}},
}
_FIELDS = {
    "text": {"type": "text", "norms": False},
    "title": {"type": "text", "norms": False, "index_options": "docs"},
    "hash": {"type": "long", "index": False},
    "page": {"type": "long"},
    "position": {"type": "integer", "index": False},
    "stamp": {"type": "long"},
    "address": {"type": "long"},
    "kind": {"type": "keyword", "doc_values": False},
}
_ORDER = ["hash", "page", "position"]


def opensearch_names(url: str) -> list[str]:
    indexes = api_at(url)("GET", f"/{PREFIX}*/_mapping", filter_path="*.mappings._meta.source")
    return [index["mappings"]["_meta"]["source"] for index in indexes.values()]


class OpenSearchSource:
    def __init__(self, url: str, name: str, *, create: bool = False) -> None:
        self.name = name
        self._api = api_at(url)
        # An index's name has no capitals, and a source's name may.
        self._path = f"/{PREFIX}{name.lower()}-{stable_hash(name) % 16**8:08x}"
        self._pinned: int | None = None
        self._pages: dict[int, Page] = {}
        if create and name not in opensearch_names(url):
            self._create()
        self.version()

    def info(self) -> SourceInfo:
        view = self.at(self._visible())
        pages, sentences = (view._count([_kind(kind)]) for kind in ("page", "sentence"))
        return SourceInfo(self.name, "opensearch", pages, sentences)

    def identity(self) -> str:
        found = self._api("GET", f"{self._path}/_settings", filter_path="*.settings.index.uuid")
        return str(next(iter(found.values()))["settings"]["index"]["uuid"])

    def version(self) -> int:
        found = self._api("GET", f"{self._path}/_mapping", filter_path="*.mappings._meta")
        meta = next(iter(found.values()))["mappings"]["_meta"]
        check_format(f"The source {self.name!r}", meta["format"], FORMAT_VERSION)
        return int(meta["version"])

    def at(self, version: int) -> "OpenSearchSource":
        view = copy.copy(self)
        view._pinned = version
        return view

    def sample(self, query: Query, limit: int, after: int = -1) -> list[Sentence]:
        found: list[Json] = []
        while len(found) < limit:
            step = min(limit - len(found) + 8, SCAN_STEP)
            hits = self._search([*_filters(query), {"range": {"hash": {"gt": after}}}], step)
            found += [next(copies) for _, copies in groupby(hits, lambda hit: hit["sort"][0])]
            if len(hits) < step:
                break
            after = hits[-1]["sort"][0]
        return self._read(found[:limit])

    def scan(self, query: Query) -> Iterator[Sentence]:
        found = (s for hits in self._steps(_filters(query)) for s in self._read(hits))
        return (next(copies) for _, copies in groupby(found, lambda s: (s.hash, s.page.id)))

    def count(self, query: Query) -> int:
        return self._count(_filters(query))

    def pages(self, query: Query) -> set[int]:
        steps = self._steps(_filters(query), _source=False)
        return {hit["sort"][1] for hits in steps for hit in hits}

    def document(self, page_id: int, places: slice = WHOLE) -> SplitDocument | None:
        steps = self._steps([{"term": {"page": page_id}}])
        read = sorted((s for hits in steps for s in self._read(hits)), key=lambda s: s.position)
        found = read[places]
        return SplitDocument(found[0].page, tuple(s.text for s in found)) if found else None

    def pages_at(self, keys: Collection[int]) -> Iterator[Page]:
        """An index from before the field `address` ignores it, and is looked through."""
        searches: list[Json] = [{"terms": {"address": some}} for some in chunked(keys, SCAN_STEP)]
        searches.append({"bool": {"must_not": {"exists": {"field": "address"}}}})
        for search in searches:
            for hits in self._scroll([_kind("page"), search]):
                pages = (msgspec.convert(hit["_source"]["record"], Page) for hit in hits)
                yield from (page for page in pages if address_key(page.url) in keys)

    def add(self, documents: Iterable[SplitDocument]) -> int:
        with locked(self._api, self.name):
            before = self.info().documents
            self.write(documents)
            self.publish()
            return self.info().documents - before

    def remove(self, page_ids: Collection[int]) -> None:
        for some in chunked(page_ids, SCAN_STEP):
            pages = {"ids": {"values": [f"{page_id:x}" for page_id in some]}}
            # Sentences first, so that an interruption leaves pages by which to find the rest.
            for query in ({"terms": {"page": some}}, pages):
                self._api(
                    "POST", f"{self._path}/_delete_by_query", {"query": query}, refresh="true"
                )
            self._advance(self.version())

    def write(self, documents: Iterable[SplitDocument]) -> None:
        """Store documents for the next `publish`. A request never holds a part of one."""
        lines: list[Json] = []
        for document in documents:
            if not lines:
                stamp = self.version() + 1
            lines += _lines(document, stamp)
            if len(lines) >= 2 * SENTENCES_PER_BULK:
                self._bulk(lines)
                lines = []
        if lines:
            self._bulk(lines)

    def publish(self) -> None:
        """Make what has been written part of the source."""
        self._api("POST", f"{self._path}/_refresh")
        current = self.version()
        if self.at(current + 1)._count([{"term": {"stamp": current + 1}}]):
            self._advance(current)

    def _advance(self, current: int) -> None:
        # From the clock, so that a source that is made again never repeats a version.
        version = max(current + 1, time.time_ns() // 1_000_000)
        self._api("PUT", f"{self._path}/_mapping", {"_meta": self._meta(version)})

    def receipt(self, key: str) -> str | None:
        """What `keep_receipt` stored: how an interrupted ingestion knows the files it has done."""
        (found,) = self._get([f"r{stable_hash(key):x}"])
        return found and str(found["record"])

    def keep_receipt(self, key: str, text: str) -> None:
        self._bulk([_create(f"r{stable_hash(key):x}"), {"kind": "receipt", "record": text}])

    def drop_receipts(self) -> None:
        query = {"query": _kind("receipt")}
        self._api("POST", f"{self._path}/_delete_by_query", query, conflicts="proceed")

    def delete(self) -> None:
        self._api("DELETE", self._path)

    def _meta(self, version: int) -> Json:
        return {"source": self.name, "format": FORMAT_VERSION, "version": version}

    def _create(self) -> None:
        settings = {"analysis": _ANALYSIS, "refresh_interval": -1, "auto_expand_replicas": "0-1"}
        mappings = {"_meta": self._meta(0), "dynamic": False, "properties": _FIELDS}
        with suppress(ExistsError):
            self._api("PUT", self._path, {"settings": settings, "mappings": mappings})

    def _bulk(self, lines: list[Json]) -> None:
        body = msgspec.json.Encoder().encode_lines(lines)
        wanted = "items.*.status,items.*.error.type,items.*.error.reason"
        pauses = iter(PAUSE_SECONDS)
        # A request is safe to send twice: what is stored already answers 409.
        while True:
            reply = self._api("POST", f"{self._path}/_bulk", body, filter_path=wanted)
            items = (item["create"] for item in reply["items"])
            failed = next(
                (item for item in items if "error" in item and item["status"] != 409), None
            )
            if failed is None:
                return
            if failed["status"] != 429 or not wait_turn(pauses, failed["error"]["type"]):
                raise unavailable(failed["error"]["reason"])

    def _visible(self) -> int:
        return self.version() if self._pinned is None else self._pinned

    def _query(self, filters: list[Json]) -> Json:
        return {"bool": {"filter": [*filters, {"range": {"stamp": {"lte": self._visible()}}}]}}

    def _ask(self, filters: list[Json], **body: Any) -> Json:
        reply = self._api(
            "POST",
            f"{self._path}/_search",
            {"query": self._query(filters), **body},
            filter_path="hits.total.value,hits.hits.sort,hits.hits._source",
            allow_partial_search_results="false",
        )
        return dict(reply.get("hits", {}))

    def _count(self, filters: list[Json]) -> int:
        return int(self._ask(filters, size=0, track_total_hits=True)["total"]["value"])

    def _search(self, filters: list[Json], size: int, **body: Any) -> list[Json]:
        hits = self._ask(filters, size=size, track_total_hits=False, sort=_ORDER, **body)
        return list(hits.get("hits", []))

    def _steps(self, filters: list[Json], **body: Any) -> Iterator[list[Json]]:
        view = self.at(self._visible())
        while hits := view._search(filters, SCAN_STEP, **body):
            yield hits
            if len(hits) < SCAN_STEP:
                return
            body["search_after"] = hits[-1]["sort"]

    def _scroll(self, filters: list[Json]) -> Iterator[list[Json]]:
        """For pages, which have no field to sort by."""
        body = {"query": self._query(filters), "size": SCAN_STEP, "sort": ["_doc"]}
        reply = self._api("POST", f"{self._path}/_search", body, scroll="5m")
        try:
            while hits := reply["hits"]["hits"]:
                yield hits
                body = {"scroll_id": reply["_scroll_id"], "scroll": "5m"}
                reply = self._api("POST", "/_search/scroll", body)
        finally:
            self._api("DELETE", "/_search/scroll", {"scroll_id": reply["_scroll_id"]}, ignore=404)

    def _read(self, hits: list[Json]) -> list[Sentence]:
        pages = self._pages_with({hit["sort"][1] for hit in hits})
        rows = ((*hit["sort"], hit["_source"]["text"]) for hit in hits)
        return [Sentence(h, text, at, pages[page]) for h, page, at, text in rows if page in pages]

    def _pages_with(self, ids: set[int]) -> dict[int, Page]:
        if len(self._pages) > CACHED_PAGES:
            self._pages.clear()
        if missing := [f"{page_id:x}" for page_id in ids if page_id not in self._pages]:
            for found in filter(None, self._get(missing)):
                page = msgspec.convert(found["record"], Page)
                self._pages[page.id] = page
        return self._pages

    def _get(self, ids: list[str]) -> list[Any]:
        records = self._api("POST", f"{self._path}/_mget", {"ids": ids})["docs"]
        if failed := next((record for record in records if "error" in record), None):
            raise unavailable(failed["error"]["reason"])
        return [record.get("_source") for record in records]


def _create(record_id: str) -> Json:
    return {"create": {"_id": record_id}}


def _lines(document: SplitDocument, stamp: int) -> Iterator[Json]:
    page = document.page
    yield _create(f"{page.id:x}")
    yield {"kind": "page", "stamp": stamp, "record": page, "address": address_key(page.url)}
    shared = {"kind": "sentence", "stamp": stamp, "page": page.id, "title": page.title}
    for position, text in enumerate(document.sentences):
        yield _create(f"{page.id:x}.{position}")
        yield {"text": text, "hash": stable_hash(text), "position": position, **shared}


def _kind(kind: str) -> Json:
    return {"term": {"kind": kind}}


def _filters(query: Query) -> list[Json]:
    return [_clause(clause) for clause in query.clauses] or [_kind("sentence")]


def _clause(clause: Clause) -> Json:
    options = [_phrase(phrase, clause.slop) for phrase in clause.phrases]
    if clause.title:
        titled = {"match": {"title": {"query": clause.title, "operator": "and"}}}
        stand_ins = [_any([_phrase(word) for word in clause.stand_ins])] if clause.stand_ins else []
        options.append({"bool": {"filter": [titled, *stand_ins]}})
    return _any(options)


def _phrase(text: str, slop: int = 0) -> Json:
    return {"match_phrase": {"text": {"query": text, "slop": slop}}}


def _any(options: list[Json]) -> Json:
    return {"bool": {"should": options}} if options else {"match_none": {}}
