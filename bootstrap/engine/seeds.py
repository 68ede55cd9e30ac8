"""Seeds as people type and save them."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from bootstrap.documents.tables import read_rows
from bootstrap.engine.kinds import kind_named
from bootstrap.errors import AnchorlineError, TooLargeError
from bootstrap.language.wording import has_both_slots
from bootstrap.records import KindName, Seed

MAX_SEEDS = 5_000
MAX_SEED_FILE_BYTES = 1_000_000

_COLUMN = re.compile(
    r"(?:(?:first|second|other|seed) ?_?)?"
    r"(?:anchor|col|column|hypothesis|object|phrase|premise|seed|subject|synonym|template|term|v"
    r"|verb|word|x|y)s?[ _-]?[12ab]?",
    re.IGNORECASE,
)
_TITLE = re.compile(r"[\d:]|(?:\S+ ){3}\S|\b[Ss]eeds\b")
_MAX_HEADING_ROWS = 6


def read_seed_file(
    path: str | os.PathLike[str], max_bytes: int = MAX_SEED_FILE_BYTES
) -> list[list[str]]:
    try:
        with Path(path).open("rb") as file:
            return read_seed_rows(file.read(max_bytes + 1), max_bytes=max_bytes)
    except OSError as error:
        raise AnchorlineError(
            f"Cannot read {os.fspath(path)!r}: {error.strerror}. Check its path."
        ) from error


def read_seed_rows(
    data: bytes, *, headed: bool = True, max_bytes: int = MAX_SEED_FILE_BYTES
) -> list[list[str]]:
    """The rows of a seed file, without its header, the titles above that, and comments."""
    if len(data) > max_bytes:
        raise TooLargeError(f"The file is over {max_bytes:,} bytes. Split it into several.")
    rows = [row for row in read_rows(data) if not row[0].startswith("#")]
    rows = rows[_heading_rows(rows) :] if headed else rows
    margin = min(map(_first_filled, rows), default=0)
    return [row[margin:] for row in rows]


def _heading_rows(rows: list[list[str]]) -> int:
    """A header is known by its column names. A title is a lone cell that no seed is like."""
    titles = 0
    for place, row in enumerate(rows[:_MAX_HEADING_ROWS]):
        cells = [cell for cell in row if cell]
        if all(_COLUMN.fullmatch(cell) for cell in cells[:2]):
            return place + 1
        if titles == place and len(cells) == 1 and _TITLE.search(cells[0]):
            titles += not has_both_slots(cells[0].upper())
    return titles if titles < len(rows) else 0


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
