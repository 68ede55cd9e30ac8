"""Create or extend a source from files."""

import os
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct
from tqdm import tqdm

from bootstrap.documents.article import check_selector
from bootstrap.documents.extraction import extract, parse_all
from bootstrap.documents.files import read_files
from bootstrap.documents.locations import Location, locate
from bootstrap.documents.raw import Tally
from bootstrap.errors import AnchorlineError
from bootstrap.settings import load_settings
from bootstrap.sources.catalog import open_source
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
    records = read_files(
        locate(paths), text_field, Downloader(chosen.contact, chosen.allow_private_hosts)
    )
    source = open_source(chosen, name, create=True)
    before, tally = source.info(), Tally()
    results = parse_all(
        records, partial(extract, selector=selector), min(os.cpu_count() or 1, MAX_PARSERS)
    )
    bar = tqdm(results, name, unit=" records", leave=False, delay=1, disable=not progress)
    with closing(records), closing(results), bar:
        added = source.add(tally.sift(bar))
    if not tally.kept:
        if not before.documents:
            source.delete()
        raise _nothing_found(paths, tally)
    if tally.kept > added:
        tally.counts["duplicate"] = tally.kept - added
    sentences = source.info().sentences - before.sentences
    return IndexReport(name, added, sentences, dict(tally.counts), tally.examples)


def _nothing_found(paths: tuple[str | os.PathLike[str], ...], tally: Tally) -> AnchorlineError:
    where = Location(os.fspath(paths[0])).url if "://" in str(paths[0]) else os.fspath(paths[0])
    cause = f"Left out: {'; '.join(tally.lines())}" if tally.counts else "It holds no records"
    return AnchorlineError(
        f"Found no English text in {where}{' or the other paths' * (len(paths) > 1)}. {cause}. "
        "Give JSON Lines, CSV, Parquet, WARC, WET, ZIM, HTML or plain text."
    )
