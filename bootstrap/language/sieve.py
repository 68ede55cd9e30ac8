"""Quick tests of a sentence's text, which spare most sentences their parse."""

import re
from collections.abc import Iterable, Set
from math import inf

from bootstrap.language.fillers.names import words_of
from bootstrap.language.patterns.queries import template_query
from bootstrap.language.patterns.shapes import frame_of
from bootstrap.language.patterns.surface import GAP
from bootstrap.language.signature import Signature
from bootstrap.language.syntax.casing import plain_case

_NAME = re.compile(r"[^\W\d_a-z][\w.]*(?: [^\W\d_a-z][\w.]*)*|\b(?:he|hi[sm]|she|her|its?)\b")
_ITEM = re.compile(rf"({_NAME.pattern})|([^\W_]+)")
_DIGIT = re.compile(r"\d")
_MARKS = {"-": "[-–—−]", "'s": "['’]s?", "a": r"\ban?\b", GAP: ""}
_SLOTS = {"name": r"[^\W\d_a-z]", "number": r"\d", "any": r"\w"}


def could_fill(text: str, signature: Signature, *, described: bool = False) -> bool:
    """With `described`, a common noun may stand in a slot of names."""
    if "number" in (signature.x.shape, signature.y.shape) and not _DIGIT.search(text):
        return False
    return signature.names < 2 or described or len(_NAME.findall(plain_case(text))) > 1


def reach(text: str, words: Set[str], names: int) -> float:
    """How many words from one of `words` a reader must go to meet so many names.

    A name counts as one word. With no `words`, the reader starts at a name.
    """
    if not names:
        return 0
    items = _ITEM.findall(plain_case(text))
    named = [place for place, (name, _) in enumerate(items) if name]
    holding = (i for i, item in enumerate(items) if not words.isdisjoint(max(item).lower().split()))
    starts = (holding if words else named) if len(named) >= names else ()
    return min((sorted(abs(start - n) for n in named)[names - 1] for start in starts), default=inf)


class Sieve:
    """Whether a sentence has all the words and marks of any one of some templates."""

    def __init__(self, patterns: Iterable[str], signature: Signature) -> None:
        self._needs: dict[str, list[list[frozenset[str]]]] = {}
        self.words: set[str] = set()
        """The most telling word of each template, in every spelling."""
        outlines = []
        for pattern in patterns:
            clauses = template_query(pattern).clauses
            needs = [frozenset(words_of(phrase)[-1] for phrase in each.phrases) for each in clauses]
            self.words.update(*needs[:1])
            if frame_of(pattern):
                for word in needs[0]:
                    self._needs.setdefault(word, []).append(needs[1:])
            else:
                outlines.append(_outline(pattern, signature))
        self._outline = re.compile("|".join(outlines)) if outlines else None

    def __call__(self, text: str, words: set[str]) -> bool:
        options = (needs for word in words & self._needs.keys() for needs in self._needs[word])
        if any(not any(map(words.isdisjoint, needs)) for needs in options):
            return True
        return bool(self._outline and self._outline.match(text))


def _outline(pattern: str, signature: Signature) -> str:
    """Atomic groups take the first place for each part, so that the time stays linear."""
    slots = {"X": _SLOTS[signature.x.shape], "Y": _SLOTS[signature.y.shape]}
    parts = [
        slots.get(token)
        or _MARKS.get(
            token, rf"(?i:\b{re.escape(token)}\b)" if token.isalpha() else re.escape(token)
        )
        for token in pattern.split()
    ]
    return "".join(f"(?>.*?{part})" for part in parts if part)
