"""Create or extend a source from files."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct
from tqdm import tqdm

from bootstrap.backends.base import Source
from bootstrap.backends.catalog import open_source
from bootstrap.backends.opensearch import OpenSearchSource
from bootstrap.documents.article import check_selector
from bootstrap.documents.extraction import extract, parse_all
from bootstrap.documents.files import read_files
from bootstrap.documents.locations import Location, locate
from bootstrap.documents.raw import Drop, Tally
from bootstrap.documents.records import SplitDocument
from bootstrap.errors import AnchorlineError
from bootstrap.settings import Settings, load_settings
from bootstrap.web.download import Downloader

# More than this make pages faster than the one writer takes them.
MAX_PARSERS = 16


class IndexReport(Struct, frozen=True):
    source: str
    documents: int
    """How many were added."""
    sentences: int
    """How many those documents hold."""
    drops: dict[str, int]
    """How many files and records were left out, by reason."""
    examples: dict[str, str]
    """The first drop of each reason."""


def index(
    name: str,
    *paths: str | os.PathLike[str],
    text_field: str | None = None,
    selector: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> IndexReport:
    """Add files, folders, globs or URLs to a source. What it already holds is not added again."""
    if not paths:
        raise AnchorlineError(f"There is nothing to index as {name!r}. Give a path or a URL.")
    chosen = load_settings(**settings)
    check_selector(selector)
    locations = locate(paths)
    source = open_source(chosen, name, create=True)
    before = source.info()
    hidden = None if progress else True  # With None, tqdm draws only on a terminal.
    with tqdm(desc=name, unit=" records", leave=False, delay=1, disable=hidden) as bar:
        if isinstance(source, OpenSearchSource):
            # Here, so that a local index does not wait for Redis's client to load.
            from bootstrap.api.ingest import through_workers

            tally = through_workers(chosen, source, locations, text_field, selector, bar.update)
        else:
            tally = _here(chosen, source, locations, text_field, selector, bar.update)
    after = source.info()
    added = after.documents - before.documents
    if not tally.kept:
        if not before.documents:
            source.delete()
        raise tally.nothing_kept(_describe(paths))
    if tally.kept > added:
        tally.counts["duplicate"] = tally.kept - added
    sentences = after.sentences - before.sentences
    return IndexReport(name, added, sentences, dict(tally.counts), tally.examples)


def _here(
    settings: Settings,
    source: Source,
    locations: Iterable[Location],
    text_field: str | None,
    selector: str | None,
    advance: Callable[[int], object],
) -> Tally:
    """Parse on this machine's cores, for a local index's one writer."""
    download = Downloader(settings.contact, settings.allow_private_hosts)
    records, tally = read_files(locations, text_field, download), Tally()
    parsers = min(os.cpu_count() or 1, MAX_PARSERS)
    results = parse_all(records, partial(extract, selector=selector), parsers)

    def counted() -> Iterator[SplitDocument | Drop]:
        for result in results:
            advance(1)
            yield result

    with closing(records), closing(results):
        source.add(tally.sift(counted()))
    return tally


def _describe(paths: tuple[str | os.PathLike[str], ...]) -> str:
    first = Location(os.fspath(paths[0])).url if "://" in str(paths[0]) else os.fspath(paths[0])
    return f"{first} or the other paths" if len(paths) > 1 else first
