"""Read a run's results."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any, Literal, overload

from bootstrap.exports.selection import Selection, select
from bootstrap.records import Anchor, Template
from bootstrap.runs.store import Store
from bootstrap.settings import load_settings


@overload
def export(run: str, what: Literal["templates"] = ..., **options: Any) -> list[Template]: ...
@overload
def export(run: str, what: Literal["anchors"], **options: Any) -> list[Anchor]: ...
def export(run: str, what: Any = "templates", **options: Any) -> list[Any]:
    """The records of a run, by its id or name. Keywords are filters (`modality`) or settings."""
    return list(stream_export(run, what=what, **options))


def stream_export(run: str, **options: Any) -> Iterator[Template | Anchor]:
    filters = {name: options.pop(name) for name in Selection.__struct_fields__ if name in options}
    with closing(Store(load_settings(**options))) as store:
        run_id = store.run(run).id
        yield from select(store.candidates(run_id), store.leads(run_id), Selection(**filters))
