"""Tell English from other languages."""

import re

from resiliparse.parse.lang import detect_fast

SAMPLE_CHARS = 1_500
# Below this, letter trigrams say too little, so Latin text gets the benefit of the doubt.
MIN_CHARS = 60
# English prose has one of these in about 40 characters; other languages only quote them.
CHARS_PER_MARKER = 200
# How far English must trail the best language, in the detector's rank distance.
MARGIN = 60

_MARKERS = (" the ", " and ", " of ", " with ", " that ", " from ", " is a ", " has ")
_LATIN = re.compile("[A-Za-z]")


def is_english(text: str) -> bool:
    """False only on evidence of another language: terse English and lists of names are kept."""
    middle = max(0, (len(text) - SAMPLE_CHARS) // 2)
    sample = text[middle : middle + SAMPLE_CHARS]
    if sum(map(sample.count, _MARKERS)) * CHARS_PER_MARKER >= len(sample):
        return True
    if len(_LATIN.findall(sample)) * 2 < sum(map(str.isalpha, sample)):
        return False
    words = " ".join(word for word in sample.split() if word.islower())
    if len(words) < MIN_CHARS:
        return True
    ranks = dict(detect_fast(words, cutoff=10_000, n_results=200))  # type: ignore[arg-type]
    return ranks.get("en", 10_000) - min(ranks.values()) < MARGIN
