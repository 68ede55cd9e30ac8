"""Surface templates (Ravichandran and Hovy 2002): the words between two anchors, as they stand.

A pattern is its tokens in lower case, with a space between each: `X - owned Y`. A `facts` run
reads chunks instead of tokens, so its patterns pass over asides, take in lists, and may have a
gap: `X died … in Y`.
"""

import re
from collections.abc import Iterator, Sequence

from bootstrap.language.chunks import Chunk
from bootstrap.language.fillers import Filler
from bootstrap.language.parse import Token
from bootstrap.language.words import PREPOSITIONS, lemmas

# Longer runs of words hardly ever recur.
MAX_TOKENS_BETWEEN = 4
# Room for a cause and a date, as in "of a heart attack on 3 May 1950, aged 80,".
MAX_CHUNKS_IN_GAP = 12
GAP = "…"
_QUOTES = frozenset('"“”')
_AUXILIARIES = frozenset("are been had has have is was were".split())
_NEW_CLAUSE = _AUXILIARIES | frozenset(
    "( ) ; : - after although and because before but or since that until when where which while "
    "who whose".split()
)
_TIGHT = re.compile(r" (?=[,;:)]|'s)|(?<=\() ")


def surface_template(tokens: list[Token], x: Filler, y: Filler) -> tuple[str, str] | None:
    """The pattern and its wording, if the two stand close together."""
    (start, first), (end, second) = sorted([(x.span, "X"), (y.span, "Y")])
    between = [t for t in tokens if start[1] <= t.start < end[0] and t.word not in _QUOTES]
    if not 0 < len(between) <= MAX_TOKENS_BETWEEN:
        return None
    text, reached = first, start[1]
    for token in between:
        text += (" " if token.start > reached and token.word not in ",;:" else "") + token.lower
        reached = token.end
    text += ("" if reached == end[0] or between[-1].word == "(" else " ") + second
    closing = ")" * (text.count("(") - text.count(")"))
    return " ".join([first, *(token.lower for token in between), second]), text + closing


def chunk_patterns(chunks: Sequence[Chunk], x: int, y: int) -> Iterator[str]:
    """The patterns that join the chunks at two places."""
    (start, first), (end, last) = sorted([(x, "X"), (y, "Y")])
    between = _without_asides(chunks[start + 1 : end])
    words = [chunk.label for chunk in between]
    before = chunks[start - 1].label if start else ""
    after = chunks[end + 1].label if end + 1 < len(chunks) else ""
    if not words or after == "'s" or chunks[end].modifies or _belongs_elsewhere(before, words[0]):
        return
    if len(words) <= MAX_TOKENS_BETWEEN and not any(chunk.fillers for chunk in between):
        if any(map(str.isalpha, words)):
            yield " ".join([first, *words, last])
        elif after and not after[0].isalnum():
            yield " ".join([first, *words, last, after])
        if len(words) == 1 and words[0].isalpha() and before.isalpha() and before.islower():
            yield " ".join([before, first, *words, last])
    if gapped := _with_gap(words, chunks[end].label):
        yield " ".join([first, *gapped, last])


def chunk_wording(pattern: str) -> str:
    return _TIGHT.sub("", pattern) + ")" * (pattern.count("(") - pattern.count(")"))


def literals(pattern: str) -> list[str]:
    """The words and marks that a sentence must hold to match a surface pattern."""
    return [token for token in pattern.split() if token not in ("X", "Y", GAP)]


def has_words(pattern: str) -> bool:
    """False for a pattern of marks alone, such as `X ( Y -`."""
    return any(map(str.islower, pattern))


def is_inflected_verb(word: str) -> bool:
    bases = lemmas(word, "VERB")
    return bool(bases) and word not in bases and not lemmas(word, "NOUN")


def _belongs_elsewhere(before: str, following: str) -> bool:
    """In 'the son of X was born', X is not the subject."""
    return before in PREPOSITIONS and (following in _AUXILIARIES or is_inflected_verb(following))


def _without_asides(chunks: Sequence[Chunk]) -> list[Chunk]:
    """Leave out closed brackets, and what an open one holds before its last semicolon."""
    kept: list[Chunk] = []
    opened: list[int] = []
    for chunk in chunks:
        if chunk.label == ")" and opened:
            del kept[opened.pop() :]
        elif chunk.label == ";" and opened:
            del kept[opened[-1] + 1 :]
        else:
            opened += [len(kept)] * (chunk.label == "(")
            kept.append(chunk)
    return kept


def _with_gap(words: list[str], closing: str) -> list[str]:
    """Keep a verb and the last preposition, if only the rest of its clause lies between them."""
    verb = next((i for i, word in enumerate(words[:3]) if _is_main_verb(word)), None)
    if verb is None or words[-1] not in PREPOSITIONS or any(map(str.isupper, words[:verb])):
        return []
    gap = words[verb + 1 : -1]
    if len(gap) > MAX_CHUNKS_IN_GAP or closing in gap or not _NEW_CLAUSE.isdisjoint(gap):
        return []
    # A verb before a number, as in "aged 80", starts no clause.
    pairs = zip(gap, words[verb + 2 :], strict=True)
    if any(is_inflected_verb(word) and following != "AMOUNT" for word, following in pairs):
        return []
    return [*words[: verb + 1], GAP, words[-1]]


def _is_main_verb(word: str) -> bool:
    return word not in _AUXILIARIES and is_inflected_verb(word)
