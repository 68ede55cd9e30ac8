"""Surface templates as patterns for spaCy's `Matcher`.

A `Matcher` cannot name tokens. The slots are the two entries whose `OP` is `+`, in the order in
which X and Y stand in the template.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from bootstrap.exports.rules import Pattern, write_rules
from bootstrap.language.words import lemmas
from bootstrap.records import Template

MEDIA_TYPE = "application/json"
SUFFIX = "json"

_NOMINAL = ["NOUN", "NUM", "PRON", "PROPN"]
_QUOTE = {"IS_QUOTE": True, "OP": "?"}


def write(records: Iterable[Template]) -> Iterator[bytes]:
    rules: defaultdict[str, list[Pattern]] = defaultdict(list)
    for found in records:
        if found.form == "surface":
            rules[found.template].append(_pattern(found))
    yield from write_rules(rules.items())


def _pattern(found: Template) -> Pattern:
    fillers = {"X": [e.x for e in found.evidence], "Y": [e.y for e in found.evidence]}
    pattern: Pattern = []
    for word in found.pattern.split():
        pattern += [_QUOTE, _slot(fillers[word]), _QUOTE] if word in fillers else [{"LOWER": word}]
    return pattern[pattern[0] is _QUOTE : -1 if pattern[-1] is _QUOTE else None]


def _slot(fillers: list[str]) -> dict[str, Any]:
    verbs = bool(fillers) and all(word.islower() and lemmas(word, "VERB") for word in fillers)
    return {"POS": {"IN": [*_NOMINAL, "VERB"] if verbs else _NOMINAL}, "OP": "+"}
