"""Say how two verbs are related."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bootstrap.api.pairs import read_pairs
from bootstrap.errors import AnchorlineError
from bootstrap.learning.verb_entailment import VerbRelation
from bootstrap.runs.relate import MAX_PAIRS, RelateRequest, clean_pairs
from bootstrap.server.client import connect
from bootstrap.settings import load_settings
from bootstrap.sources.catalog import open_source


def relate(
    *verbs: str,
    pairs: str | os.PathLike[str] | Iterable[Sequence[str]] | None = None,
    source: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    **settings: Any,
) -> list[VerbRelation]:
    """One record for two verbs, or one for each of `pairs`, which names a file or holds rows.

    Without a source, only the verifier is asked. Other keywords are settings.
    """
    loaded = load_settings(**settings)
    rows = _rows(verbs, pairs)
    # Mistakes are named at once, before any process is started.
    clean_pairs(rows)
    if source is not None:
        open_source(loaded, source)
    related: list[VerbRelation] = []
    with connect(loaded) as client:
        for start in range(0, len(rows), MAX_PAIRS):
            request = RelateRequest(
                rows[start : start + MAX_PAIRS], source, loaded.run_options().verify
            )
            related += client.call("POST", "/api/relate", request, list[VerbRelation])
            progress(len(related), len(rows))
    return related


def _rows(
    verbs: tuple[str, ...], pairs: str | os.PathLike[str] | Iterable[Sequence[str]] | None
) -> list[tuple[str, str]]:
    if verbs and pairs is not None:
        raise AnchorlineError("There are both verbs and pairs. Give one or the other.")
    if isinstance(pairs, str | os.PathLike):
        return read_pairs(pairs)
    rows = [verbs] if pairs is None else list(pairs)
    for row in rows:
        if isinstance(row, str) or len(row) != 2 or not all(isinstance(v, str) for v in row):
            raise AnchorlineError(
                f"{row!r} is not two verbs. Give two, such as win and play, or a file of pairs."
            )
    return [(row[0], row[1]) for row in rows]
