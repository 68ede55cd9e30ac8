"""What the two spaCy formats share: one JSON object, from each wording to its patterns."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

Pattern = list[dict[str, Any]]


def write_rules(rules: Iterable[tuple[str, Iterable[Pattern]]]) -> Iterator[bytes]:
    """Each template on a line, with each of its patterns once."""
    yield b"{"
    for place, (wording, patterns) in enumerate(rules):
        distinct = b",".join(dict.fromkeys(map(msgspec.json.encode, patterns)))
        yield b"%b\n%b: [%b]" % (b"," * (place > 0), msgspec.json.encode(wording), distinct)
    yield b"\n}\n"
