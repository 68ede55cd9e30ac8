"""Read a `--pairs` file: a table whose first two columns are used."""

import os

from bootstrap.errors import AnchorlineError
from bootstrap.runs.seeds import read_seed_file

MAX_PAIRS_FILE_BYTES = 20_000_000


def read_pairs(path: str | os.PathLike[str]) -> list[tuple[str, str]]:
    rows = read_seed_file(path, MAX_PAIRS_FILE_BYTES)
    if not rows:
        raise AnchorlineError(f"{os.fspath(path)!r} holds no pairs. Put one pair on each row.")
    for row in rows:
        if len(row) < 2 or not all(row[:2]):
            raise AnchorlineError(
                f"The row {','.join(row)!r} of {os.fspath(path)!r} is not a pair. "
                "Fill in its first two columns."
            )
    return [(row[0], row[1]) for row in rows]
