"""Seeds as people type and save them."""

import re
from collections.abc import Iterable, Sequence

from bootstrap.documents.tables import read_rows
from bootstrap.errors import AnchorlineError, TooLargeError
from bootstrap.records import KindName, Seed
from bootstrap.runs.kinds import kind_named

MAX_SEEDS = 5_000
MAX_SEED_FILE_BYTES = 1_000_000

_COLUMN = re.compile(
    r"(?:(?:first|second|other|seed) ?_?)?"
    r"(?:anchor|col|column|hypothesis|object|phrase|premise|seed|subject|synonym|template|term|v"
    r"|verb|word|x|y)s?[ _-]?[12ab]?",
    re.IGNORECASE,
)


def read_seed_rows(data: bytes, *, headed: bool = True) -> list[list[str]]:
    """The rows of a seed file, without its header, the titles above that, and comments."""
    if len(data) > MAX_SEED_FILE_BYTES:
        raise TooLargeError(
            f"The seed file is over {MAX_SEED_FILE_BYTES:,} bytes. Split it into several runs."
        )
    rows = [row for row in read_rows(data) if not row[0].startswith("#")]
    margin = min(map(_first_filled, rows), default=0)
    rows = [row[margin:] for row in rows]
    for place, row in enumerate(rows if headed else ()):
        if all(_COLUMN.fullmatch(cell) for cell in row if cell):
            return rows[place + 1 :]
        if len(row) > 1:
            break
    return rows


def _first_filled(row: list[str]) -> int:
    return next(place for place, cell in enumerate(row) if cell)


def clean_seeds(rows: Iterable[Sequence[str]], kind: KindName) -> tuple[Seed, ...]:
    rows = list(rows)
    if not rows:
        raise AnchorlineError("There are no seeds. Give at least one, such as acquire,buy.")
    if len(rows) > MAX_SEEDS:
        raise TooLargeError(
            f"{len(rows):,} seeds are more than the {MAX_SEEDS:,} that a run takes. "
            "Split them into several runs."
        )
    clean = kind_named(kind).clean_seed
    return tuple(dict.fromkeys(clean([cell.strip() for cell in row]) for row in rows))
