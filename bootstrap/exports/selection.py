"""Which of a run's records an export holds."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from msgspec import Struct

from bootstrap.errors import AnchorlineError
from bootstrap.records import Anchor, Candidate, Lead, Modality, Template


class Selection(Struct, frozen=True, kw_only=True):
    what: Literal["templates", "anchors"] = "templates"
    modality: str = "asserted"
    """Modalities, with commas between them."""


def modalities(names: str) -> set[str]:
    """Asserted statements, and those that `names` adds."""
    chosen = {name.strip().lower() for name in names.split(",")}
    if unknown := chosen - set(get_args(Modality)):
        raise AnchorlineError(
            f"There is no modality {min(unknown)!r}. Use any of: {', '.join(get_args(Modality))}."
        )
    return chosen | {"asserted"}


def select(
    candidates: Iterable[tuple[int, Candidate]],
    leads: Iterable[tuple[int, Lead]],
    selection: Selection,
) -> Iterator[Template | Anchor]:
    wanted = modalities(selection.modality)
    records: Iterator[Template | Anchor]
    if selection.what == "anchors":
        records = (lead.anchor for _, lead in leads)
    else:
        records = (found.template for _, found in candidates if found.status == "accepted")
    return (record for record in records if record.modality in wanted)
