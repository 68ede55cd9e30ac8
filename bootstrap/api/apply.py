"""Extract facts from new text."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from math import isnan
from pathlib import Path
from typing import Any

import msgspec
from more_itertools import always_iterable

from bootstrap.api.lists import Aliases, File, Terms, Types, request_of
from bootstrap.documents.extraction import extract, parse_all
from bootstrap.documents.files import read_files
from bootstrap.documents.locations import Location, locate
from bootstrap.documents.raw import Tally
from bootstrap.documents.records import SplitDocument
from bootstrap.errors import AnchorlineError
from bootstrap.exports import jsonl
from bootstrap.exports.merging import merge_into, open_table
from bootstrap.exports.selection import modalities
from bootstrap.hosting.client import Client, api_path, connect
from bootstrap.intake.reports import field_names
from bootstrap.kinds.relations.doubts import MAX_VERDICTS
from bootstrap.questions.extraction import Application, Choice, typed
from bootstrap.records import Anchor
from bootstrap.settings import Settings, load_settings
from bootstrap.web.download import Downloader


def apply(
    run: str,
    *paths: File,
    text: str | Iterable[str] | None = None,
    source: str | None = None,
    modality: str = "asserted",
    seed: str = "",
    min_score: float = 0.0,
    max_verdicts: int = MAX_VERDICTS,
    x_type: Types = None,
    y_type: Types = None,
    x_terms: Terms = None,
    y_terms: Terms = None,
    aliases: Aliases = None,
    into: File | None = None,
    text_field: str | None = None,
    keep: str | Iterable[str] = (),
    remark: Callable[[str], None] = lambda text: None,
    **settings: Any,
) -> list[Anchor]:
    """The facts in files, folders and URLs, in `text`, or in a whole source, best first.

    Of many texts, the third has the URL `text:2`. `keep` names fields of the files to carry to the
    facts, and `into` a table to merge them into. `remark` is told what was left out and merged.
    """
    if [bool(paths), text is not None, source is not None].count(True) != 1:
        raise AnchorlineError("There must be one thing to read. Give either paths or a source.")
    chosen, kept = load_settings(**settings), field_names(always_iterable(keep))
    slots = {"x_type": x_type, "y_type": y_type, "x_terms": x_terms, "y_terms": y_terms}
    choice = request_of(
        Choice,
        modality=modality,
        seed=seed,
        min_score=min_score,
        aliases=aliases,
        max_verdicts=max_verdicts,
        **slots,
    )
    # Mistakes are named at once, before any process is started.
    modalities(modality)
    if kept and not paths:
        raise AnchorlineError("Only files have fields to keep. For a source, use `index --keep`.")
    if into is not None:
        open_table(Path(into))
    documents = _read(locate(paths), text_field, kept, chosen, remark) if paths else _typed(text)
    with connect(chosen) as client:
        facts = _facts(client, run, choice, source, documents, remark)
    if into is not None:
        counts = merge_into(Path(into), facts)
        remark(
            f"{os.fspath(into)}: {counts['added']:,} facts added, {counts['updated']:,} updated, "
            f"{counts['known']:,} already there."
        )
    return facts


def _facts(
    client: Client,
    run: str,
    choice: Choice,
    source: str | None,
    documents: Iterable[SplitDocument],
    remark: Callable[[str], None],
) -> list[Anchor]:
    if source is not None:
        whole = Application(source=source, **msgspec.structs.asdict(choice))
        return client.call("POST", api_path("runs", run, "apply"), whole, list[Anchor], remark)
    path = api_path("runs", run, "facts")
    client.call("POST", path, choice, list[Anchor])  # A wrong run is named before any reading.
    return client.call("POST", path, jsonl.write(chain([choice], documents)), list[Anchor], remark)


def _typed(texts: str | Iterable[str] | None) -> Iterator[SplitDocument]:
    if texts is None or isinstance(texts, str):
        yield typed(texts or "")
        return
    for place, text in enumerate(texts):
        if isinstance(text, str):
            yield typed(text, url=f"text:{place}")
        # A data frame has None or NaN where a text is missing.
        elif not (text is None or (isinstance(text, float) and isnan(text))):
            raise AnchorlineError(f"Text {place} is of type {type(text).__name__}. Give strings.")


def _read(
    locations: Iterable[Location],
    text_field: str | None,
    keep: tuple[str, ...],
    settings: Settings,
    remark: Callable[[str], None],
) -> Iterator[SplitDocument]:
    download, tally = Downloader(settings.contact, settings.allow_private_hosts), Tally()
    records, absent = read_files(locations, text_field, download, keep), set(keep)
    with closing(records), closing(parse_all(records, extract, 1)) as results:
        for document in tally.sift(results):
            absent.difference_update(dict(document.page.fields))
            yield document
    if not tally.kept:
        raise tally.nothing_kept("the input")
    for name in sorted(absent):
        remark(f"No document has the field {name!r}, so it is not kept. Check its spelling.")
    if tally.counts:
        remark(f"Left out: {'; '.join(tally.lines())}.")
