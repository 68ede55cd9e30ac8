"""Tell English from other languages."""

import re
from itertools import accumulate
from typing import Any

from resiliparse.parse.lang import detect_fast

SAMPLE_CHARS = 1_500
# English prose has a marker in about 40 characters; other languages only quote them.
CHARS_PER_MARKER = 200
# Below this, letter trigrams say too little, so Latin text gets the benefit of the doubt.
MIN_CHARS = 40
# How far English must trail the best language, in the detector's rank distance.
MARGIN = 60
# English hardly ever has this many different words without a function word among them.
MAX_WORDS_WITHOUT_GRAMMAR = 14

_MARKERS = (" the ", " and ", " of ", " with ", " that ", " from ", " is a ", " has ")
_GRAMMAR = re.compile(
    r"\b(?:the|and|of|to|is|are|was|were|be|been|it|its|at|by|for|from|with|that|this|or|not|but|"
    r"has|have|had|will|would|can|you|we|they|their|she|his|her|which|who|after|than|said|vs)\b",
    re.IGNORECASE,
)
_LATIN = re.compile("[A-Za-z]")


def is_english(text: str) -> bool:
    """False only on evidence of another language: terse English and lists of names are kept."""
    middle = max(0, (len(text) - SAMPLE_CHARS) // 2)
    sample = text[middle : middle + SAMPLE_CHARS]
    markers = accumulate(map(sample.count, _MARKERS))
    if any(so_far * CHARS_PER_MARKER >= len(sample) for so_far in markers):
        return True
    if len(_LATIN.findall(sample)) * 2 < sum(map(str.isalpha, sample)):
        return False
    # Names belong to no language, so only words in lower case count.
    words = [word for word in sample.split() if word.islower()]
    if len(set(words)) >= MAX_WORDS_WITHOUT_GRAMMAR * (1 + len(_GRAMMAR.findall(sample)) * 2):
        return False
    return not _looks_foreign(" ".join(words))


def _looks_foreign(text: str) -> bool:
    if len(text) < MIN_CHARS:
        return False
    ranked: Any = detect_fast(text, cutoff=10_000, n_results=200)
    distances: dict[str, int] = dict(ranked)
    return distances["en"] - min(distances.values()) >= MARGIN
